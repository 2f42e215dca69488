// Does one job in a process that a test kills. It prints `go` as the job starts, and then each thing it has saved.
import { writeSync } from 'node:fs';
import { finishReview } from '#contract/review-run.ts';
import { App, connectInProcess } from '../../src-main/api/index.ts';
import { openDatabase } from '../../src-main/engine/platform/store/index.ts';

const [job, repo, ...words] = process.argv.slice(2);
const app = new App();
const client = connectInProcess({ app, platform: { kind: 'terminal' } });
const target = { repo, range: { branch: 'feat' } };
const tell = (line: string) => writeSync(1, `${line}\n`);

const JOBS = {
  entering: () => client.reviewMode.enter(target),
  exiting: () => client.reviewMode.exit({ repo }),
  indexing: async () => Array.fromAsync(await client.symbols.index({ at: { repo, rev: 'feat' } })),
  reviewing: async () => finishReview(await client.review.run({ ...target, useModel: true, fresh: true })),
  migrating: () => words.forEach((home) => openDatabase(home, tell).close()),
  posting: () => client.pulls.post({ repo: words[0], pull: '1', runId: words[1] }),
  async commenting() {
    const place = { path: 'shop/tax.py', side: 'tip', line: 1, endLine: 1 } as const;
    for (const body of words) {
      await client.triage.saveComment({ target, comment: { id: body, body, place } });
      tell(body);
    }
  },
  async chatting() {
    for (const text of words) {
      for await (const event of await client.chat.send({ repo, text }))
        if (event.type === 'accepted') tell(text);
    }
  },
};

// Loading code takes longer than most jobs, and a kill during that would prove nothing.
await client.reviewMode.status({ repo });
if (job === 'reviewing' || job === 'commenting') await client.triage.list({ target });
if (job === 'chatting') await client.chat.conversations.list({ repo });
if (job === 'posting') await client.pulls.hosts();
tell('go');
await JOBS[job]();
tell('done');
await app.close();

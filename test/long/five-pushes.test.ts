import { once } from 'node:events';
import { expect, test } from 'vitest';
import { spawnCli } from '../support/cli.ts';
import { claim } from '../support/reviewers.ts';
import { matchingOn, NOTES, notesWith, reporting, REVIEWS, startPull } from '../integration/pulls/support.ts';

const rule = (name: string) =>
  `---\nname: ${name}\npaths: '*.txt'\nmarker: <!-- ${name} -->\n---\n\nMind the ${name}.\n`;

test('five pushes, among 240 other comments, leave no duplicate and one summary for each rule', async () => {
  const base = {
    ...NOTES.base,
    '.framework/rules/money.md': rule('money'),
    '.framework/rules/tone.md': rule('tone'),
  };
  const { origin, github, site, play, reviewAndPost, clone, env, cli, summary } = await startPull({
    ...NOTES,
    base,
  });
  const commit = origin.git('rev-parse', 'feat');
  for (let at = 0; at < 120; at++) {
    site.addThread(1, { author: 'maintainer', body: `Remark ${at}`, path: 'notes.txt', line: 8, commit });
    site.addNote(1, 'contributor', at === 0 ? '<!-- assay-review -->\nNot the summary.' : `Note ${at}`);
  }
  const ours = () => site.lineComments.filter(({ author }) => author === 'github-actions[bot]');
  const refund = claim('notes.txt', 'skip the refund', { title: 'Refunds are skipped' });
  const report = (ofCorrectness: object[], ofMoney: object[]) =>
    play({
      correctness: reporting(...ofCorrectness),
      rule: (request) => reporting(...(request.text.includes('Mind the money') ? ofMoney : []))(request),
      repeats: matchingOn('twice'),
    });
  const push = (edit: (text: string) => string) =>
    origin.commit('Push', { 'notes.txt': edit(origin.read('notes.txt')) });

  const twice = claim('notes.txt', 'charge the card twice', { title: 'The card is charged twice' });
  report([twice], [refund]);
  await reviewAndPost();
  expect(ours().map(({ line }) => line)).toEqual([10, 60]);
  const summaryIds = site.notes.slice(120).map(({ id }) => id);

  // 1. The lines shift.
  push((text) => `a\nb\nc\nd\ne\n${text}`);
  expect((await reviewAndPost()).plan.repeats).toMatchObject([
    { reason: 'posted', line: 15 },
    { reason: 'posted', line: 65 },
  ]);

  // 2. The model quotes another line, in other words.
  push((text) => `${text}more\n`);
  const reworded = claim('notes.txt', 'and keep no receipt', {
    title: 'Customers pay twice, with no record',
  });
  report([reworded], [refund]);
  expect((await reviewAndPost()).plan).toMatchObject({
    repeats: [{ reason: 'similar' }, { reason: 'posted' }],
    marks: [],
  });

  // 3. One finding is fixed.
  const fixedAt = push((text) => text.replace('skip the refund', 'make the refund'));
  report([reworded], []);
  await reviewAndPost();
  expect(ours()).toMatchObject([
    { isResolved: false, body: expect.not.stringContaining('Fixed') },
    { isResolved: true, body: expect.stringContaining(`**Fixed** as of ${fixedAt.slice(0, 7)}`) },
  ]);

  // 4. A force-push rewrites the branch.
  origin.git('reset', '--quiet', '--hard', 'main');
  origin.commit('Start again', {
    'notes.txt': notesWith({ 30: 'charge the card twice', 31: 'and keep no receipt' }),
  });
  expect(await reviewAndPost()).toMatchObject({ reviewUrl: null, plan: { marks: [], heldFixes: [] } });

  // 5. A job with no database is killed once GitHub has taken its review, and another is started.
  const last = push((text) => `${text}log the password\n`);
  report([reworded, claim('notes.txt', 'log the password', { title: 'A password is logged' })], []);
  const job = spawnCli(['review', '--pr', '1', '--post'], { cwd: clone.root, env });
  const ended = once(job, 'close');
  github.onNext(REVIEWS, { after: () => (job.kill('SIGKILL'), ended.then(() => 'drop')) });
  job.stdout.resume();
  job.stderr.resume();
  expect(await ended).toEqual([null, 'SIGKILL']);
  expect(summary()).not.toContain('A password is logged');
  expect(await cli(['--post'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('0 new comments, 2 already raised'),
  });

  expect(ours().map(({ body }) => /\*\*warning\*\*: (.*) \(/.exec(body)[1])).toEqual([
    'The card is charged twice',
    'Refunds are skipped',
    'A password is logged',
  ]);
  expect(site.reviews).toHaveLength(2);
  expect(site.notes[0].body).toContain('Not the summary.');
  expect(site.notes.slice(120).map(({ id, body }) => [id, body.split('\n')[0]])).toEqual(
    ['<!-- assay-review -->', '<!-- money -->', '<!-- tone -->'].map((marker, at) => [
      summaryIds[at],
      marker,
    ]),
  );
  expect(summary()).toContain('A password is logged');
  expect(summary().match(/ UTC, \w{7}: conditional/g)).toHaveLength(6);
  expect(site.notes[121].body).toMatch(/\*\*passed\*\*[^]*violated \(1 warning\)/);
  expect(site.statuses.at(-1)).toMatchObject({ sha: last, context: 'assay', state: 'failure' });
});

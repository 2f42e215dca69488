// From choosing a change to having its first file's diff, in a running app that has cached nothing of the repository.
import { count } from '#contract/wording.ts';
import { startHost } from './host.ts';
import { cpuMsUnder, inRounds, run, type Cost } from './measure.ts';
import type { Report } from './report.ts';
import { rangeOf, type Subject } from './subject.ts';
import { showChange, showRepo } from './window-calls.ts';
import { generatedRepo } from './window/session.ts';

const GIT_RUNS = 10;

/** One shell starts them all, since starting a program from this process takes longer the more memory it holds. */
async function gitDiff({ path, base, tip }: Subject): Promise<Cost> {
  const command = ['git', '-C', path, 'diff', '--no-ext-diff', '--no-textconv', base, tip];
  const { wallMs, cpuMs } = await run(['sh', '-ec', '"$@";'.repeat(GIT_RUNS), 'sh', ...command]);
  return { wallMs: wallMs / GIT_RUNS, cpuMs: cpuMs / GIT_RUNS, peakBytes: NaN };
}

export async function firstDiff(subject: Subject): Promise<Report> {
  const other = generatedRepo({ 'notes.txt': 'before\n' }, { 'notes.txt': 'after\n' });
  let [files, waited] = [0, false];

  async function open(): Promise<Cost> {
    await using host = await startHost(subject.path);
    const client = await host.connect();
    {
      // Loads the engine's code, which a running app has already done.
      await using first = await showChange(client, other, {});
      await first.loaded;
    }
    await using shownRepo = await showRepo(client, subject.path);
    const [start, cpuBefore] = [performance.now(), cpuMsUnder(host.pid)];
    await using shown = await showChange(client, shownRepo.repo, rangeOf(subject));
    const first = await Promise.race([shown.firstDiff.then(() => 'diff'), shown.indexed.then(() => 'index')]);
    await shown.firstDiff;
    const wallMs = performance.now() - start;
    waited ||= first === 'index';
    files = shown.change.files.length;
    return { wallMs, cpuMs: cpuMsUnder(host.pid) - cpuBefore, peakBytes: NaN };
  }

  const { git, ours } = await inRounds(subject.rounds, async () => ({
    git: await gitDiff(subject),
    ours: await open(),
  }));
  return {
    timings: [
      {
        measure: `First readable diff, of ${count(files, 'file')}`,
        cost: ours,
        against: { name: '`git diff`', cost: git },
        target: { wall: 3 },
      },
    ],
    notes: waited ? ['The first diff came only after the index had ended.'] : [],
  };
}

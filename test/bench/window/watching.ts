// What watching a large repository costs while nothing happens, and how soon an edit is announced.
import { setTimeout as sleep } from 'node:timers/promises';
import { startReview } from '../../e2e/pages.ts';
import { scratchFolder } from '../../support/program.ts';
import { TestRepo } from '../../support/repo.ts';
import { startHost } from '../host.ts';
import { cpuMsUnder, inRounds, type Cost } from '../measure.ts';
import type { Report } from '../report.ts';
import type { Subject } from '../subject.ts';
import { launchBrowser } from './session.ts';

const FILES = 50_000;
const FILES_PER_FOLDER = 20;
const IDLE_MS = 30_000;
/** Past the moment at which an idle engine gives back its memory. */
const SETTLE_MS = 15_000;
const PATIENCE_MS = 300_000;

function largeRepo(): TestRepo {
  const repo = new TestRepo(scratchFolder());
  repo.git('init', '--quiet', '--initial-branch=main');
  const pathOf = (at: number) =>
    `part-${at % 50}/folder-${Math.floor(at / FILES_PER_FOLDER / 50)}/file-${at}.txt`;
  repo.commit('Start', Object.fromEntries(Array.from({ length: FILES }, (_, at) => [pathOf(at), 'Text\n'])));
  // Git reads every file again that is no older than its index.
  repo.git('status');
  return repo.write({ 'draft.txt': 'Draft\n' });
}

export async function watching({ rounds }: Subject): Promise<Report> {
  const repo = largeRepo();
  await using browser = await launchBrowser();
  await using host = await startHost(repo.root);
  await using page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(host.url);
  await startReview(page, { branch: 'Uncommitted changes', timeout: PATIENCE_MS });
  await page
    .getByRole('button', { name: /static checks only/i })
    .first()
    .waitFor();
  await sleep(SETTLE_MS);

  const before = cpuMsUnder(host.pid);
  await sleep(IDLE_MS);
  const share = (cpuMsUnder(host.pid) - before) / IDLE_MS;

  const notice = page.getByRole('button', { name: 'Load the changes' });
  async function announce(): Promise<Cost> {
    const start = performance.now();
    repo.write({ 'draft.txt': 'Edited\n' });
    await notice.waitFor();
    const wallMs = performance.now() - start;
    repo.write({ 'draft.txt': 'Draft\n' });
    await notice.waitFor({ state: 'hidden' });
    return { wallMs, cpuMs: NaN, peakBytes: NaN };
  }
  const { edit } = await inRounds(rounds, async () => ({ edit: await announce() }));
  return {
    timings: [
      {
        measure: `Watching 50,000 files, idle: ${(100 * share).toFixed(2)}% of a core`,
        cost: { wallMs: IDLE_MS, cpuMs: NaN, peakBytes: NaN },
        target: { wanted: 'Under 1%', isMet: share < 0.01 },
      },
      {
        measure: 'From an edit among them to its notice',
        cost: edit,
        target: { wanted: 'Under 2 s', isMet: edit.wallMs < 2000 },
      },
    ],
  };
}

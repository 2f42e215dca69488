// How soon a full inbox shows, against an empty one, and what refreshing it costs.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Browser } from '@playwright/test';
import { openDatabase, RepoHistory } from '../../../src-main/engine/platform/store/index.ts';
import { scratchFolder } from '../../support/program.ts';
import { TestRepo } from '../../support/repo.ts';
import { startEngine } from '../engine.ts';
import { startHost } from '../host.ts';
import { inRounds, timed, type Cost } from '../measure.ts';
import type { Report } from '../report.ts';
import type { Subject } from '../subject.ts';
import { launchBrowser } from './session.ts';

const REPOS = 20;
const BRANCHES_EACH = 50;

function repoWithBranches(): TestRepo {
  const repo = new TestRepo(scratchFolder());
  repo.git('init', '--quiet', '--initial-branch=main');
  const base = repo.commit('Start', { 'notes.txt': 'Notes\n' });
  const commits = Array.from(
    { length: BRANCHES_EACH },
    (_, at) =>
      `commit refs/heads/work-${at}\ncommitter Test <test@example.invalid> 1700000000 +0000\ndata 4\nWork\n` +
      `from ${base}\nM 644 inline work-${at}.txt\ndata 5\nwork\n\n`,
  );
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.root, input: commits.join('') });
  return repo;
}

/** The worst case: every branch has been opened, so each is an item. */
function fullHome(): string {
  const home = scratchFolder();
  const db = openDatabase(home, console.error);
  const insert = db.prepare('INSERT INTO reviewed_tips VALUES (?, ?, ?, ?, ?, NULL)');
  db.transaction(() => {
    for (const repo of Array.from({ length: REPOS }, repoWithBranches)) {
      new RepoHistory(db).recordOpened(repo.root);
      const base = repo.git('rev-parse', 'main');
      const tips = repo.git('for-each-ref', '--format=%(refname:short) %(objectname)', 'refs/heads/work-*');
      for (const tip of tips.split('\n'))
        insert.run(join(repo.root, '.git'), ...tip.split(' '), base, new Date().toISOString());
    }
  })();
  db.close();
  return home;
}

/** From asking a host that has just started for its page, to the frame that shows `text`. */
async function timeToShow(browser: Browser, home: string, text: string): Promise<Cost> {
  await using host = await startHost(null, { ASSAY_HOME: home });
  await using page = await browser.newPage();
  await page.goto(host.url, { waitUntil: 'commit' });
  const shown = await page.waitForFunction(
    (text) => document.body?.textContent.includes(text) && performance.now(),
    text,
  );
  return { wallMs: Number(await shown.jsonValue()), cpuMs: NaN, peakBytes: NaN };
}

export async function inbox({ rounds }: Subject): Promise<Report> {
  const home = fullHome();
  await using engine = startEngine({ ASSAY_HOME: home });
  const refresh = () => timed(async () => Array.fromAsync(await engine.client.inbox.refresh({})));
  const [first, later] = [await refresh(), await refresh()];

  await using browser = await launchBrowser();
  const { empty, full } = await inRounds(rounds, async () => ({
    empty: await timeToShow(browser, scratchFolder(), 'Open the demo'),
    full: await timeToShow(browser, home, `Under way ${REPOS * BRANCHES_EACH}`),
  }));
  return {
    timings: [
      {
        measure: 'An inbox of 20 repositories and 1,000 reviews',
        cost: full,
        against: { name: 'an empty one', cost: empty },
        target: { wall: 2 },
      },
      {
        measure: 'Refreshing it, with nothing new',
        cost: later,
        against: { name: 'reading every review', cost: first },
      },
    ],
  };
}

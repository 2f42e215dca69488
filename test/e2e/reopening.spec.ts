import { rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { fingerprint } from '../support/fingerprint.ts';
import { repoWith } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';
import { fileOf, goToFile, lineOf, tabsOf, topOf } from './editor.ts';
import { expect, test } from './fixtures.ts';
import { bannerOf, exitReview, rowOf, runCommand, startReview, toastsOf } from './pages.ts';

const long = Array.from({ length: 400 }, (_, at) => `line ${at + 1}\n`).join('');
const shop = () => repoWith({ base: { 'a.txt': 'a\n' }, tip: { 'a.txt': 'b\n', 'long.txt': long } });

/** Saving is not shown on the page, so a test that stops the app waits on the database. */
function storedIn(home: string, keyPrefix: string) {
  const db = new Database(join(home, 'assay.db'), { readonly: true });
  try {
    return db.prepare('SELECT value FROM view_state WHERE key LIKE ?').pluck().all(`${keyPrefix}%`).join();
  } finally {
    db.close();
  }
}

test('a restart returns to the repository, the change, the tabs and the line', async ({ page, serve }) => {
  const repo = shop();
  repo.git('checkout', '--quiet', 'main');
  const before = fingerprint(repo);
  const env = { ASSAY_HOME: tempDir('home') };
  const first = await serve({ path: repo.root, env });
  await startReview(page, { branch: 'feat', mode: 'Review mode' });
  await goToFile(page, 'a.txt');
  await goToFile(page, 'long.txt:300');
  await expect(lineOf(page, 'tip', 300)).toBeInViewport();
  await expect.poll(() => storedIn(env.ASSAY_HOME, 'places:')).toContain('"line":300,"column"');
  const top = await topOf(lineOf(page, 'tip', 300));
  await first.stop();

  await serve({ env });
  await expect(bannerOf(page)).toContainText('Checkout untouched');
  await expect(toastsOf(page)).toContainText('feat is open again, with your files untouched.');
  await expect(tabsOf(page)).toHaveText([/a\.txt/, /long\.txt/]);
  await expect(fileOf(page)).toHaveAccessibleName('long.txt');
  await expect.poll(async () => Math.abs((await topOf(lineOf(page, 'tip', 300))) - top)).toBeLessThan(3);
  expect(fingerprint(repo)).toEqual(before);
});

test('it returns to the commit being read, and not to what was closed or has gone', async ({
  page,
  serve,
}) => {
  const repo = shop();
  repo.commit('Add more', { 'more.txt': 'more\n' });
  const env = { ASSAY_HOME: tempDir('home') };
  let server = await serve({ path: repo.root, env });
  async function restart() {
    await server.stop();
    server = await serve({ env });
  }

  await startReview(page, { mode: 'Read-only' });
  await runCommand(page, 'Previous commit');
  await expect.poll(() => storedIn(env.ASSAY_HOME, 'leftOpen.change')).toContain('commits');
  await restart();
  await expect(page.getByText('Commit 2 of 2')).toBeVisible();
  await expect(rowOf(page, 'long.txt')).toBeHidden();

  await exitReview(page);
  await expect.poll(() => storedIn(env.ASSAY_HOME, 'leftOpen.change')).toBe('');
  await restart();
  await expect(page.getByTitle('Choose a change')).toContainText('No change open');

  await server.stop();
  rmSync(repo.root, { recursive: true });
  await restart();
  await expect(page.getByRole('alert')).toContainText(repo.root);
  await expect.poll(() => storedIn(env.ASSAY_HOME, 'leftOpen.repo')).toBe('');
});

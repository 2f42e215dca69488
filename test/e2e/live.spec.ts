import { renameSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { runCli } from '../support/cli.ts';
import { repoWith } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';
import { fileOf, lineOf, topOf } from './editor.ts';
import { expect, test } from './fixtures.ts';
import { bannerOf, openFile, rowOf, startReview } from './pages.ts';

const numbered = (name: string, length: number) =>
  Array.from({ length }, (_, at) => `${name} ${at + 1}\n`).join('');
const project = () => repoWith({ base: { 'a.txt': 'a\n' }, tip: { 'b.txt': 'b\n' } });
const filesOf = (page: Page) => page.getByRole('navigation', { name: 'Files' });

test('edits on disk are announced, load with the line being read in place, and can be shown alone', async ({
  page,
  serve,
}) => {
  const repo = project().write({ 'new.txt': numbered('line', 200), 'a.txt': 'A\n' });
  const served = await serve({ path: repo.root });
  await startReview(page, { branch: 'Uncommitted changes' });
  await openFile(page, 'new.txt');
  await lineOf(page, 'tip', 5).hover();
  await page.mouse.wheel(0, 1200);
  await lineOf(page, 'tip', 75).click();
  const read = fileOf(page).getByText('line 75', { exact: true });
  const top = await topOf(read);

  const edited = numbered('line', 200).replace('line 72\n', 'line 72\nnear\n');
  repo.write({ 'new.txt': numbered('top', 30) + edited });
  await expect(filesOf(page).getByRole('note')).toContainText('1 file changed on disk. new.txt');
  await expect(lineOf(page, 'tip', 75)).toHaveText('line 75');
  await page.keyboard.press('Shift+U');
  await expect(lineOf(page, 'tip', 106)).toHaveText('line 75');
  await expect.poll(() => topOf(read)).toBe(top);
  await expect(filesOf(page).getByRole('note')).toBeHidden();

  await served.stop('SIGKILL');
  await serve({ path: repo.root });
  await page.getByRole('button', { name: 'Since my last review' }).click();
  const part = page.getByRole('region', { name: 'Part of the change' });
  await expect(part).toContainText(/1 file\s+\+31/);

  repo.write({ 'third.txt': 'third\n' });
  await page.getByRole('button', { name: 'Load the changes' }).click();
  await expect(rowOf(page, 'third.txt')).toBeVisible();
  await expect(part).toBeVisible();
});

test('in a scroll of several files too, the line being read stays in place', async ({ page, serve }) => {
  const repo = project().write({ 'one.txt': numbered('one', 40), 'two.txt': numbered('two', 200) });
  await serve({ path: repo.root });
  await startReview(page, { branch: 'Uncommitted changes' });
  await page.getByRole('button', { name: 'Start reading' }).click();
  const scroll = page.getByRole('group', { name: /^Diffs of/ });
  await scroll.getByText('one 5', { exact: true }).hover();
  await page.mouse.wheel(0, 1500);
  const read = scroll.getByText('two 45', { exact: true });
  await read.click();
  const top = await topOf(read);

  repo.write({ 'one.txt': numbered('one', 60), 'two.txt': numbered('top', 30) + numbered('two', 200) });
  await expect(filesOf(page).getByRole('note')).toContainText('2 files changed on disk.');
  await page.keyboard.press('Shift+U');
  await expect(scroll.locator('.cm-line[data-tip="75"]')).toHaveText('two 45');
  // The files above have heights that are not whole pixels.
  await expect.poll(async () => Math.abs((await topOf(read)) - top)).toBeLessThan(2);
});

test('edits on top of the branch under review can be included', async ({ page, serve }) => {
  const repo = project();
  await serve({ path: repo.root });
  await startReview(page, { mode: 'Read-only' });
  repo.write({ 'new.txt': 'new\n' });
  await page.getByRole('button', { name: 'Include them' }).click();
  await expect(rowOf(page, 'new.txt')).toBeVisible();
  await expect(rowOf(page, 'b.txt')).toBeVisible();
});

test('the file tree and the badge follow a terminal, and a moved repository is named', async ({
  page,
  serve,
}) => {
  const repo = project();
  await serve({ path: repo.root });
  await expect(rowOf(page, 'b.txt')).toBeVisible();
  repo.git('checkout', '--quiet', 'main');
  await expect(rowOf(page, 'b.txt')).toBeHidden();
  await runCli(['enter', '-C', repo.root, '--branch', 'feat']);
  await expect(filesOf(page)).toContainText('The review of feat is still open.');
  await runCli(['exit', '-C', repo.root]);
  await expect(filesOf(page).getByRole('note')).toBeHidden();

  await startReview(page, { branch: 'feat', mode: 'Review mode' });
  repo.git('checkout', '--quiet', '--force', 'main');
  await expect(bannerOf(page)).toContainText('No longer checked out');

  const elsewhere = join(tempDir('elsewhere'), 'moved');
  renameSync(repo.root, elsewhere);
  await expect(filesOf(page).getByRole('note')).toContainText(`is no longer at ${repo.root}.`);
  renameSync(elsewhere, repo.root);
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(filesOf(page).getByRole('note')).toBeHidden();
  await expect(page.getByRole('button', { name: 'Retry' })).toHaveCount(0);
});

import type { Page } from '@playwright/test';
import { fingerprint } from '../support/fingerprint.ts';
import { rivalShops, rivalsWith } from '../support/rival-branches.ts';
import { expectAccessible } from './accessibility.ts';
import { chatOf, expect, test } from './chat-page.ts';
import { bannerOf, chooseBranches, startReview } from './pages.ts';

const summaryOf = (page: Page) => page.getByRole('region', { name: 'Comparison' });
const paneOf = (page: Page, name: string) => page.getByRole('main').getByRole('region', { name });
const revealedIn = (page: Page, name: string) => paneOf(page, name).locator('.diff-revealed');

async function compareShops(page: Page) {
  await chooseBranches(page, { A: 'left', B: 'right' });
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(summaryOf(page)).toBeVisible();
}

test('two branches show side by side, and the keys step through where they collide', async ({
  page,
  serve,
}) => {
  const repo = rivalShops();
  const before = fingerprint(repo);
  await serve({ path: repo.root });
  const dialog = await chooseBranches(page, { A: 'left', B: 'right' });
  await expect(dialog.getByRole('status')).toHaveText('Merging them would conflict in 1 file.');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Compare' }).click();

  const listOf = (name: string) => summaryOf(page).getByRole('list', { name }).getByRole('button');
  await expect(listOf('Conflicts')).toHaveText([/tax\.ts\s+line 2 in A, line 4 in B/]);
  await expect(listOf('Would break once merged').first()).toContainText('round was removed');
  await expect(listOf('Symbols touched by both')).toHaveText([/taxOn/]);
  await expect(page.getByRole('tree', { name: 'Compared files' }).getByRole('treeitem')).toContainText([
    ...['In conflict', 'tax.ts', 'Only in left', 'money.ts'],
    ...['Only in right', 'cart.ts', 'The same in both', 'README.md'],
  ]);
  await expectAccessible(page);

  await page.keyboard.press('n');
  await expect(revealedIn(page, 'Branch A')).toHaveText('const rate = 19;');
  await expect(revealedIn(page, 'Branch B')).toHaveText('const rate = 21;');
  await expectAccessible(page);
  await page.keyboard.press('n');
  await expect(revealedIn(page, 'Branch B')).toContainText('import { round }');
  await expect(paneOf(page, 'Branch A')).toBeHidden();

  await page.keyboard.press('k');
  await expect(paneOf(page, 'Branch A')).toContainText('export function round');
  await page.keyboard.press('k');
  await page.getByRole('radio', { name: 'A to B' }).check();
  await expect(paneOf(page, 'A to B')).toContainText(/rate = 19.*rate = 21/s);
  await expect(paneOf(page, 'A to B')).not.toContainText('rate = 20');
  expect(fingerprint(repo)).toEqual(before);
});

test('a comparison outlives a reload, and leaves the open review as it was', async ({ page, serve }) => {
  const repo = rivalShops();
  await serve({ path: repo.root });
  await startReview(page, { branch: 'left', mode: 'Read-only' });
  await compareShops(page);
  await page.getByRole('button', { name: 'Swap the compared branches' }).click();
  await expect(page.getByRole('article', { name: 'Branch A' })).toContainText('Work on the right');

  await page.reload();
  await expect(page.getByRole('article', { name: 'Branch A' })).toContainText('Work on the right');
  repo.git('branch', '-D', 'right');
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('no branch or commit named "right"');
  await page.getByRole('button', { name: 'Close comparison' }).click();
  await expect(bannerOf(page)).toContainText('Reviewing left');
});

test('a bad name is refused, and a conflict over a whole file is explained', async ({ page, serve }) => {
  const repo = rivalsWith({
    base: { 'a.txt': 'one\n' },
    left: { 'a.txt': null },
    right: { 'a.txt': 'two\n' },
  });
  await serve({ path: repo.root });
  const dialog = await chooseBranches(page, { A: 'left', B: 'qqqq' });
  await expect(dialog.getByRole('alert')).toContainText('"qqqq"');
  await expect(dialog.getByRole('button', { name: 'Compare' })).toBeDisabled();
  await page.keyboard.press('Escape');

  await compareShops(page);
  await summaryOf(page).getByRole('list', { name: 'Conflicts' }).getByRole('button').click();
  await expect(page.getByRole('main').getByRole('note').first()).toContainText(
    'deleted in left and modified in right',
  );
  await expect(paneOf(page, 'Branch B')).toContainText('two');
});

test('the chat sees both branches, and a citation opens the one that it names', async ({
  page,
  serve,
  model,
}) => {
  await serve({ path: rivalShops().root, env: model.env });
  await compareShops(page);
  const chat = chatOf(page);
  await chat.show();
  model.reply('See `tax.ts:4 (B)`, and `money.ts:2 (B)`.');
  await chat.ask('Which rate is right?');
  expect(JSON.stringify(model.requests.at(-1)?.body)).toMatch(/rate = 19.*rate = 21/);

  await chat.answer.getByRole('button', { name: 'tax.ts:4' }).click();
  await expect(revealedIn(page, 'Branch B')).toHaveText('const rate = 21;');
  // B leaves this file alone, so its line is on the base side of A's diff.
  await chat.answer.getByRole('button', { name: 'money.ts:2' }).click();
  await expect(revealedIn(page, 'Branch A')).toHaveText('export function round() {}');
});

import { repoWith } from '../support/repo.ts';
import { expectAccessible } from './accessibility.ts';
import { expect, test } from './fixtures.ts';
import { fileOf, goToFile } from './editor.ts';
import { rowOf, saveComment, showPanel, startReview, tickFile, treeOf } from './pages.ts';

test('the tree of a large change is ticked, filtered and walked by keyboard', async ({ page, serve }) => {
  const many = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`data/deep/${n}.txt`, `${n}\n`]));
  await serve({ path: repoWith({ base: { 'kept.txt': 'same\n' }, tip: many }).root });
  await startReview(page, { mode: 'Read-only' });
  const folder = rowOf(page, 'data/deep/');
  await expect(folder).toHaveAccessibleName('data/deep');
  expect(await treeOf(page).getByRole('treeitem').count()).toBeLessThan(100);

  await showPanel(page, 'Chat');
  // These all fit the chat's budget, so they start out ticked.
  await expect(page.getByText('300 in chat')).toBeVisible();
  await rowOf(page, 'data/deep/').getByRole('checkbox').uncheck();
  await tickFile(page, 'data/deep/0.txt');
  await expect(folder).toHaveAttribute('aria-checked', 'mixed');
  await page.keyboard.press('End');
  await page.keyboard.press('Space');
  await expect(rowOf(page, 'data/deep/299.txt')).toBeInViewport();
  await expect(page.getByText('2 in chat')).toBeVisible();
  await page.keyboard.press('k');
  await expect(rowOf(page, 'data/deep/298.txt')).toHaveAttribute('aria-selected', 'true');

  await page.keyboard.press('t');
  await page.getByLabel('Filter files').fill('29 !129');
  await expect(page.getByText('12 of 300')).toBeVisible();
  await folder.click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Include in the chat' }).click();
  await expect(folder).toHaveAttribute('aria-checked', 'true');
  await page.getByLabel('Filter files').fill('');
  await expect(page.getByText('13 in chat')).toBeVisible();

  await page.getByRole('radiogroup', { name: 'Show' }).getByRole('radio', { name: 'All' }).check();
  await page.keyboard.press('ControlOrMeta+p');
  await page.getByRole('combobox', { name: 'Go to file' }).fill('kpt');
  await page.keyboard.press('Enter');
  await expect(rowOf(page, 'kept.txt')).toHaveAttribute('aria-selected', 'true');
});

test('the list shows viewed marks and comment counts, and what is in the chat only beside the chat', async ({
  page,
  serve,
}) => {
  await serve({ path: repoWith({ base: { 'a.txt': 'a\n' }, tip: { 'a.txt': 'b\n' } }).root });
  await startReview(page, { mode: 'Read-only' });
  await goToFile(page, 'a.txt:1');
  await fileOf(page).locator('.cm-content:focus').waitFor();
  await page.keyboard.press('c');
  await saveComment(page, 'Why b?');
  const row = rowOf(page, 'a.txt');
  await expect(row.getByTitle('1 open comment')).toHaveText('1');
  await expect(treeOf(page).getByRole('checkbox')).toHaveCount(0);
  await row.click();
  await page.keyboard.press('Space');
  await expect(row).toHaveAccessibleName(/1 open comment, modified, viewed$/);

  await showPanel(page, 'Chat');
  await expect(row.getByRole('checkbox')).toBeChecked();
  await expectAccessible(page);
  await showPanel(page, 'Search');
  await expect(treeOf(page).getByRole('checkbox')).toHaveCount(0);
});

test('a renamed file is found by its old name', async ({ page, serve }) => {
  const text = 'one\ntwo\nthree\n';
  const tip = { 'levy.txt': null, 'tax.txt': text, 'other.txt': 'new\n' };
  await serve({ path: repoWith({ base: { 'levy.txt': text }, tip }).root });
  await startReview(page, { mode: 'Read-only' });
  await page.getByLabel('Filter files').fill('levy');
  await expect(treeOf(page).getByRole('treeitem')).toHaveText([/tax\.txt/]);

  await page.keyboard.press('ControlOrMeta+p');
  await page.getByRole('combobox', { name: 'Go to file' }).fill('levy');
  await expect(page.getByRole('option')).toHaveText([/tax\.txt\s+was levy\.txt/]);
  await page.keyboard.press('Enter');
  await expect(fileOf(page)).toHaveAccessibleName('tax.txt');
});

test('files that need no reading say why', async ({ page, serve }) => {
  const code = 'export const rate = 20;\n';
  const base = { 'noted.js': code, 'edited.js': code };
  const tip = {
    'noted.js': `// In percent.\n${code}`,
    'edited.js': code.replace('20', '2'),
    'package-lock.json': '{}\n',
  };
  await serve({ path: repoWith({ base, tip }).root });
  await startReview(page, { mode: 'Read-only' });
  await expect(rowOf(page, 'noted.js')).toHaveAccessibleName('noted.js, comments only, modified');
  await expect(rowOf(page, 'package-lock.json').getByTitle('Lock file')).toHaveText('lock');
  await expect(rowOf(page, 'edited.js')).toHaveAccessibleName('edited.js, +1 −1, modified');
});

import { repoWith } from '../support/repo.ts';
import { expect, test } from './fixtures.ts';
import { bannerOf, exitReview, modeOf, modeQuestionOf, openPicker, rowOf, startReview } from './pages.ts';

const shop = () => repoWith({ base: { 'tax.txt': '20\n' }, tip: { 'tax.txt': '2\n' } });

test('a SHA is validated, a commit is found by search, and the base is remembered', async ({
  page,
  serve,
}) => {
  const repo = shop();
  const refunds = repo.commit('Add refunds', { 'refund.txt': 'yes\n' });
  repo.commit('Add receipts', { 'receipt.txt': 'yes\n' });
  await serve({ path: repo.root });
  const picker = await openPicker(page);
  await expect(picker).toContainText('3 commits');

  await picker.getByRole('radio', { name: 'Starting with a commit' }).check();
  await picker.getByLabel('First commit').fill('deadbeef');
  await expect(picker.getByLabel('First commit')).toHaveAttribute('aria-invalid', 'true');
  await expect(picker.getByRole('button', { name: 'Start review' })).toBeDisabled();

  await picker.getByRole('button', { name: 'Search commits' }).click();
  await page.getByRole('combobox', { name: 'Search commits' }).fill('refunds');
  await page.keyboard.press('Enter');
  await expect(picker).toContainText('2 commits');
  await modeOf(page, 'Review mode').check();
  await picker.getByRole('button', { name: 'Start review' }).click();
  await expect(bannerOf(page)).toContainText('2 files');
  expect(repo.git('diff', '--cached', '--name-only')).toBe('receipt.txt\nrefund.txt');

  await exitReview(page);
  await openPicker(page);
  await expect(picker.getByLabel('First commit')).toHaveValue(refunds);
});

test('a dirty tree is refused by name, and read-only is offered and remembered', async ({ page, serve }) => {
  const repo = shop().write({ 'notes.txt': 'mine\n' });
  await serve({ path: repo.root });
  await startReview(page, { branch: 'Uncommitted changes' });
  await expect(rowOf(page, 'notes.txt')).toBeVisible();
  await expect(bannerOf(page)).toContainText('1 file');
  await exitReview(page);

  const picker = await openPicker(page);
  await picker.getByRole('button', { name: 'Start review' }).click();
  await modeQuestionOf(page)
    .getByRole('button', { name: /^Check out.*1 uncommitted file/ })
    .click();
  await expect(picker.getByRole('alert')).toContainText('notes.txt');
  await picker.getByRole('button', { name: 'Leave my files alone' }).click();
  await expect(rowOf(page, 'tax.txt')).toHaveAccessibleName(/^tax\.txt, .*, modified$/);
  expect(repo.git('status', '--short', '--branch')).toBe('## feat\n?? notes.txt');
  await openPicker(page);
  await expect(picker.getByRole('radio', { name: 'Leave my files alone' })).toBeChecked();
});

test('each repository asks once how changes open, and the answer can be changed', async ({ page, serve }) => {
  const repo = shop();
  await serve({ path: repo.root });
  const question = modeQuestionOf(page);
  const picker = await openPicker(page);
  const start = picker.getByRole('button', { name: 'Start review' });
  await start.click();
  await expect(question).toContainText('Detaches HEAD');
  await page.keyboard.press('Escape');
  await start.click();
  await question.getByRole('button', { name: 'Leave my files alone' }).click();
  await expect(bannerOf(page)).toContainText('Checkout untouched');
  expect(repo.git('status', '--short', '--branch')).toBe('## feat');

  await exitReview(page);
  await page.reload();
  await openPicker(page);
  await expect(modeOf(page, 'Read-only')).toBeChecked();
  await modeOf(page, 'Review mode').check();
  await start.click();
  await expect(bannerOf(page)).toContainText('Checked out');

  await serve({ path: shop().root });
  await openPicker(page);
  await start.click();
  await expect(question).toBeVisible();
});

test('a fetch shows that a branch is behind, and a failed one says so', async ({ page, serve }) => {
  const origin = shop();
  const clone = origin.clone();
  origin.commit('Add refunds', { 'refund.txt': 'yes\n' });
  await serve({ path: clone.root });
  const picker = await openPicker(page);
  await picker.getByRole('button', { name: 'Fetch' }).click();
  await expect(picker).toContainText('feat is 1 commit behind origin/feat.');

  clone.git('remote', 'set-url', 'origin', origin.path('missing'));
  await picker.getByRole('button', { name: 'Fetch' }).click();
  await expect(picker.getByRole('alert').filter({ hasText: /fetch/i })).toBeVisible();
});

test('Mod+Enter starts the branch that was typed, and acts only in the dialog on top', async ({
  page,
  serve,
}) => {
  const repo = shop();
  repo.git('checkout', '--quiet', '-b', 'feat-refunds', 'main');
  repo.commit('Add refunds', { 'refund.txt': 'yes\n' });
  await serve({ path: repo.root });
  const picker = await openPicker(page);
  await expect(picker).toContainText('1 commit');
  await picker.getByRole('button', { name: /^Since divergence from/ }).click();
  await page.getByRole('combobox', { name: 'Base branch' }).press('ControlOrMeta+Enter');
  await page.keyboard.press('Escape');

  await modeOf(page, 'Read-only').check();
  await picker.getByRole('combobox', { name: 'Branch' }).fill('feat');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(picker).toBeHidden();
  await expect(rowOf(page, 'tax.txt')).toBeVisible();
  await expect(page.getByTitle('Choose a change')).toHaveText(/main\s+feat\s*$/);
});

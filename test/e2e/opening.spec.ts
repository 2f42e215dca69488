import { repoWith } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';
import { expect, test } from './fixtures.ts';
import {
  bannerOf,
  exitReview,
  modeOf,
  openPicker,
  openRepo,
  rowOf,
  runCommand,
  startReview,
  toastsOf,
} from './pages.ts';

const shop = () => repoWith({ base: { 'src/tax.txt': '20\n' }, tip: { 'src/tax.txt': '2\n' } });

test('a bad path is explained, and a subfolder opens its repository', async ({ page, serve }) => {
  const repo = shop();
  await serve();
  const field = page.getByRole('combobox', { name: 'Repository path' });
  const plain = tempDir('plain');
  await field.fill(plain);
  await field.press('Enter');
  await expect(page.getByRole('alert')).toContainText(plain);
  await expect(field).toHaveValue(plain);

  await openRepo(page, repo.path('src'));
  await expect(rowOf(page, 'src/')).toBeVisible();
  await runCommand(page, 'Close repository');
  await expect(page.getByRole('region', { name: 'Recent repositories' })).toContainText(repo.root);
});

test('the demo opens straight into its review', async ({ page, serve }) => {
  await serve();
  await page.getByRole('button', { name: 'Open the demo' }).click();
  await expect(bannerOf(page)).toContainText(/\d+ files/);

  // Nobody was asked, so nothing is checked out or remembered.
  await expect(bannerOf(page)).toContainText('Checkout untouched');
  await openPicker(page);
  await expect(modeOf(page, 'Read-only')).not.toBeChecked();
});

test('a review survives a reload and a crash, and exiting saves the edits', async ({ page, serve }) => {
  const repo = shop();
  const first = await serve({ path: repo.root });
  await startReview(page);
  await page.reload();
  await expect(bannerOf(page)).toContainText('Checked out');

  await first.stop('SIGKILL');
  await expect(page.getByText('Assay is not answering.')).toBeVisible();
  repo.write({ 'src/tax.txt': '21\n' });
  await serve();
  await page.getByRole('button', { name: 'Resume', exact: true }).click();
  await exitReview(page);

  const saved = repo
    .git('branch', '--format=%(refname:short)')
    .split('\n')
    .find((name) => !['main', 'feat'].includes(name));
  await expect(toastsOf(page)).toContainText(`saved on the branch ${saved}`);
  expect(repo.git('show', `${saved}:src/tax.txt`)).toBe('21');
  expect(repo.git('status', '--short', '--branch')).toBe('## feat');
});

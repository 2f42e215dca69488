import { repoWith } from '../support/repo.ts';
import { expect, test } from './fixtures.ts';
import { openPicker, rowOf, startReview } from './pages.ts';

function stacked() {
  const repo = repoWith({ base: { 'base.txt': '\n' }, tip: { 'lower.txt': 'lower\n' } });
  repo.git('checkout', '--quiet', '-b', 'upper');
  repo.commit('Build on it', { 'upper.txt': 'upper\n' });
  return repo;
}

test('a stacked branch opens on its parent, keys step through the stack, and marks carry up', async ({
  page,
  serve,
}) => {
  await serve({ path: stacked().root });
  const subject = page.getByTitle('Choose a change');
  await startReview(page, { mode: 'Read-only' });
  await expect(subject).toHaveText(/feat\s+upper\s*$/);
  await expect(page.getByRole('button', { name: 'Stack 1 below' })).toBeVisible();
  await page.keyboard.press('Shift+{');
  await expect(page.getByRole('button', { name: 'Stack 1 above' })).toBeVisible();
  await rowOf(page, 'lower.txt').click();
  await page.keyboard.press('v');
  await expect(page.getByTitle('Next unviewed')).toHaveText('1 of 1 viewed');
  await page.keyboard.press('Shift+}');
  await expect(subject).toHaveText(/feat\s+upper\s*$/);

  const picker = await openPicker(page);
  await picker.getByRole('button', { name: 'Include the branches below' }).click();
  await picker.getByRole('button', { name: 'Start review' }).click();
  await expect(page.getByTitle('Next unviewed')).toHaveText('1 of 2 viewed');
});

test('A..B in the picker chooses both ends', async ({ page, serve }) => {
  await serve({ path: stacked().root });
  const picker = await openPicker(page);
  await picker.getByRole('combobox', { name: 'Branch' }).fill('main..upper');
  await expect(picker).toContainText('2 commits');
  await picker.getByRole('combobox', { name: 'Branch' }).fill('nonesuch..upper');
  await expect(picker.getByRole('alert')).toContainText('no branch or commit named "nonesuch"');
  await picker.getByRole('combobox', { name: 'Branch' }).fill('upper');
  await expect(picker).toContainText('Only its own commits are shown.');
});

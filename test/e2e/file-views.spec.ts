import { quietFiles } from '../support/quiet-files.ts';
import { repoWith } from '../support/repo.ts';
import { fileOf, goToFile, lineOf } from './editor.ts';
import { expect, test } from './fixtures.ts';
import { saveComment, startReview } from './pages.ts';

test.beforeEach(async ({ page, serve }) => {
  await serve({ path: repoWith(quietFiles).root });
  await startReview(page, { mode: 'Read-only' });
});

test('what needs no reading is folded, and one click from shown', async ({ page }) => {
  const file = fileOf(page);
  await goToFile(page, 'notes.py');
  await expect(file.getByRole('heading', { name: 'Only comments changed' })).toBeVisible();
  await page.keyboard.press('v');
  await expect(page.getByText('1 of 7').first()).toBeVisible();
  await file.getByRole('button', { name: 'Show the diff' }).click();
  await expect(lineOf(page, 'tip', 1)).toContainText('New words.');

  await goToFile(page, 'cart.py');
  const fold = file.getByRole('button', { name: 'Show 2 definitions moved away unchanged' });
  await expect(fold).toBeVisible();
  await expect(lineOf(page, 'tip', 8)).toContainText('total + 2');
  await expect(lineOf(page, 'base', 2)).toBeHidden();
  await fold.click();
  await expect(lineOf(page, 'base', 2)).toContainText('item.net');

  await goToFile(page, 'sums.py');
  await expect(file.getByRole('heading', { name: '2 definitions moved unchanged' })).toBeVisible();
  await file.getByRole('button', { name: 'tax' }).click();
  await expect(lineOf(page, 'tip', 6)).toContainText('def tax');
});

test('a lock file is a table, or text with the reason why not', async ({ page }) => {
  const file = fileOf(page);
  await goToFile(page, 'Cargo.lock');
  await expect(file.getByRole('note')).toContainText('Packages: 1 added, 1 removed, 3 changed (1 major)');
  await expect(file.getByRole('row', { name: /clap/ })).toHaveText(/3\.2\.1\s*4\.0\.0\s*Major/);
  await expect(file.getByRole('row', { name: /serde/ })).toContainText('Downgrade');

  await file.getByRole('radio', { name: 'Text' }).check();
  await lineOf(page, 'tip', 3).click();
  await page.keyboard.press('c');
  await saveComment(page, 'Does the parser still work?');
  await page.keyboard.press('Shift+H');
  await expect(file.getByRole('table')).toBeVisible();
  await expect(file.getByText('Does the parser still work?')).toBeVisible();

  await goToFile(page, 'web/package-lock.json');
  await expect(file.getByRole('note')).toHaveText(
    'Shown as text. The new version cannot be parsed: it is not valid JSON.',
  );
  await expect(lineOf(page, 'tip', 1)).toContainText('lockfileVersion');
});

test('a notebook is cells, which take comments', async ({ page }) => {
  const file = fileOf(page);
  await goToFile(page, 'sales.ipynb');
  await expect(file.getByRole('note')).toContainText('Cells: 1 edited, 1 added');
  const cell = file.getByRole('region', { name: 'Cell 3' });
  await expect(cell.getByRole('deletion')).toContainText('.gross.');
  await expect(cell.getByRole('img', { name: 'The cell’s output' })).toHaveCount(2);
  await file.getByRole('button', { name: 'Show 2 unchanged cells' }).click();
  await expect(file.getByRole('heading', { name: 'Sales by region' })).toBeVisible();

  await cell.getByRole('insertion').getByRole('button').click();
  await saveComment(page, 'Net of what?');
  await expect(cell.getByText('Net of what?')).toBeVisible();
  await file.getByRole('radio', { name: 'Text' }).check();
  await expect(file.locator('.diff-inset')).toContainText('Net of what?');
  expect(await page.title()).not.toBe('ran');
});

test('Markdown can be read rendered, and loads nothing from elsewhere', async ({ page }) => {
  const file = fileOf(page);
  const asked: string[] = [];
  page.on('request', (request) => asked.push(request.url()));
  // The page's policy would block a request too, and say so here.
  page.on('console', (message) => asked.push(message.text()));
  await goToFile(page, 'README.md');
  await file.getByRole('radio', { name: 'Rendered' }).check();
  await expect(file.getByRole('heading', { name: 'Shop' })).toBeVisible();
  await expect(file.getByRole('img', { name: 'Logo' })).toHaveAttribute('src', /^data:image\/svg/);
  await expect(file.getByRole('deletion')).toHaveText('Open it.');
  await expect(file.getByRole('insertion')).toHaveText([
    'Sign in, and open it.',
    'Image: Visits',
    'Image: //counter.example/a.png',
    '<!-- Hidden words. -->',
  ]);
  expect(asked.filter((text) => text.includes('counter.example'))).toEqual([]);
  expect(await page.title()).not.toBe('ran');
});

import type { Page } from '@playwright/test';
import { repoWith } from '../support/repo.ts';
import { expectLevel, fileOf, goToFile, lineOf, pointOn, revealedOf, topOf, WIDE } from './editor.ts';
import { expect, test } from './fixtures.ts';
import { showPanel, startReview, toastsOf } from './pages.ts';

test.use({ viewport: WIDE });

const CONFLICT = [
  '<'.repeat(7) + ' HEAD',
  'ours',
  '='.repeat(7),
  'theirs',
  '>'.repeat(7) + ' other',
  '',
].join('\n');

const panelOf = (page: Page) => page.getByRole('tabpanel', { name: 'Findings' });

test('findings are listed, stepped through, shown under their lines and filtered', async ({
  page,
  serve,
}) => {
  const base = { 'a.txt': 'top\nbottom\n', 'b.txt': 'top\n' };
  await serve({
    path: repoWith({ base, tip: { 'a.txt': `top\n${CONFLICT}bottom\n`, 'b.txt': `top\n${CONFLICT}` } }).root,
  });
  const panel = panelOf(page);
  await showPanel(page, 'Findings');
  await expect(panel).toContainText('Nothing checked yet');
  await startReview(page, { mode: 'Read-only' });

  const rows = panel.getByRole('tree', { name: 'Findings' }).getByRole('treeitem');
  await expect(rows).toHaveText([/Critical\s*a.txt:2/, /Critical\s*b.txt:2/]);
  await expect(panel.getByRole('region', { name: 'Verdict' })).toContainText(
    /Static checks only\s*Found 2 critical\./,
  );

  await page.keyboard.press('n');
  await expect(fileOf(page)).toHaveAccessibleName('a.txt');
  await expect(rows.first()).toHaveAttribute('aria-selected', 'true');
  await expect(revealedOf(page)).toHaveCount(5);
  await expect(fileOf(page).locator('.diff-mark svg')).toHaveCount(1);
  const card = fileOf(page).getByRole('article', { name: /^Critical/ });
  expect(await topOf(card)).toBeGreaterThan(await topOf(lineOf(page, 'tip', 6)));
  await expectLevel(page, 2, 7);

  await page.keyboard.press('p');
  await expect(fileOf(page)).toHaveAccessibleName('b.txt');
  await expect(card).toBeVisible();

  await panel.getByRole('textbox', { name: 'Filter findings' }).fill('b.txt');
  await expect(rows).toHaveCount(1);
  await panel.getByRole('button', { name: 'Critical' }).click();
  await expect(panel).toContainText('All hidden by filters');
  await expect(card).toBeHidden();
  await panel.getByRole('button', { name: 'Clear filters' }).click();
  await expect(rows).toHaveCount(2);
  await expect(card).toBeVisible();
});

test('a change with no findings still says what was not checked, and why', async ({ page, serve }) => {
  await serve({ path: repoWith({ base: { 'a.txt': 'a\n' }, tip: { 'package-lock.json': '{}\n' } }).root });
  await startReview(page, { mode: 'Read-only' });
  const panel = panelOf(page);
  await showPanel(page, 'Findings');
  await expect(panel).toContainText('No findings');
  await expect(panel).toContainText(/Static checks only\s*Found nothing\.\s+0 of 1 file\s+fully checked/);
  await expect(page.getByText(/\bpass\b/i)).toHaveCount(0);
  await panel.getByRole('button', { name: '1 file not fully checked' }).click();
  await expect(panel.getByRole('treeitem')).toHaveText(['lock file', 'package-lock.json']);
});

test('a finding outside the diff opens its file at its line', async ({ page, serve }) => {
  const base = {
    'tax.ts': 'export function vat() {}\n',
    'cart.ts': "import { vat } from './tax';\nvat();\n",
  };
  await serve({ path: repoWith({ base, tip: { 'tax.ts': 'export const rate = 20;\n' } }).root });
  await startReview(page, { mode: 'Read-only' });

  await panelOf(page).getByRole('treeitem').filter({ hasText: 'cart.ts' }).first().click();
  await expect(fileOf(page)).toHaveAccessibleName('cart.ts');
  await expect(revealedOf(page)).toContainText('vat');
  await expect(
    fileOf(page)
      .getByRole('article', { name: /^Critical/ })
      .first(),
  ).toBeVisible();
});

test('a use of a renamed or removed name leads to its definition, old or new', async ({ page, serve }) => {
  const vat = (name: string) => `export function ${name}(net: number) {\n  return (net * 20) / 100;\n}\n`;
  const base = {
    'tax.ts': `${vat('vat')}export class Levy {}\n`,
    'cart.ts': "import { vat, Levy } from './tax';\nvat(1);\nnew Levy();\n",
  };
  await serve({ path: repoWith({ base, tip: { 'tax.ts': vat('salesTax') } }).root });
  await startReview(page, { mode: 'Read-only' });

  const card = fileOf(page)
    .getByRole('article', { name: /`vat` was renamed/ })
    .first();
  for (const [link, text] of [
    ['Old definition', 'function vat('],
    ['New definition', 'function salesTax('],
  ] as const) {
    await goToFile(page, 'cart.ts');
    await card.getByRole('button', { name: link }).click();
    await expect(fileOf(page)).toHaveAccessibleName('tax.ts');
    await expect(revealedOf(page)).toContainText(text);
  }

  for (const [line, name, text, news] of [
    [2, 'vat', 'function salesTax(', 'renames vat to salesTax'],
    [3, 'Levy', 'class Levy', 'removes Levy'],
  ] as const) {
    await goToFile(page, `cart.ts:${line}`);
    await page.mouse.click(...(await pointOn(lineOf(page, 'tip', line), name)));
    await page.keyboard.press('d');
    await expect(toastsOf(page)).toContainText(news);
    await expect(fileOf(page)).toHaveAccessibleName('tax.ts');
    await expect(revealedOf(page)).toContainText(text);
  }
});

test('a minor finding is one line until it is asked for', async ({ page, serve }) => {
  const base = {
    'tax.ts': 'export const rate = 20;\n',
    'tax.test.ts': "import { rate } from './tax';\ntest('rate', () => expect(rate).toBe(20));\n",
  };
  const tip = {
    'tax.ts':
      'export const rate = 20;\nexport function vat(net: number) {\n  if (net < 0) return 0;\n  return net * rate;\n}\n',
  };
  await serve({ path: repoWith({ base, tip }).root });
  await startReview(page, { mode: 'Read-only' });
  await goToFile(page, 'tax.ts');
  const line = fileOf(page).getByRole('button', { name: /^Suggestion No test reaches/ });
  const card = fileOf(page).getByRole('article', { name: /^Suggestion/ });
  expect((await line.boundingBox())?.height).toBe(24);

  await line.click();
  await card.getByRole('button', { name: 'Fold this finding' }).click();
  await expect(card).toBeHidden();
  await page.keyboard.press('n');
  await expect(card.getByRole('button', { name: 'Dismiss' })).toBeVisible();
});

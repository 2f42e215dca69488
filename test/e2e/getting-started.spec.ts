import { readFileSync } from 'node:fs';
import { fileOf } from './editor.ts';
import { expect, test } from './fixtures.ts';
import { bannerOf, toastsOf } from './pages.ts';

test('the steps of docs/getting-started.md work as written', async ({ page, serve }) => {
  const { keyboard } = page;
  await serve();

  await test.step('open the change', async () => {
    await page.getByRole('button', { name: 'Open the demo' }).click();
    await expect(bannerOf(page)).toContainText('discount-codes');
    await expect(page.getByRole('button', { name: 'Start reading' })).toBeVisible();
  });

  await test.step('see what it breaks', async () => {
    await expect(page.getByText('receipt.js').first()).toBeVisible();
    await keyboard.press('n');
    await expect(fileOf(page)).toHaveAccessibleName('reports/yearly.py');
    const card = fileOf(page).getByRole('article');
    await expect(card).toContainText('monthly_revenue');
    await keyboard.press('y');
    await expect(card).toContainText('Agreed');
    await keyboard.press('n');
    await expect(fileOf(page)).toHaveAccessibleName('src/receipt.js');
    await keyboard.press('Shift+I');
    await expect(page.getByRole('region', { name: 'Overview' })).toContainText('yearly_revenue');
  });

  await test.step('read the diff', async () => {
    await keyboard.press('Shift+O');
    await page.getByRole('button', { name: 'Read all in one scroll' }).click();
    await expect(page.getByRole('main').locator('section[data-path]').first()).toHaveAccessibleName(
      'src/discounts.js',
    );
    await page.locator('.cm-line', { hasText: 'SELECT *' }).first().click();
    await keyboard.press('c');
    await expect(page.locator(':focus')).toHaveAccessibleName('Comment');
    await keyboard.type('Can a customer choose this value?');
    await keyboard.press('ControlOrMeta+Enter');
    await expect(page.getByRole('textbox', { name: 'Comment', exact: true })).toBeHidden();
    await expect(async () => {
      await keyboard.press('m');
      await expect(toastsOf(page)).toContainText('Everything is viewed.', { timeout: 500 });
    }).toPass({ intervals: [0] });
    await expect(page.getByText('9 of 9 viewed').first()).toBeVisible();
  });

  await test.step('hand it back', async () => {
    await keyboard.press('Shift+X');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('menuitem', { name: 'Save a Markdown report' }).click(),
    ]);
    const report = readFileSync(await download.path(), 'utf8');
    for (const words of ['formatMoney', 'Can a customer choose this value?']) expect(report).toContain(words);
    await bannerOf(page).getByRole('button', { name: 'Exit' }).click();
    await expect(bannerOf(page)).toBeHidden();
  });
});

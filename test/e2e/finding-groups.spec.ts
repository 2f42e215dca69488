import type { Page } from '@playwright/test';
import { retypedShop } from '../support/retyped-shop.ts';
import { expect, test } from './fixtures.ts';
import { startReview, toastsOf } from './pages.ts';
import { interceptSocket } from './socket.ts';

const panelOf = (page: Page) => page.getByRole('tabpanel', { name: 'Findings' });
const rowsOf = (page: Page, name = 'Findings') =>
  panelOf(page).getByRole('tree', { name, exact: true }).getByRole('treeitem');
const showList = (page: Page, name: string) => panelOf(page).getByRole('radio', { name }).check();

test('findings with one cause are one row, which opens, and is dismissed or muted at once', async ({
  page,
  serve,
}) => {
  const socket = await interceptSocket(page);
  await serve({ path: retypedShop().root });
  socket.hold(/review\/static.*"types":true/);
  await startReview(page, { mode: 'Read-only' });
  await expect(rowsOf(page)).toHaveCount(1);
  await expect(panelOf(page).getByText('Checking types…')).toBeVisible();
  socket.release();
  await expect(rowsOf(page)).toHaveText([/was removed.*and 3 more/s, /not assignable.*and 1 more/s]);
  await page.keyboard.press('n');
  await page.keyboard.press('n');
  await expect(rowsOf(page)).toHaveCount(5);

  const card = page.locator('article[aria-current]');
  await card.getByRole('button', { name: 'Dismiss all 4' }).click();
  await page.getByRole('textbox', { name: 'Reason' }).fill('the till is going');
  await card.getByRole('button', { name: 'Intended' }).click();
  await expect(rowsOf(page)).toHaveText([/not assignable/]);

  await page.keyboard.press('n');
  await card.getByRole('button', { name: 'Mute' }).click();
  await page.getByRole('menuitem', { name: 'Mute type-error in src/', exact: true }).click();
  await expect(panelOf(page).getByText('No open findings')).toBeVisible();
  await toastsOf(page).getByRole('button', { name: 'Undo' }).last().click();
  await expect(rowsOf(page)).toHaveCount(1);
  await page.keyboard.press('Shift+Z');

  await showList(page, 'Dismissed');
  await expect(rowsOf(page, 'Dismissed findings')).toHaveText([
    /Intended: the till is going/,
    /The rule is muted in src\//,
  ]);
  await panelOf(page).getByRole('button', { name: 'Unmute type-error in src/' }).click();
  await expect(rowsOf(page, 'Dismissed findings')).toHaveCount(1);
});

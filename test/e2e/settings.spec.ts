import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { TestRepo } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';
import { startAnthropic, startCompatible } from '../support/vendors/index.ts';
import { expect, homeWith, test } from './fixtures.ts';

function someRepo() {
  const repo = TestRepo.init();
  repo.commit('Start', { 'a.ts': 'export {};\n' });
  return repo.root;
}

async function openSettings(page: Page) {
  const dialog = page.getByRole('dialog', { name: 'Settings' });
  await page
    .getByRole('button', { name: /^Settings/ })
    .first()
    .click();
  await expect(dialog.getByRole('tab', { selected: true })).toBeVisible();
  return dialog;
}

const storedIn = (home: string) => readFileSync(join(home, 'settings.json'), 'utf8');

test('a key is entered, tested and removed, and never comes back to the page', async ({ page, serve }) => {
  await using vendor = await startAnthropic();
  const home = tempDir('home');
  const received: string[] = [];
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => received.push(String(payload))),
  );
  await serve({ path: someRepo(), env: { ASSAY_HOME: home } });
  const dialog = await openSettings(page);
  await expect(dialog.getByRole('status')).toContainText('No model is set up');

  await dialog.getByLabel('Address').fill(vendor.url);
  await dialog.getByLabel('Address').press('Enter');
  await expect(dialog.getByLabel('Address')).toHaveAttribute('placeholder', vendor.url);
  await dialog.getByLabel('API key').fill('not-the-right-key');
  await dialog.getByRole('button', { name: 'Save key' }).click();
  await dialog.getByRole('button', { name: 'Test connection' }).click();
  await expect(dialog.getByRole('alert')).toContainText('Anthropic rejected the key');

  vendor.reply('OK');
  await dialog.getByLabel('API key').fill(vendor.key);
  await dialog.getByRole('button', { name: 'Test connection' }).click();
  await expect(dialog.getByText(`${vendor.model} answered`)).toBeVisible();
  await expect(dialog.getByText('this key lasts until Assay exits')).toBeVisible();
  await expect(dialog.getByRole('status')).toContainText(vendor.model);

  await dialog.getByRole('button', { name: 'Remove key' }).click();
  await expect(dialog.getByRole('status')).toContainText('No model is set up');
  expect(received.join()).toContain(vendor.url);
  expect(received.join() + storedIn(home)).not.toContain(vendor.key);
});

test('a local model is picked from its server’s list, sized and put to use', async ({ page, serve }) => {
  await using before = await startAnthropic();
  await using vendor = await startCompatible({ models: ['gemma4:12b', 'qwen3-coder:30b'] });
  const home = tempDir('home');
  await serve({ path: someRepo(), env: { ASSAY_HOME: home, ...before.env, ...vendor.env } });
  const dialog = await openSettings(page);
  await expect(dialog.getByRole('status')).toContainText(before.model);

  await dialog.getByRole('tab', { name: 'Ollama' }).click();
  await dialog.getByRole('button', { name: 'Browse models' }).click();
  await expect(page.getByRole('option', { name: 'gemma4:12b' })).toBeVisible();
  await page.getByRole('option', { name: 'qwen3-coder:30b' }).click();
  await dialog.getByLabel('Context size').fill('lots');
  await dialog.getByLabel('Context size').press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('Enter a whole number');
  await dialog.getByLabel('Context size').fill('65,536');
  await dialog.getByLabel('Price').fill('0 / 0');
  await dialog.getByRole('button', { name: 'Use this model' }).click();

  await expect(dialog.getByRole('status')).toContainText(vendor.model);
  expect(JSON.parse(storedIn(home))).toMatchObject({
    model: vendor.model,
    models: { [vendor.model]: { contextWindow: 65_536, price: { input: 0, output: 0 } } },
  });
});

test('the theme changes at once, and Escape keeps what was being typed', async ({ page, serve }) => {
  const home = tempDir('home');
  await serve({ path: someRepo(), env: { ASSAY_HOME: home } });
  const dialog = await openSettings(page);

  await dialog.getByRole('tab', { name: 'General' }).click();
  await dialog.getByText('Dark', { exact: true }).click();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await dialog.getByRole('tab', { name: 'AI review' }).click();
  await dialog.getByLabel('Spending cap').fill('$0.50');
  await dialog.getByRole('tab', { name: 'Privacy' }).click();
  await dialog.getByLabel('Excluded paths').fill('customers/\n\n*.sql');
  await page.keyboard.press('Escape');

  await expect
    .poll(() => JSON.parse(storedIn(home)))
    .toEqual({ theme: 'dark', reviewMaxCostUsd: 0.5, excludedPaths: ['customers/', '*.sql'] });
});

test('keybindings replace a command’s keys, or turn them off', async ({ page, serve }) => {
  const keybindings = { 'palette.open': ['Alt+p'], 'review.choose': [] };
  await serve({ path: someRepo(), env: { ASSAY_HOME: homeWith({ keybindings }) } });
  await expect(page.getByRole('navigation', { name: 'Files' })).toBeVisible();
  // Either of the usual keys would open a dialog, which keeps later keys to itself.
  await page.keyboard.press('ControlOrMeta+b');
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.press('Shift+?');
  const sheet = page.getByRole('dialog', { name: 'Keyboard shortcuts' });
  await expect(sheet).toContainText(/Command palette\W*(Alt|⌥)\W*P/);
  await page.keyboard.press('Escape');
  await expect(sheet).toBeHidden();
  await page.keyboard.press('Alt+p');
  await expect(page.getByRole('combobox', { name: 'Command palette' })).toBeVisible();
});

test('under an address that was refused, the address from before is neither tested nor asked for its models', async ({
  page,
  serve,
}) => {
  await using before = await startAnthropic();
  before.respond(() => 'OK');
  const home = homeWith({ providers: { anthropic: { baseUrl: before.url } } });
  await serve({ path: someRepo(), env: { ASSAY_HOME: home, ANTHROPIC_API_KEY: before.key } });
  const dialog = await openSettings(page);
  await dialog.getByLabel('Address').fill('gateway.example/v1');
  await dialog.getByLabel('Address').press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('Enter an http');
  await dialog.getByRole('button', { name: 'Test connection' }).click();
  await expect(dialog.getByText('Address has not been saved.')).toBeVisible();
  await dialog.getByRole('button', { name: 'Browse models' }).click();
  await expect(page.getByRole('dialog', { name: 'Find a model' })).toContainText(
    'Address has not been saved.',
  );
  await page.keyboard.press('Escape');
  expect(before.requests).toEqual([]);

  await dialog.getByLabel('Address').fill(before.url);
  await dialog.getByLabel('Address').press('Enter');
  await expect(dialog.getByText('Enter an http')).toBeHidden();
  await dialog.getByRole('button', { name: 'Test connection' }).click();
  await expect(dialog.getByText(`${before.model} answered`)).toBeVisible();
});

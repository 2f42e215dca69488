import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { repoWith } from '../support/repo.ts';
import { expect, test } from './chat-page.ts';
import { fileOf, goToFile } from './editor.ts';
import { rowOf, showPanel, startReview, toastsOf, treeOf } from './pages.ts';

const SMALL = { width: 1024, height: 700 };

const cleanRepo = () => repoWith({ base: { 'a.txt': 'a\n' }, tip: { 'a.txt': 'b\n' } });
const brokenRepo = () => repoWith({ base: { 'a.json': '{}\n' }, tip: { 'a.json': '{\n' } });
const panelOf = (page: Page) => page.getByRole('complementary').getByRole('tabpanel');
const widthOf = async (page: Page) => (await fileOf(page).boundingBox())?.width;

test('the side panel opens by itself only for findings, and stays as it was left', async ({
  page,
  serve,
}) => {
  await serve({ path: cleanRepo().root });
  await startReview(page, { mode: 'Read-only' });
  await expect(page.getByRole('button', { name: 'No findings · static checks only' })).toBeVisible();
  await expect(panelOf(page)).toBeHidden();
  await showPanel(page, 'Chat');
  await expect(panelOf(page)).toHaveAccessibleName('Chat');
  await page.reload();
  await expect(panelOf(page)).toHaveAccessibleName('Chat');

  await serve({ path: brokenRepo().root });
  await startReview(page, { mode: 'Read-only' });
  await expect(panelOf(page)).toHaveAccessibleName(/^Findings/);
  await page.getByRole('button', { name: 'Hide the side panel' }).click();
  await page.reload();
  await expect(page.getByRole('tab', { name: 'Findings 1' })).toBeVisible();
  await expect(panelOf(page)).toBeHidden();
});

test('a small window gives the code the width, and makes room for the split layout', async ({
  page,
  serve,
}) => {
  await page.setViewportSize(SMALL);
  await serve({ path: brokenRepo().root });
  await startReview(page, { mode: 'Read-only' });
  await goToFile(page, 'a.json');
  await expect(page.getByRole('tab', { name: 'Findings 1' })).toBeVisible();
  const sides = fileOf(page).getByRole('textbox');
  await expect(sides).toHaveCount(1);
  expect(await widthOf(page)).toBeGreaterThan(700);

  await showPanel(page, 'Findings');
  await expect(treeOf(page)).toBeHidden();
  await expect.poll(() => widthOf(page)).toBeGreaterThan(600);

  await page.keyboard.press('u');
  await expect(sides).toHaveCount(2);
  await expect.poll(() => widthOf(page)).toBeGreaterThan(960);
  await page.reload();
  await expect(sides).toHaveCount(2);

  await page.setViewportSize({ width: 700, height: 700 });
  await expect(sides).toHaveCount(1);
  await page.keyboard.press('u');
  await expect(toastsOf(page)).toContainText('too narrow');
  await expect(sides).toHaveCount(1);
});

test('a path that does not fit loses whole folders, never the start of a name', async ({ page, serve }) => {
  const path = `${'infrastructure/'.repeat(8)}procinfo/a.txt`;
  await page.setViewportSize(SMALL);
  await serve({ path: repoWith({ base: { [path]: 'a\n' }, tip: { [path]: 'b\n' } }).root });
  await startReview(page, { mode: 'Read-only' });
  await goToFile(page, path);
  const label = fileOf(page).getByTitle(path);
  await expect(label.locator('[data-name="/procinfo/"]')).toBeInViewport({ ratio: 0.99 });
  await expect(label.locator('[data-name]').first()).not.toBeInViewport();
  // A browser's ellipsis hides such a box whole, where it would cut plain text at any letter.
  await expect(label.locator('[data-name]').first()).toHaveCSS('display', 'inline-block');
});

test('Escape leaves each field for the code', async ({ page, serve, model }) => {
  await serve({ path: brokenRepo().root, env: model.env });
  await startReview(page, { mode: 'Read-only' });
  await goToFile(page, 'a.json');
  for (const title of ['Findings', 'Chat', 'Search']) {
    await showPanel(page, title);
    const field = panelOf(page).locator('input[type=text], textarea').first();
    await field.fill('a');
    await field.press('Escape');
    await expect(fileOf(page).locator('.cm-content:focus'), title).toBeVisible();
    await expect(field).toHaveValue('a');
  }
});

test('an opened image takes the focus', async ({ page, serve }) => {
  const logo = readFileSync(new URL('../../resources/icons/16x16.png', import.meta.url));
  await serve({ path: repoWith({ base: { 'a.txt': 'a\n' }, tip: { 'logo.png': logo } }).root });
  await startReview(page, { mode: 'Read-only' });
  await rowOf(page, 'logo.png').click();
  await expect(fileOf(page).getByRole('img', { name: 'Added' })).toBeVisible();
  await expect(treeOf(page)).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(fileOf(page)).toBeFocused();
});

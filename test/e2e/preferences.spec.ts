import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { recordingEditor } from '../support/editor-program.ts';
import { repoWith } from '../support/repo.ts';
import { fileOf, goToFile } from './editor.ts';
import { expect, homeWith, test } from './fixtures.ts';
import { runCommand, startReview, toastsOf } from './pages.ts';

const twoFiles = () =>
  repoWith({ base: { 'a.txt': '1\n2\n3\n' }, tip: { 'a.txt': '1\n2\nthree\n', 'b.txt': 'b\n' } });
const settingsOf = (page: Page) => page.getByRole('dialog', { name: 'Settings' });
const storedIn = (home: string) => JSON.parse(readFileSync(join(home, 'settings.json'), 'utf8'));

test('a key is recorded, moved from another command, used and reset', async ({ page, serve }) => {
  const home = homeWith({ keybindings: { 'from.later': ['F9'] } });
  await serve({ path: twoFiles().root, env: { ASSAY_HOME: home } });
  await startReview(page, { mode: 'Read-only' });
  await goToFile(page, 'a.txt');
  await page.keyboard.press('Shift+?');
  await page.getByRole('button', { name: 'Change keys…' }).click();
  const rowFor = (name: string) => settingsOf(page).getByRole('listitem', { name, exact: true });
  const next = rowFor('Next file');
  async function record(key: string) {
    await next.getByRole('button', { name: 'Add a key' }).click();
    await page.keyboard.press(key);
  }

  await record('Enter');
  await expect(next.getByRole('alert')).toContainText('is needed to move around');
  await page.keyboard.press('Escape');
  await record('Alt+Shift+J');
  await record('n');
  await expect(next.getByRole('alert')).toContainText('already runs “Next finding”');
  await next.getByRole('button', { name: 'Use it here instead' }).click();
  await next.getByRole('button', { name: 'Remove J', exact: true }).click();
  await expect
    .poll(() => storedIn(home).keybindings)
    .toEqual({ 'from.later': ['F9'], 'file.next': ['n', 'Alt+Shift+j'], 'finding.next': ['F8'] });

  await page.keyboard.press('Escape');
  await expect(settingsOf(page)).toBeHidden();
  await page.keyboard.press('n');
  await expect(fileOf(page)).toHaveAccessibleName('b.txt');

  await runCommand(page, 'Change the keyboard shortcuts…');
  await rowFor('Next finding').getByRole('button', { name: 'Reset' }).click();
  await expect(next).toContainText('is also set for “Next finding”');
  await settingsOf(page).getByRole('textbox', { name: 'Filter commands' }).fill('n');
  await expect(settingsOf(page).getByRole('listitem')).toHaveCount(2);
  await settingsOf(page).getByRole('button', { name: 'Reset all' }).click();
  await expect.poll(() => storedIn(home).keybindings).toEqual({ 'from.later': ['F9'] });
});

test('an editor is chosen on first use, and opens at the code being read', async ({ page, serve }) => {
  const [repo, editor] = [twoFiles(), recordingEditor()];
  await serve({ path: repo.root });
  await startReview(page, { mode: 'Read-only' });
  await page.keyboard.press('j');
  await expect(fileOf(page)).toContainText('three');
  await page.keyboard.press('ControlOrMeta+e');
  await page.getByRole('option', { name: 'Another editor…' }).click();
  const field = settingsOf(page).getByLabel('Editor');
  await field.fill('code {path}');
  await field.press('Enter');
  await expect(settingsOf(page).getByRole('alert')).toContainText('has {path}');
  await field.fill(`${editor.program} {file}:{line}`);
  await field.press('Enter');
  await expect(settingsOf(page).getByRole('alert')).toBeHidden();
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'More for this file' }).click();
  await page.getByRole('menuitem', { name: 'Open in your editor' }).click();
  await expect.poll(editor.lastArguments).toEqual([`${repo.path('a.txt')}:3`]);

  repo.git('checkout', '--quiet', 'main');
  await goToFile(page, 'b.txt:1');
  await page.keyboard.press('ControlOrMeta+e');
  await expect(toastsOf(page)).toContainText('Opened a read-only copy of b.txt');
  await expect.poll(() => editor.lastArguments()[0]).toMatch(/copies.*b\.txt:1$/);
});

test('a certificate file that is missing, or holds none, is not saved', async ({ page, serve }) => {
  const home = homeWith({});
  await serve({ env: { ASSAY_HOME: home } });
  await page.getByRole('button', { name: 'Settings' }).click();
  await settingsOf(page).getByRole('tab', { name: 'Network' }).click();
  for (const [name, fault] of [
    ['ca.pem', 'does not exist'],
    ['settings.json', 'holds no PEM certificate'],
  ]) {
    await settingsOf(page).getByLabel('Certificates').fill(join(home, name));
    await page.keyboard.press('Enter');
    await expect(settingsOf(page).getByRole('alert')).toHaveText(`${join(home, name)} ${fault}.`);
  }
  expect(storedIn(home)).toEqual({});
});

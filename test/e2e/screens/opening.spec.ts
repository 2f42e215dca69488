import { basename } from 'node:path';
import { runCli } from '../../support/cli.ts';
import { repoWith, TestRepo } from '../../support/repo.ts';
import { rivalShops } from '../../support/rival-branches.ts';
import { tempDir } from '../../support/temp.ts';
import { chooseBranches, modeQuestionOf, openPicker, openRepo, runCommand, startReview } from '../pages.ts';
import { interceptSocket } from '../socket.ts';
import { dialogOf, expect, optionsOf, test } from './tour.ts';

test('the welcome screen and the picker', async ({ page, serve, demo, see, seeAndClose }) => {
  await serve();
  const path = page.getByRole('combobox', { name: 'Repository path' });
  await see('welcome', path);
  await path.fill(tempDir('plain'));
  await path.press('Enter');
  await see('welcome-error', page.getByRole('alert'));

  await openRepo(page, demo.repo);
  await see('no-change', page.getByRole('heading', { name: 'No change open' }));
  await page.keyboard.press('ControlOrMeta+k');
  await seeAndClose('palette', optionsOf(page, 'Command palette'));
  await page.keyboard.press('Shift+?');
  await seeAndClose('shortcuts', dialogOf(page, 'Keyboard shortcuts'));
  await page.keyboard.press('ControlOrMeta+o');
  await seeAndClose('open-repository', dialogOf(page, 'Open repository'));

  const picker = await openPicker(page);
  await see('picker', picker.getByRole('region', { name: 'Changed files' }));
  new TestRepo(demo.repo).write({ 'notes.txt': 'Mine\n' });
  await picker.getByRole('button', { name: 'Start review' }).click();
  await see('picker-question', modeQuestionOf(page));
  await modeQuestionOf(page).getByRole('button', { name: 'Check out the change' }).click();
  await see('picker-dirty-tree', picker.getByRole('alert'));
  await picker.getByRole('button', { name: /^Since divergence from/ }).click();
  await seeAndClose('picker-base', optionsOf(page, 'Base branch'));
  await picker.getByRole('radio', { name: 'Starting with a commit' }).check();
  await picker.getByRole('button', { name: 'Search commits' }).click();
  await seeAndClose('picker-commits', optionsOf(page, 'Search commits'));
  await picker.getByLabel('First commit').fill('nonesuch');
  await seeAndClose('picker-error', picker.getByText('no branch or commit named'));

  await runCommand(page, 'Close repository');
  await see('welcome-recent', page.getByRole('region', { name: 'Recent repositories' }));
});

test('the dialog that opens a repository offers the recent ones', async ({ page, serve, see }) => {
  const [first, second] = ['1', '2'].map((text) =>
    repoWith({ base: { 'a.txt': '0' }, tip: { 'a.txt': text } }),
  );
  await serve({ path: first.root });
  await runCommand(page, 'Close repository');
  await openRepo(page, second.root);
  await page.keyboard.press('ControlOrMeta+o');
  const options = optionsOf(page, 'Open repository');
  await expect(options).toHaveText([new RegExp(basename(first.root))]);
  expect((await dialogOf(page, 'Open repository').boundingBox()).height).toBeLessThan(200);
  await see('open-repository-recent', options);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page).toHaveTitle(`${basename(first.root)} – Assay`);
});

test('every column of the shortcut sheet starts with a heading', async ({ page, serve }) => {
  await serve();
  await page.getByRole('button', { name: 'Keyboard shortcuts' }).click();
  const sheet = dialogOf(page, 'Keyboard shortcuts');
  await expect(sheet).toBeVisible();
  for (const [width, columns] of [
    [1440, 3],
    [1024, 2],
  ]) {
    await page.setViewportSize({ width, height: 700 });
    const tops = await sheet
      .locator('h3, dt')
      .evaluateAll((all) =>
        [...Map.groupBy(all, (one) => one.getBoundingClientRect().x).values()].map(([top]) => top.tagName),
      );
    expect(tops).toEqual(Array(columns).fill('H3'));
  }
});

test('the settings', async ({ page, serve, model, see, seeAndClose }) => {
  await serve({ env: model.env });
  await page.getByRole('button', { name: 'Settings' }).click();
  const dialog = dialogOf(page, 'Settings');
  await see('settings-provider', dialog.getByRole('button', { name: 'Test connection' }));
  await dialog.getByRole('button', { name: 'Browse models…' }).click();
  await seeAndClose('settings-models', optionsOf(page, 'Find a model'));

  // Whatever is listed above the providers, so that a new page is not missed.
  const pages = await dialog.locator('[role=tab]:has(~ .group)').allInnerTexts();
  for (const name of pages) {
    await dialog.getByRole('tab', { name, exact: true }).click();
    await see(
      `settings-${name.toLowerCase().replace(' ', '-')}`,
      dialog.getByRole('tabpanel', { name }).locator('input, textarea, button').filter({ visible: true }),
    );
  }
  await dialog.getByRole('tab', { name: 'Keyboard' }).click();
  await dialog.getByRole('button', { name: 'Add a key' }).nth(1).click();
  await page.keyboard.press('v');
  await see('settings-keyboard-conflict', dialog.getByRole('alert'));
});

test('loading, failure and recovery', async ({ page, serve, see }) => {
  const repo = repoWith({ base: { 'tax.txt': '20\n' }, tip: { 'tax.txt': '2\n' } });
  await runCli(['enter', '-C', repo.root]);
  const socket = await interceptSocket(page);
  await serve({ path: repo.root });
  await see('recovery', dialogOf(page, 'Resume your review?'));
  await page.getByRole('button', { name: 'Not now' }).click();
  await runCommand(page, 'Close repository');
  await see('welcome-leftover', page.getByRole('button', { name: 'Resume or exit…' }));
  await page.getByRole('button', { name: 'Resume or exit…' }).click();
  await dialogOf(page).getByRole('button', { name: 'Exit review' }).click();

  socket.hold(/change\/diff|overview\/|review\/|symbols\//);
  await startReview(page, { branch: 'feat', mode: 'Read-only' });
  await see('overview-loading', page.getByRole('main').getByRole('progressbar'));
  await page.keyboard.press('j');
  await see('diff-loading', page.getByRole('main').getByRole('progressbar'));
  socket.hold(/change\/reopen/);
  await page.reload();
  await see('reopening', page.getByText('Opening the repository…'));
  socket.release();
  await page.getByRole('navigation', { name: 'Files' }).waitFor();
  await socket.drop();
  await see('disconnected', page.getByText('Assay is not answering.'));
});

test('two branches compared', async ({ page, serve, see }) => {
  await serve({ path: rivalShops().root });
  const dialog = await chooseBranches(page, { A: 'left', B: 'right' });
  await see('compare-dialog', dialog.getByText('would conflict in 1 file'));
  await page.keyboard.press('ControlOrMeta+Enter');
  await see('compare', page.getByRole('list', { name: 'Would break once merged' }));
  await page.keyboard.press('n');
  await see('compare-file', page.getByRole('region', { name: 'Branch B' }).locator('.syntax-keyword'));
});

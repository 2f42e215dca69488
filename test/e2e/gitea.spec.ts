import type { Page } from '@playwright/test';
import { startGitea, type Gitea } from '../support/gitea/index.ts';
import { claim, findings, playing } from '../support/reviewers.ts';
import { expectAccessible } from './accessibility.ts';
import { test as base, expect, shopRepo } from './chat-page.ts';
import { homeWith } from './fixtures.ts';
import {
  bannerOf,
  openFile,
  openPicker,
  runFullReview,
  saveComment,
  showPanel,
  startReview,
} from './pages.ts';

const test = base.extend<object, { gitea: Gitea }>({
  gitea: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      await using gitea = await startGitea();
      await use(gitea);
    },
    { scope: 'worker' },
  ],
});

async function openPreview(page: Page) {
  await page.getByRole('button', { name: 'Post to Gitea…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Post a review to #1' });
  await expect(dialog.getByRole('region', { name: 'Comments' })).toBeVisible();
  return dialog;
}

async function commentOnTax(page: Page, text: string) {
  await openFile(page, 'src/tax.ts');
  await page.getByRole('tabpanel', { name: 'src/tax.ts' }).getByText('const rate = 2;').click();
  await page.keyboard.press('c');
  await saveComment(page, text);
}

test('a pull request on a real Gitea is opened, commented on, force-pushed, posted to again and merged', async ({
  page,
  serve,
  model,
  gitea,
}) => {
  test.slow();
  const origin = shopRepo();
  const forge = await gitea.openPull(origin, { title: 'Lower the tax rate' });
  model.respond(playing({ correctness: findings(claim('src/cart.ts', 'items.length + 222')) }));
  await serve({
    path: forge.checkout().root,
    env: { ...model.env, ASSAY_HOME: homeWith({ autoMerge: true }) },
  });

  const picker = await openPicker(page);
  const callsBefore = gitea.calls.length;
  await picker.getByRole('radio', { name: 'Pull requests' }).check();
  const question = picker.getByRole('note').filter({ hasText: `What kind of server is ${gitea.url}?` });
  await expect(question.getByRole('button')).toHaveText(['GitHub', 'GitLab', 'Gitea']);
  expect(gitea.calls).toHaveLength(callsBefore);
  await question.getByRole('button', { name: 'Gitea' }).click();
  await picker.getByRole('button', { name: 'Token settings' }).click();
  const settings = page.getByRole('dialog', { name: 'Settings' });
  await settings.getByLabel(new URL(gitea.url).host).fill(gitea.tokens.maintainer);
  await settings.getByRole('button', { name: 'Save token' }).click();
  await expect(settings.getByRole('button', { name: 'Remove token' })).toBeVisible();
  await settings.getByRole('button', { name: 'Close' }).click();
  await picker.getByRole('option', { name: /Lower the tax rate/ }).click();
  await picker.getByRole('button', { name: 'Start review' }).click();
  await expect(bannerOf(page)).toContainText('#1');

  await commentOnTax(page, 'Please link to the ruling.');
  await runFullReview(page);
  const dialog = await openPreview(page);
  await dialog.getByRole('button', { name: 'Post', exact: true }).click();
  await expect(dialog.getByRole('link', { name: 'Open on Gitea' })).toBeVisible();
  await dialog.getByRole('button', { name: 'Done' }).click();
  const posted = await forge.read();
  expect(posted.status).toBe('failure');
  expect(posted.lineComments).toContainEqual(
    expect.objectContaining({ path: 'src/tax.ts', line: 2, body: expect.stringContaining('the ruling') }),
  );

  origin.write({
    'src/tax.ts': `// By the ruling of January.\n${origin.read('src/tax.ts')}`,
    'src/cart.ts': origin.read('src/cart.ts').replace(' + 222', ''),
  });
  origin.git('commit', '--quiet', '--all', '--amend', '--no-edit');
  await forge.push();
  await showPanel(page, 'Pull request');
  await page.getByRole('button', { name: 'Refresh the pull request' }).click();
  await page.getByRole('button', { name: 'Load the new commits' }).click();
  await openFile(page, 'src/tax.ts');
  await expect(page.getByRole('tabpanel', { name: 'src/tax.ts' })).toContainText('ruling of January');

  model.respond(playing({}));
  await runFullReview(page);
  await openPreview(page);
  await expect(dialog).toContainText('No new comments');
  await dialog.getByRole('radio', { name: 'Approve' }).check();
  await dialog.getByRole('button', { name: 'Post and merge' }).click();
  await expect(dialog).toContainText('Merged as');
  const merged = await forge.read();
  expect(merged).toMatchObject({ state: 'merged', status: 'success', approvedBy: ['maintainer'] });
  expect(merged.lineComments).toHaveLength(posted.lineComments.length);
  expect(merged.lineComments.find(({ path }) => path === 'src/cart.ts').body).toMatch(/^\*\*Fixed/);
});

test('a local branch posts to its pull request, and a posted comment shows once', async ({
  page,
  serve,
  gitea,
}) => {
  test.slow();
  const origin = shopRepo();
  const forge = await gitea.openPull(origin);
  const clone = forge.checkout();
  clone.git('fetch', '--quiet', origin.root, 'feat:feat');
  clone.git('checkout', '--quiet', 'feat');
  await serve({ path: clone.root, env: forge.envOf('maintainer') });
  await startReview(page, { mode: 'Read-only' });
  await commentOnTax(page, 'Please link to the ruling.');
  const dialog = await openPreview(page);
  await dialog.getByRole('button', { name: 'Post', exact: true }).click();
  await dialog.getByRole('button', { name: 'Done' }).click();
  const file = page.getByRole('tabpanel', { name: 'src/tax.ts' });
  const thread = file.getByRole('article', { name: /^Thread/ });
  await expect(thread).toContainText('No replies on Gitea');

  await forge.reply('contributor', 0, 'It is in the description.');
  await page.reload();
  await openFile(page, 'src/tax.ts');
  await expect(thread).toContainText('It is in the description.');
  await expect(file.getByText('Please link to the ruling.')).toHaveCount(1);
  await expect(thread.getByRole('link', { name: 'Resolve on Gitea' })).toBeVisible();
  await expectAccessible(page);

  origin.commit('Go on elsewhere', { 'more.txt': 'more\n' });
  await forge.push();
  await page.getByRole('button', { name: 'Post to Gitea…' }).click();
  await expect(dialog.getByRole('alert')).toContainText('at different commits');
  await dialog.getByRole('button', { name: 'Open the pull request' }).click();
  await expect(bannerOf(page)).toContainText('#1');
  await openFile(page, 'src/tax.ts');
  await expect(thread).toContainText('1 reply on Gitea');
});

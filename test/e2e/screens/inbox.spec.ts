import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { Range } from '#contract/range.ts';
import { App, connectInProcess } from '../../../src-main/api/index.ts';
import { startGitHub } from '../../support/github/index.ts';
import { repoWith, TestRepo } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';
import { bannerOf, openPicker, rowOf, runCommand, startReview, toastsOf } from '../pages.ts';
import { expect, test } from './tour.ts';

const inboxOf = (page: Page) => page.getByRole('region', { name: 'Inbox' });

function project(name: string) {
  const root = join(tempDir('projects'), name);
  mkdirSync(root);
  return repoWith({ base: { 'tax.txt': '20\n' }, tip: { 'tax.txt': '2\n', 'rates.txt': 'low\n' } }, root);
}

/** One item of each kind, as earlier sittings left them. */
async function fillInbox(home: string, hosted: TestRepo) {
  const app = new App({ ...process.env, ASSAY_HOME: home });
  const client = connectInProcess({ app, platform: { kind: 'terminal' } });
  const [shop, billing, website, gone] = ['shop', 'billing', 'website', 'old-tools'].map(project);
  for (const { root } of [gone, hosted, website, billing, shop]) await client.repo.open({ path: root });
  async function view({ root: repo }: TestRepo, range: Range = {}) {
    const { change } = (
      await Array.fromAsync(await client.change.start({ repo, range, mode: 'readOnly' }))
    ).at(-1);
    await client.progress.mark({ changeId: change.id, targets: [{ path: 'tax.txt' }], viewed: true });
  }

  await view(shop);
  const place = { path: 'tax.txt', side: 'tip', line: 1, endLine: 1 } as const;
  const comment = { id: crypto.randomUUID(), body: 'Why 2?', place };
  await client.triage.saveComment({ target: { repo: shop.root, range: {} }, comment });
  shop.git('checkout', '--quiet', '-b', 'discount-codes', 'main');
  shop.commit('Add codes', { 'tax.txt': '19\n' });
  await view(shop);
  shop.commit('Check codes', { 'codes.txt': 'yes\n' });
  website.write({ 'draft.txt': 'Soon\n' });
  billing.write({ 'refunds.txt': 'yes\n' });
  const message = 'Refunds now go back to the original card. Please check the rounding.';
  await client.agentLoop.request({
    repo: billing.root,
    range: { uncommitted: true },
    agent: 'Coder',
    message,
  });
  await client.agentLoop.take({ repo: billing.root, branch: 'feat' });
  renameSync(gone.root, `${gone.root}-moved`);
  await app.close();
}

test('the inbox opens each kind of item, hides one and forgets a repository', async ({
  page,
  serve,
  see,
}) => {
  await using github = await startGitHub(project('origin'));
  const pull = github.site.openPull({ title: 'Lower the tax on books', requestedReviewers: ['maintainer'] });
  github.site.checkRuns.push({ head_sha: github.site.headOf(pull), name: 'test', conclusion: 'failure' });
  const home = tempDir('home');
  await fillInbox(home, github.checkout());
  await serve({ env: { ...github.env, GITHUB_TOKEN: 'maintainer-token', ASSAY_HOME: home } });
  const inbox = inboxOf(page);
  await expect(inbox.getByRole('list')).toHaveCount(5);
  await expect(inbox).toHaveAttribute('aria-busy', 'false');
  await see('inbox', inbox);

  const itemIn = (section: string) => inbox.getByRole('list', { name: section }).getByRole('button').first();
  await expect(itemIn('Under way')).toContainText(/1 of 2 viewed\s+1 open comment/);
  await inbox.getByRole('button', { name: 'Hide discount-codes' }).click();
  await expect(inbox).not.toContainText('discount-codes');
  await toastsOf(page).getByRole('button', { name: 'Undo' }).click();
  await page.getByRole('button', { name: 'Remove old-tools from the list' }).click();
  await expect(page.getByText('moved or deleted')).toBeHidden();

  for (const [section, file] of [
    ['Agents waiting for you', 'refunds.txt'],
    ['Pull requests waiting for you', 'rates.txt'],
    ['Changed since you looked', 'codes.txt'],
    ['Uncommitted work', 'draft.txt'],
  ]) {
    await itemIn(section).click();
    await expect(bannerOf(page)).toBeVisible();
    await expect(rowOf(page, file)).toBeVisible();
    await runCommand(page, 'Close repository');
  }
});

test('a stack, and news from the disk', async ({ page, serve, see, seeAndClose }) => {
  const repo = project('shop');
  for (const branch of ['refunds', 'receipts']) {
    repo.git('checkout', '--quiet', '-b', branch);
    repo.commit(`Add ${branch}`, { [`${branch}.txt`]: 'yes\n' });
  }
  repo.git('checkout', '--quiet', 'refunds');
  await serve({ path: repo.root });
  await seeAndClose('picker-stacked', (await openPicker(page)).getByText('Stacked on feat.'));
  await startReview(page, { mode: 'Read-only' });
  repo.write({ 'refunds.txt': 'no\n', 'notes.txt': 'why\n' });
  await see('news-from-disk', page.getByRole('button', { name: 'Include them' }));
  await page.getByRole('button', { name: /^Stack/ }).click();
  await see('stack-menu', page.getByRole('menuitem', { name: 'receipts' }));
});

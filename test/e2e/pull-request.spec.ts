import type { Page } from '@playwright/test';
import { Refusal, startGitHub, type GitHubServer } from '../support/github/index.ts';
import { cite, claim, findings, playing, roleOf } from '../support/reviewers.ts';
import { expectAccessible } from './accessibility.ts';
import { test as base, expect, shopRepo } from './chat-page.ts';
import { homeWith } from './fixtures.ts';
import {
  bannerOf,
  openFile,
  openPicker,
  rewriteComment,
  runCommand,
  runFullReview,
  saveComment,
} from './pages.ts';

const test = base.extend<{ github: GitHubServer }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  github: async ({}, use) => {
    await using github = await startGitHub(shopRepo());
    github.site.openPull({ title: 'Lower the tax rate', body: '<!-- Say why -->\nThe rate **must** be 2%.' });
    await use(github);
  },
});

const asMaintainer = (github: GitHubServer) => ({ ...github.env, GITHUB_TOKEN: 'maintainer-token' });
const panelOf = (page: Page) => page.getByRole('tabpanel', { name: 'Pull request' });

async function showPulls(page: Page) {
  const picker = await openPicker(page);
  await picker.getByRole('radio', { name: 'Pull requests' }).check();
  return picker;
}

async function openPull(page: Page) {
  const picker = await showPulls(page);
  await picker.getByRole('option', { name: /Lower the tax rate/ }).click();
  await picker.getByRole('button', { name: 'Start review' }).click();
  await expect(page.getByRole('button', { name: 'Post to GitHub…' })).toBeVisible();
}

async function openPreview(page: Page) {
  await page.getByRole('button', { name: 'Post to GitHub…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Post a review to #1' });
  await expect(dialog.getByRole('region', { name: 'Comments' })).toBeVisible();
  return dialog;
}

test('a token is asked for, then a pull request is found in the list, by number or by URL', async ({
  page,
  serve,
  github,
}) => {
  const { site } = github;
  site.openPull({ title: 'Abandoned work', state: 'closed' });
  site.openPull({ title: 'From a stranger', fork: 'stranger', author: 'stranger', isDraft: true });
  const clone = github.checkout();
  await serve({ path: clone.root, env: { ...github.env, GITHUB_TOKEN: undefined } });
  const picker = await openPicker(page);
  expect(github.calls).toEqual([]);

  await picker.getByRole('radio', { name: 'Pull requests' }).check();
  await expect(picker.getByRole('alert')).toContainText('needs a token');
  await picker.getByRole('button', { name: 'Token settings' }).click();
  const settings = page.getByRole('dialog', { name: 'Settings' });
  await settings.getByLabel(new URL(site.url).host).fill('maintainer-token');
  await settings.getByRole('button', { name: 'Save token' }).click();
  await expect(settings.getByRole('button', { name: 'Remove token' })).toBeVisible();
  await expect(settings.getByRole('checkbox', { name: /^Merge a pull request/ })).not.toBeChecked();
  await expectAccessible(page);
  await settings.getByRole('button', { name: 'Close' }).click();
  await expect(picker.getByRole('option')).toHaveCount(2);

  const search = picker.getByRole('combobox', { name: 'Pull request' });
  const enter = (text: string) => search.fill(text).then(() => search.press('Enter'));
  await enter('99');
  await expect(picker.getByRole('alert')).toContainText('did not find');
  await expect(picker.getByRole('button', { name: 'Start review' })).toBeDisabled();
  await enter('#2');
  await expect(picker.getByRole('heading', { name: 'Abandoned work' })).toBeVisible();
  await enter(`${site.urlOf(3)}/files`);
  await expect(picker.getByText('stranger:feat')).toBeVisible();
  await expect(picker.getByRole('region', { name: 'Changed files' })).toContainText('2 files');
  await expect(picker.getByRole('radio', { name: 'Leave my files alone' })).toBeChecked();
  await search.fill('');
  await expectAccessible(page);

  await picker.getByRole('button', { name: 'Start review' }).click();
  await expect(bannerOf(page)).toContainText('Reviewing #3');
  expect(clone.git('branch', '--format=%(HEAD)%(refname:short)')).toBe('*main');
  await page.getByTitle('Choose a change').click();
  await picker.getByRole('radio', { name: 'Branches' }).check();
  await expect(picker.getByRole('radio', { name: 'Leave my files alone' })).not.toBeChecked();
});

test('threads show in the diff, take a reply and are resolved, and a failed reply is kept', async ({
  page,
  serve,
  github,
}) => {
  const { site } = github;
  const outdated = site.addThread(1, {
    author: 'maintainer',
    path: 'src/cart.ts',
    line: 2,
    body: 'Why 222?',
  });
  site.repo.commit('Count plainly', {
    'src/cart.ts': 'export function sizeOf(items: string[]) {\n  return items.length;\n}\n',
  });
  const body = 'Is `2` right? ![x](http://127.0.0.1:1/x.png) <script>alert(1)</script>';
  const thread = site.addThread(1, { author: 'maintainer', path: 'src/tax.ts', line: 2, body });
  site.addReply(thread, 'contributor', 'Yes, since January.');
  await serve({ path: github.checkout().root, env: asMaintainer(github) });
  await openPull(page);

  await runCommand(page, 'Show the pull request');
  const panel = panelOf(page);
  await expect(panel).toContainText('The rate must be 2%.');
  await expect(panel).not.toContainText('Say why');
  await expect(page.getByRole('tab', { name: 'Pull request' })).toContainText('2');
  await page.keyboard.press('g');
  const card = page.getByRole('tabpanel', { name: 'src/tax.ts' }).getByRole('article', { name: /^Thread/ });
  await expect(card).toContainText('Yes, since January.');
  await expect(card.locator('img, script')).toHaveCount(0);

  await card.getByRole('button', { name: 'Reply…' }).click();
  await page.keyboard.type('Good, thank you.');
  github.onNext(/replies$/, { before: () => Promise.reject(new Refusal(422, 'The conversation is locked')) });
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(card.getByRole('alert')).toContainText('locked');
  await expectAccessible(page);
  await page.reload();
  await openFile(page, 'src/tax.ts');
  await expect(card.getByRole('textbox', { name: 'Reply' })).toHaveValue('Good, thank you.');
  await card.getByRole('button', { name: 'Post reply' }).click();
  await expect(card.getByRole('listitem')).toHaveCount(3);
  await expect(card.getByRole('button', { name: 'Reply…' })).toBeFocused();
  expect(site.lineComments.at(-1)).toMatchObject({ replyTo: thread.id, body: 'Good, thank you.' });

  await card.getByRole('button', { name: 'Resolve', exact: true }).click();
  await expect(card.getByRole('button', { name: /Resolved/ })).toHaveAttribute('aria-expanded', 'false');
  await panel.getByRole('button', { name: /Outdated/ }).click();
  await panel.getByRole('button', { name: 'Resolve', exact: true }).click();
  await expect(panel).toContainText('Every thread is resolved.');
  expect([thread.isResolved, outdated.isResolved]).toEqual([true, true]);
});

test('the preview posts what was kept, as edited, and a lost connection makes no duplicate', async ({
  page,
  serve,
  github,
  model,
}) => {
  const { site } = github;
  const claims = [
    claim('src/tax.ts', 'const rate = 2;', { replacement: 'const rate = 20;' }),
    claim('src/cart.ts', 'items.length + 222'),
  ];
  model.respond(playing({ correctness: findings(...claims) }));
  await serve({ path: github.checkout().root, env: { ...asMaintainer(github), ...model.env } });
  await openPull(page);
  await runFullReview(page);
  expect(model.requests.find((request) => roleOf(request) === 'requirements').text).toContain('be 2%');

  const dialog = await openPreview(page);
  await expect(dialog).toContainText('3 of 3 comments');
  await dialog.getByRole('button', { name: 'Drop all' }).click();
  await dialog.getByRole('checkbox', { name: 'Post the comment at src/tax.ts:2' }).check();
  await dialog.getByRole('button', { name: 'Edit', exact: true }).click();
  const field = dialog.getByRole('textbox', { name: 'Comment at src/tax.ts:2' });
  await field.fill('');
  await expect(dialog.getByRole('button', { name: 'Post', exact: true })).toBeDisabled();
  await field.fill('The rate lost a zero.');
  await dialog.getByRole('textbox', { name: 'Message' }).fill('One thing to fix.');
  await dialog.getByText('Adds the summary').click();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  expect(github.writes()).toEqual([]);

  await openPreview(page);
  await expect(dialog).toContainText('1 of 3 comments');
  await dialog.getByRole('radio', { name: 'Request changes' }).check();
  github.onNext(/^POST .*\/reviews$/, { after: () => 'drop' });
  await dialog.getByRole('button', { name: 'Post', exact: true }).click();
  await expect(dialog.getByRole('alert')).toContainText('connection');
  await dialog.getByRole('button', { name: 'Retry' }).click();
  await expect(dialog).toContainText('Changes requested');
  await expectAccessible(page);
  expect(site.reviews).toMatchObject([
    { state: 'CHANGES_REQUESTED', body: expect.stringContaining('One thing to fix.') },
  ]);
  expect(site.lineComments).toMatchObject([
    { path: 'src/tax.ts', line: 2, body: expect.stringContaining('The rate lost a zero.') },
  ]);
  expect(site.notes).toMatchObject([{ body: expect.not.stringContaining('length + 222') }]);

  await dialog.getByRole('button', { name: 'Done' }).click();
  await openFile(page, 'src/tax.ts');
  await expect(page.getByRole('article', { name: /^Thread/ })).toContainText('The rate lost a zero.');
  await page.getByRole('button', { name: 'Comment on this file' }).click();
  await page.getByRole('textbox', { name: 'Comment', exact: true }).fill('This file needs a test.');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('textbox', { name: 'Comment', exact: true })).toBeHidden();
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Post to the pull request…' }).click();
  await expect(dialog).toContainText('1 of 3 comments');
  await expect(dialog.getByRole('listitem', { name: 'Your comment at src/tax.ts' })).toContainText(
    'needs a test',
  );
  await expect(dialog).toContainText('Leaves out 1 repeat');
});

test('an approval is refused once the head has moved, and auto-merge says so on its button', async ({
  page,
  serve,
  github,
  model,
}) => {
  const { site } = github;
  const met = {
    text: 'The rate must be 2%.',
    document: 'pull request #1',
    status: 'met',
    explanation: 'It is 2.',
    code: [cite('src/tax.ts', 'const rate = 2;')],
    tests: [],
  };
  model.respond(playing({ requirements: { json: { requirements: [met] } } }));
  const ASSAY_HOME = homeWith({ autoMerge: true });
  await serve({ path: github.checkout().root, env: { ...asMaintainer(github), ...model.env, ASSAY_HOME } });
  await openPull(page);
  const dialog = await openPreview(page);
  await expect(dialog).toContainText('There is nothing to post yet.');
  await dialog.getByRole('button', { name: 'Add the static checks' }).click();
  await expect(dialog).toContainText(/Does not merge\..*static checks only/);

  await dialog.getByRole('radio', { name: 'Approve' }).check();
  site.repo.commit('Slip something in', { 'src/extra.ts': 'export const extra = 1;\n' });
  await dialog.getByRole('button', { name: 'Post', exact: true }).click();
  await dialog.getByRole('button', { name: 'Load the new commits' }).click();
  await expect(bannerOf(page)).toContainText('3 files');
  expect(github.writes()).toEqual([]);

  await expect(page.getByRole('button', { name: 'Post to GitHub…' })).toBeVisible();
  await runFullReview(page);
  await openPreview(page);
  await expect(dialog.getByRole('radio', { name: 'Comment' })).toBeChecked();
  await dialog.getByRole('radio', { name: 'Approve' }).check();
  await dialog.getByRole('button', { name: 'Post and merge' }).click();
  await expect(dialog).toContainText('Merged as');
  expect([site.pull(1).state, site.reviews.map(({ state }) => state)]).toEqual(['merged', ['APPROVED']]);
});

test('newer text beats an edit in the preview, an edit follows its posted comment, and no review is claimed twice', async ({
  page,
  serve,
  github,
}) => {
  const { site } = github;
  await serve({ path: github.checkout().root, env: asMaintainer(github) });
  await openPull(page);
  await openFile(page, 'src/tax.ts');
  await page.keyboard.press('c');
  await saveComment(page, 'First words.');

  const dialog = await openPreview(page);
  await dialog.getByRole('button', { name: 'Edit', exact: true }).click();
  await dialog.getByRole('textbox', { name: /^Comment at/ }).fill('Edited in the preview.');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await rewriteComment(page, 'Newer words.');
  await openPreview(page);
  await expect(dialog.getByRole('listitem', { name: /^Your comment/ })).toContainText('Newer words.');
  await expect(dialog.getByRole('button', { name: 'Use my earlier edit' })).toBeVisible();
  const post = async (message: string, title: string) => {
    await dialog.getByRole('textbox', { name: 'Message' }).fill(message);
    await dialog.getByRole('button', { name: 'Post', exact: true }).click();
    await expect(dialog).toContainText(title);
    await dialog.getByRole('button', { name: 'Done' }).click();
  };
  await post('Nearly there.', 'Review posted');

  await openPreview(page);
  await post('Nearly there.', 'This review was posted before');

  await rewriteComment(page, 'Last words.');
  await openPreview(page);
  await expect(dialog).toContainText('Updates the posted comment');
  await post('', '1 comment updated');
  // A comment on a whole file goes in the review's text.
  expect(site.reviews.map(({ body }) => body)).toEqual([
    expect.stringContaining('Newer words.'),
    expect.stringMatching(/^In place of[^]*Last words\./),
  ]);
});

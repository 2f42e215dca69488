import { startGitHub } from '../../support/github/index.ts';
import { shopRepo } from '../chat-page.ts';
import { fileOf } from '../editor.ts';
import { openPicker, rewriteComment, runCommand } from '../pages.ts';
import { dialogOf, expect, test } from './tour.ts';

test('a pull request', async ({ page, serve, see }) => {
  await using github = await startGitHub(shopRepo());
  const { site } = github;
  site.openPull({ title: 'Lower the tax rate', body: 'The rate **must** be 2% from January.' });
  const thread = site.addThread(1, {
    author: 'maintainer',
    path: 'src/tax.ts',
    line: 2,
    body: 'Is `2` right?',
  });
  site.addReply(thread, 'contributor', 'Yes, since January.');
  await serve({ path: github.checkout().root, env: { ...github.env, GITHUB_TOKEN: 'maintainer-token' } });

  const picker = await openPicker(page);
  await picker.getByRole('radio', { name: 'Pull requests' }).check();
  await picker.getByRole('option', { name: /Lower the tax rate/ }).click();
  await see('pull-picker', picker.getByRole('region', { name: 'Changed files' }));
  await picker.getByRole('button', { name: 'Start review' }).click();
  await expect(picker).toBeHidden();

  await runCommand(page, 'Show the pull request');
  await expect(page.getByRole('tabpanel', { name: 'Pull request' })).toContainText('right?');
  await page.keyboard.press('g');
  await see('pull-thread', fileOf(page).getByRole('article', { name: /^Thread/ }));
  await page.keyboard.press('c');
  await page.keyboard.type('Please link to the ruling.');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('textbox', { name: 'Comment', exact: true })).toBeHidden();

  await runCommand(page, 'Send to agent');
  const sending = dialogOf(page, 'Send to agent');
  await sending.getByRole('button', { name: 'Send 1 comment' }).click();
  await expect(sending).toBeHidden();

  await page.getByRole('button', { name: 'Post to GitHub…' }).click();
  const dialog = dialogOf(page, 'Post a review');
  await see('pull-post-private', dialog.getByText('Sent to your agent'));
  await expect(dialog.getByRole('button', { name: /^Post/ })).toBeDisabled();
  await dialog.getByRole('checkbox', { name: /^Post the comment/ }).check();
  await see('pull-post', dialog.getByRole('region', { name: 'Comments' }));
  await dialog.getByRole('button', { name: /^Post/ }).click();
  await see('pull-posted', page.getByRole('dialog').getByRole('link'));
  await page.getByRole('button', { name: 'Done' }).click();
  await see('pull-own-thread', fileOf(page).getByText('No replies on GitHub'));

  await rewriteComment(page, 'Please link to the tax ruling.');
  await page.getByRole('button', { name: 'Post to GitHub…' }).click();
  await dialog.getByRole('button', { name: 'Edit', exact: true }).click();
  await page.keyboard.type(' Thanks.');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await rewriteComment(page, 'Please link to January’s ruling.');
  await page.getByRole('button', { name: 'Post to GitHub…' }).click();
  await see('pull-post-edit', dialog.getByText('Updates the posted comment'));
});

test('an unknown server', async ({ page, serve, see }) => {
  const repo = shopRepo();
  repo.git('remote', 'add', 'origin', 'git@git.example.invalid:acme/shop.git');
  await serve({ path: repo.root });
  const picker = await openPicker(page);
  await picker.getByRole('radio', { name: 'Pull requests' }).check();
  await see('pull-host-question', picker.getByRole('button', { name: 'Gitea' }));
  await page.keyboard.press('Escape');
  await runCommand(page, 'GitHub, GitLab and Gitea settings');
  const settings = dialogOf(page, 'Settings');
  await see('settings-forges', settings.getByLabel('codeberg.org'));
});

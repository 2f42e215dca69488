import { startGitLab } from '../../support/gitlab/index.ts';
import { shopRepo } from '../chat-page.ts';
import { fileOf } from '../editor.ts';
import { openPicker, runCommand, saveComment } from '../pages.ts';
import { expect, test } from './tour.ts';

test('a merge request, in GitLab’s own words', async ({ page, serve, see }) => {
  await using gitlab = await startGitLab(shopRepo());
  const { site } = gitlab;
  const body = 'The rate **must** be 2% from January.';
  const pull = site.openPull({ title: 'Lower the tax rate', body, reviewers: { maintainer: 'unreviewed' } });
  site.addPipeline({ jobs: [{ name: 'test', status: 'success' }] });
  const thread = site.addThread(1, {
    author: 'contributor',
    path: 'src/tax.ts',
    line: 2,
    body: 'Is `2` right?',
  });
  await serve({ path: gitlab.checkout().root, env: { ...gitlab.env, GITLAB_TOKEN: 'maintainer-token' } });
  const expectOwnWords = () =>
    expect(page.locator('body')).not.toContainText(/pull request|GitHub|#1\b|pull\/1/i);

  const picker = await openPicker(page);
  await picker.getByRole('radio', { name: 'Merge requests' }).check();
  await picker.getByRole('option', { name: /!1/ }).click();
  await see('gitlab-picker', picker.getByRole('region', { name: 'Changed files' }));
  await expectOwnWords();
  await picker.getByRole('button', { name: 'Start review' }).click();
  await expect(picker).toBeHidden();

  await runCommand(page, 'Show the merge request');
  await expect(page.getByRole('tabpanel', { name: 'Merge request' })).toContainText('right?');
  await page.keyboard.press('g');
  await see('gitlab-thread', fileOf(page).getByRole('article', { name: /^Thread/ }));
  await page.keyboard.press('c');
  await saveComment(page, 'Please link to the ruling.');

  await page.getByRole('button', { name: 'Post to GitLab…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Post a review to !1' });
  await dialog.getByRole('radio', { name: 'Approve' }).check();
  await see('gitlab-post', dialog.getByRole('region', { name: 'Comments' }));
  await dialog.getByRole('button', { name: 'Post', exact: true }).click();
  await expect(dialog.getByRole('link', { name: 'Open on GitLab' })).toBeVisible();
  await expectOwnWords();
  expect(pull.approvers).toEqual(['maintainer']);
  expect(site.threadsOf(1)).toMatchObject([[thread], [{ body: expect.stringContaining('the ruling') }]]);
});

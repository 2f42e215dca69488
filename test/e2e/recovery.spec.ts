import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../support/cli.ts';
import { fingerprint } from '../support/fingerprint.ts';
import { script } from '../support/odd-repos.ts';
import { repoWith, TestRepo } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';
import { expect, test } from './fixtures.ts';
import {
  bannerOf,
  exitReview,
  openFile,
  openPicker,
  openRepo,
  runCommand,
  startReview,
  toastsOf,
} from './pages.ts';

const shop = () => repoWith({ base: { 'tax.txt': '20\n' }, tip: { 'tax.txt': '2\n' } });

/** A git that runs `action` before it checks anything out. */
const gitThatFirst = (action: string) =>
  script(`case " $* " in *" checkout "*) ${action};; esac`, 'exec git "$@"');

test('cancelling a start during its checkout puts everything back', async ({ page, serve }) => {
  const repo = shop();
  repo.git('checkout', '--quiet', 'main');
  const before = fingerprint(repo);
  const gate = join(tempDir(), 'gate');
  writeFileSync(gate, '');
  await serve({
    path: repo.root,
    env: { ASSAY_GIT: gitThatFirst(`while [ -e '${gate}' ]; do sleep 0.1; done`) },
  });
  const picker = await openPicker(page);
  await picker.getByRole('option').getByText('feat', { exact: true }).click();
  await picker.getByRole('radio', { name: 'Check out the change' }).check();
  await picker.getByRole('button', { name: 'Start review' }).click();
  await expect(picker.locator('[aria-current=step]')).toHaveText('Check out feat');

  await picker.getByRole('button', { name: 'Cancel' }).click();
  await expect(picker).toContainText('Cancelling');
  rmSync(gate);
  await expect(picker.getByRole('region', { name: 'Changed files' })).toBeVisible();
  await expect(bannerOf(page)).toBeHidden();
  expect(fingerprint(repo)).toEqual(before);
});

test('an interrupted entry is found on opening, and exits once git’s lock is gone', async ({
  page,
  serve,
}) => {
  const repo = shop();
  repo.git('checkout', '--quiet', 'main');
  const before = fingerprint(repo);
  const env = { ASSAY_GIT: gitThatFirst('touch .git/index.lock; kill -KILL 0') };
  await runCli(['enter', '--branch', 'feat'], { cwd: repo.root, detached: true, env });

  await serve({ path: repo.root });
  const dialog = page.getByRole('dialog', { name: 'Restore the repository?' });
  await expect(dialog).toContainText('The review of feat was interrupted.');
  await dialog.getByRole('button', { name: 'Exit review' }).click();
  await expect(dialog.getByRole('alert')).toContainText(repo.path('.git/index.lock'));
  rmSync(repo.path('.git/index.lock'));
  await dialog.getByRole('button', { name: 'Exit review' }).click();
  await expect(toastsOf(page)).toContainText('Back on main.');
  expect(fingerprint(repo)).toEqual(before);
});

test('a second launch reads beside the first, which does not change the usual mode', async ({
  page,
  serve,
}) => {
  const repo = new TestRepo(join(tempDir(), 'my shop %20 #1 & 50%'));
  renameSync(shop().root, repo.root);
  const first = await serve({ path: repo.root });
  await startReview(page, { mode: 'Review mode' });

  await serve({ path: repo.root });
  await expect(page.getByText('Another Assay process is reviewing feat here.')).toBeVisible();
  await startReview(page);
  await expect(bannerOf(page)).toContainText('Checkout untouched');
  await page.reload();
  await openFile(page, 'tax.txt');
  await expect(page.getByRole('tabpanel', { name: 'tax.txt' })).toContainText('20');
  await exitReview(page);

  await first.stop();
  await page.reload();
  await expect((await openPicker(page)).getByRole('radio', { name: 'Check out the change' })).toBeChecked();
});

test('a repository whose folder was moved can be left, and opened in its new place', async ({
  page,
  serve,
}) => {
  const repo = repoWith({ base: { 'a.txt': 'one\n' }, tip: { 'a.txt': 'two\n' } });
  const [first, second, third] = [repo.root, join(tempDir(), 'second'), join(tempDir(), 'third')];
  await serve({ path: first });
  await startReview(page, { mode: 'Review mode' });
  renameSync(first, second);
  await exitReview(page);
  await expect(toastsOf(page)).toContainText('open it in its new place, and exit the review there');

  await openRepo(page, second);
  await page.getByRole('dialog').getByRole('button', { name: 'Resume' }).click();
  await expect(bannerOf(page)).toBeVisible();
  renameSync(second, third);
  await runCommand(page, 'Open repository');
  await page.getByRole('combobox', { name: 'Repository path' }).fill(third);
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').getByRole('button', { name: 'Resume' }).click();
  await expect(page).toHaveTitle('third – Assay');
  await expect(bannerOf(page)).toBeVisible();

  renameSync(third, first);
  await runCommand(page, 'Close repository');
  await expect(page).toHaveTitle('Assay');
});

test('the inbox lists a change that was left checked out, until it is put back', async ({ page, serve }) => {
  const repo = shop();
  repo.git('checkout', '--quiet', 'main');
  await runCli(['enter', '--branch', 'feat'], { cwd: repo.root });
  await serve({ path: repo.root });
  await page.getByRole('button', { name: 'Not now' }).click();
  await runCommand(page, 'Close repository');
  const inbox = page.getByRole('region', { name: 'Inbox' });
  await expect(inbox).toContainText('has a change checked out');
  await expect(inbox).toHaveAttribute('aria-busy', 'false');
  await expect(inbox).not.toContainText('Nothing is waiting');

  await runCli(['exit'], { cwd: repo.root });
  await inbox.getByRole('button', { name: 'Refresh' }).click();
  await expect(inbox).toContainText('Nothing is waiting');
  await expect(inbox).not.toContainText('has a change checked out');
});

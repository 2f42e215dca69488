import '../support/isolate.ts';
import { execSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { runCli } from '../support/cli.ts';
import { launchDesktop } from '../support/electron/launch.ts';
import { dropFolder } from '../support/electron/renderer.ts';
import { fingerprint } from '../support/fingerprint.ts';
import { ON_WINDOWS } from '../support/platform.ts';
import { repoWith } from '../support/repo.ts';
import { playing } from '../support/reviewers.ts';
import { tempDir } from '../support/temp.ts';
import { startAnthropic } from '../support/vendors/index.ts';
import { bannerOf, rowOf, runCommand, runFullReview, startFullReview, startReview } from './pages.ts';

// The built main and preload bundles run against a stand-in `electron` whose windows are Chromium pages.

type Desktop = Awaited<ReturnType<typeof launchDesktop>>;

const test = base.extend<{ launch: (...args: string[]) => Promise<Desktop> }>({
  launch: async ({ context }, use) => {
    const launched: Desktop[] = [];
    // With TERM set, the app does not ask a login shell for the developer's own environment.
    Object.assign(process.env, { ASSAY_HOME: tempDir('home'), TERM: 'dumb' });
    await use(async (...args) => {
      launched.push(await launchDesktop(context, args));
      return launched[launched.length - 1];
    });
    for (const desktop of launched) await desktop.app.quit().then(() => desktop.exited);
    for (const name of Object.keys(process.env))
      if (/^(ASSAY_HOME|ANTHROPIC_)/.test(name)) Reflect.deleteProperty(process.env, name);
  },
});

const sampleRepo = (file = 'a.ts') =>
  repoWith({ base: { [file]: 'one\n', 'src/b.ts': '' }, tip: { [file]: 'two\n' } });

async function windowsOf(desktop: Desktop, count: number) {
  desktop.becomeReady();
  await expect.poll(() => desktop.BrowserWindow.getAllWindows().length).toBe(count);
  return desktop.BrowserWindow.getAllWindows();
}

test('a dropped subfolder opens its repository, and closing the window restores it', async ({ launch }) => {
  const repo = sampleRepo();
  const before = fingerprint(repo);
  const desktop = await launch();
  const [window] = await windowsOf(desktop, 1);
  expect(window.options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  });
  const page = await window.page;
  await expect(page.getByRole('button', { name: /demo/ })).toBeVisible();

  await dropFolder(page, repo.path('src'));
  await startReview(page, { mode: 'Review mode' });
  expect(window.title).toBe(`${basename(repo.root)} – Assay`);
  expect(repo.git('diff', '--cached', '--name-only')).toBe('a.ts');

  await desktop.app.quit();
  await desktop.exited;
  expect(fingerprint(repo)).toEqual(before);
});

test('a window stays on Assay’s page, and only web links leave it', async ({ launch }) => {
  const desktop = await launch();
  const [window] = await windowsOf(desktop, 1);
  const urls = ['https://example.invalid/', 'file:///tmp/a.sh', 'smb://example.invalid/a'];
  const prevented: string[] = [];
  for (const url of urls) {
    window.webContents.emit('will-navigate', { url, preventDefault: () => prevented.push(url) });
    expect(window.onWindowOpen({ url })).toEqual({ action: 'deny' });
  }
  expect(prevented).toEqual(urls);
  expect(desktop.user.openedLinks).toEqual([urls[0]]);
});

test('a right click offers what fits the place, and an archive is a plain file', async ({ launch }) => {
  const desktop = await launch();
  const [window] = await windowsOf(desktop, 1);
  await expect((await window.page).getByRole('button', { name: /demo/ })).toBeVisible();
  const rightClick = (params: object) => {
    desktop.user.contextMenu = [];
    const editFlags = { canCut: false, canCopy: true, canPaste: true };
    const nothing = {
      isEditable: false,
      selectionText: '',
      linkURL: '',
      dictionarySuggestions: [],
      editFlags,
    };
    window.webContents.emit('context-menu', {}, { ...nothing, ...params });
    return desktop.user.contextMenu.map(({ role, label }) => role ?? label ?? '-');
  };
  expect(rightClick({})).toEqual([]);
  expect(rightClick({ isEditable: true, dictionarySuggestions: ['rate'] })).toEqual([
    'rate',
    '-',
    'cut',
    'copy',
    'paste',
    'selectAll',
  ]);
  expect(rightClick({ selectionText: 'docs', linkURL: 'https://example.invalid/' })).toEqual([
    'copy',
    '-',
    'Copy link',
  ]);
  desktop.user.contextMenu.at(-1).click();
  expect([desktop.user.clipboard, process.noAsar]).toEqual(['https://example.invalid/', true]);
});

test('a folder dropped on the Dock before the app is ready takes the first window', async ({ launch }) => {
  const desktop = await launch();
  desktop.app.emit('open-file', { preventDefault() {} }, sampleRepo('docked.ts').root);
  const [window] = await windowsOf(desktop, 1);
  await expect(rowOf(await window.page, 'docked.ts')).toBeVisible();
  expect(desktop.BrowserWindow.getAllWindows()).toHaveLength(1);
});

test('a second launch hands its folder over and quits, and each repository has one window', async ({
  launch,
}) => {
  const [one, two] = [sampleRepo('one.ts'), sampleRepo('two.ts')];
  const first = await launch(one.root);
  await windowsOf(first, 1);

  const second = await launch(two.root);
  await second.exited;
  const [windowOne, windowTwo] = await windowsOf(first, 2);
  await expect(rowOf(await windowTwo.page, 'two.ts')).toBeVisible();
  expect(second.BrowserWindow.getAllWindows()).toEqual([]);

  await launch(one.path('src'));
  await expect.poll(() => first.BrowserWindow.getFocusedWindow()?.id).toBe(windowOne.id);
  expect(first.BrowserWindow.getAllWindows()).toHaveLength(2);
});

for (const choice of ['Resume', 'Exit review']) {
  test(`a review that no process owns is offered at the start: ${choice}`, async ({ launch }) => {
    const repo = sampleRepo();
    const before = fingerprint(repo);
    expect((await runCli(['enter', '-C', repo.root])).exitCode).toBe(0);

    const [window] = await windowsOf(await launch(repo.root), 1);
    const page = await window.page;
    const prompt = page.getByRole('dialog', { name: 'Resume your review?' });
    await prompt.getByRole('button', { name: choice }).click();
    await expect(prompt).toBeHidden();

    if (choice === 'Resume') await expect(bannerOf(page)).toContainText('feat');
    else expect(fingerprint(repo)).toEqual(before);
  });
}

test('the File menu opens the folder chosen in the native dialog', async ({ launch }) => {
  const desktop = await launch();
  const [window] = await windowsOf(desktop, 1);
  const page = await window.page;
  await expect(page.getByRole('button', { name: /demo/ })).toBeVisible();

  desktop.user.folderToChoose = sampleRepo('chosen.ts').root;
  const items = desktop.user.menu.flatMap((menu) => menu.submenu ?? []);
  items.find(({ id }) => id === 'repo.open').click();
  await expect(rowOf(page, 'chosen.ts')).toBeVisible();
});

test('edits made during a review are reported when its window closes', async ({ launch }) => {
  const repo = sampleRepo();
  const desktop = await launch(repo.root);
  const [window] = await windowsOf(desktop, 1);
  await startReview(await window.page, { mode: 'Review mode' });
  repo.write({ 'a.ts': 'edited\n' });

  await desktop.app.quit();
  await desktop.exited;
  const saved = repo.git('branch', '--list', '--format=%(refname:short)', 'review-edits/*');
  expect(repo.git('show', `${saved}:a.ts`)).toBe('edited');
  expect(desktop.user.messages).toEqual([expect.stringContaining(saved)]);
});

test("the window's size is remembered", async ({ launch }) => {
  const first = await launch();
  const [window] = await windowsOf(first, 1);
  await expect((await window.page).getByRole('button', { name: /demo/ })).toBeVisible();
  window.setSize(1111, 777);
  await first.app.quit();
  await first.exited;

  const [next] = await windowsOf(await launch(), 1);
  expect(next.options).toMatchObject({ width: 1111, height: 777 });
  await expect((await next.page).getByRole('button', { name: /demo/ })).toBeVisible();
});

test('a review that ends in the background notifies, and a click opens the findings', async ({ launch }) => {
  const repo = repoWith({
    base: { 'a.txt': 'a\n' },
    tip: { 'a.txt': '<<<<<<< x\na\n=======\nb\n>>>>>>> y\n' },
  });
  await using model = await startAnthropic();
  model.respond(playing());
  Object.assign(process.env, model.env);
  const desktop = await launch(repo.root);
  const [window] = await windowsOf(desktop, 1);
  const page = await window.page;
  await startReview(page, { mode: 'Read-only' });
  await runFullReview(page);
  expect(desktop.notifications.size).toBe(0);

  window.blur();
  await runFullReview(page);
  await expect.poll(() => desktop.notifications.size).toBe(1);
  const [notification] = desktop.notifications;
  expect(notification.options).toEqual({
    title: `Review of feat in ${basename(repo.root)}: fail`,
    body: expect.stringContaining('Fix 1 critical'),
  });
  expect(window.isFlashing).toBe(true);

  const findings = page.getByRole('tabpanel', { name: /^Findings/ });
  await expect(findings).toBeHidden();
  notification.emit('click');
  await expect(findings).toContainText('a.txt');
  expect([window.isFocused(), window.isFlashing]).toEqual([true, false]);
});

test('the File menu installs the command, which runs, and removes it again', async ({ launch }) => {
  const desktop = await launch();
  await windowsOf(desktop, 1);
  const home = tempDir('user');
  const folder = join(home, ...(ON_WINDOWS ? ['Microsoft', 'WindowsApps'] : ['.local', 'bin']));
  mkdirSync(folder, { recursive: true });
  const usersOwn = { HOME: home, USERPROFILE: home, LOCALAPPDATA: home, PATH: folder };
  const choose = (id: string) => {
    const before = { ...process.env };
    Object.assign(process.env, usersOwn);
    try {
      desktop.user.menu
        .flatMap((menu) => menu.submenu ?? [])
        .find((item) => item.id === id)
        .click();
    } finally {
      for (const name of Object.keys(usersOwn)) Reflect.deleteProperty(process.env, name);
      Object.assign(process.env, before);
    }
    return desktop.user.messages.at(-1);
  };

  expect(choose('shellCommand.install')).toBe('The “assay” command is installed.');
  expect(String(execSync('assay --help', { env: { ...process.env, PATH: folder } }))).toContain(
    'Usage: assay',
  );
  expect(choose('shellCommand.remove')).toBe('The “assay” command is removed.');
  expect(readdirSync(folder)).toEqual([]);
});

test('given a command, the app runs it and ends with its exit code, showing no window', async ({
  launch,
}) => {
  const repo = sampleRepo();
  const file = join(tempDir(), 'review.json');
  repo.commit('Leave a conflict', {
    'c.ts': `${'<'.repeat(7)} a\n1\n${'='.repeat(7)}\n2\n${'>'.repeat(7)} b\n`,
  });
  const desktop = await launch('review', '--no-model', '-C', repo.root, '--output', `json=${file}`);
  expect(await desktop.exited).toBe(1);
  expect(JSON.parse(readFileSync(file, 'utf8')).verdict).toBe('fail');
  expect(desktop.BrowserWindow.getAllWindows()).toEqual([]);
});

test('the menus show the user’s keys, and a launch with no folder returns to the last', async ({
  launch,
}) => {
  const keyOf = ({ user }: Desktop, command: string) =>
    user.menu.flatMap((menu) => menu.submenu ?? []).find(({ id }) => id === command).accelerator;
  const first = await launch(sampleRepo('kept.ts').root);
  const page = await (await windowsOf(first, 1))[0].page;
  await startReview(page, { mode: 'Read-only' });
  await runCommand(page, 'Change the keyboard shortcuts…');
  const row = page.getByRole('listitem', { name: 'Next file' });
  await row.getByRole('button', { name: 'Add a key' }).click();
  await page.keyboard.press('ControlOrMeta+Shift+ArrowDown');
  await expect.poll(() => keyOf(first, 'file.next')).toBe('CmdOrCtrl+Shift+Down');
  await first.app.quit();
  await first.exited;

  const second = await launch();
  const reopened = await (await windowsOf(second, 1))[0].page;
  await expect(bannerOf(reopened)).toContainText('feat');
  await expect(rowOf(reopened, 'kept.ts')).toBeVisible();
  expect(keyOf(second, 'file.next')).toBe('CmdOrCtrl+Shift+Down');
});

test('closing a window asks first while a full review runs in it', async ({ launch }) => {
  await using model = await startAnthropic();
  const asked = Promise.withResolvers();
  model.respond(() => (asked.resolve(undefined), new Promise(() => undefined)));
  Object.assign(process.env, model.env);
  const desktop = await launch(sampleRepo().root);
  const [window] = await windowsOf(desktop, 1);
  const page = await window.page;
  await startReview(page, { mode: 'Read-only' });
  await startFullReview(page);
  await asked.promise;

  await window.close();
  expect(desktop.user.messages).toEqual(['Stop the AI review?']);
  expect(window.isDestroyed()).toBe(false);
  desktop.user.buttonToPress = 'Stop and close';
  await window.close();
  expect(window.isDestroyed()).toBe(true);
});

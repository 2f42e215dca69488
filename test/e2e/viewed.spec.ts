import type { Page } from '@playwright/test';
import { amend, moveTrunk, text } from '../support/viewed.ts';
import { repoWith } from '../support/repo.ts';
import { expectAccessible } from './accessibility.ts';
import { expect, test } from './chat-page.ts';
import { fileOf, lineOf, revealedOf, WIDE } from './editor.ts';
import { bannerOf, exitReview, openFile, rowOf, runCommand, startReview, toastsOf } from './pages.ts';

const EDITS = { 10: 'first', 30: 'second', 50: 'third' };
const branch = () =>
  repoWith({
    base: { 'a.txt': text('a'), 'b.txt': text('b'), 'trunk.txt': text('trunk') },
    tip: { 'a.txt': text('a', EDITS), 'b.txt': text('b', { 5: 'other' }), 'c.bin': Buffer.of(0, 1) },
  });

const tallyOf = (page: Page) => page.getByTitle('Next unviewed');
const partOf = (page: Page) => page.getByRole('region', { name: 'Part of the change' });
const viewedLinesOf = (page: Page) => fileOf(page).locator('.cm-line.diff-added[data-viewed]');

test('a change is viewed hunk by hunk from the keyboard, and the marks outlive the server', async ({
  page,
  serve,
}) => {
  const { root } = branch();
  const served = await serve({ path: root });
  await startReview(page, { mode: 'Read-only' });
  await expect(tallyOf(page)).toHaveText('0 of 3 viewed');

  await page.keyboard.press('.');
  await expect(revealedOf(page)).toHaveText('a 10');
  await page.keyboard.press('m');
  await expect(revealedOf(page)).toHaveText('a 30');
  await page.keyboard.press('.');
  await expect(revealedOf(page)).toHaveText('a 50');
  await page.keyboard.press('m');
  await expect(revealedOf(page)).toHaveText('b 5');
  await expect(rowOf(page, 'a.txt')).toHaveAccessibleName('a.txt, +3 −3, modified, partly viewed');
  await page.keyboard.press('v');
  await expect(fileOf(page).getByRole('button', { name: /^Viewed/ })).toHaveAttribute('aria-pressed', 'true');
  await page.keyboard.press('.');
  await expect(fileOf(page)).toHaveAccessibleName('c.bin');
  await page.keyboard.press('m');

  // Round the end of the list, to the hunk that was passed over.
  await expect(revealedOf(page)).toHaveText('a 30');
  await expect(viewedLinesOf(page)).toHaveText(['first', 'third']);
  await page.keyboard.press('m');
  await expect(toastsOf(page)).toContainText('Everything is viewed.');
  await page.keyboard.press('Shift+V');
  await expect(tallyOf(page)).toHaveText('2 of 3 viewed');

  await exitReview(page);
  await served.stop();
  await serve({ path: root });
  await startReview(page);
  await openFile(page, 'a.txt');
  await expect(viewedLinesOf(page)).toHaveText(['first', 'third']);
  await expect(tallyOf(page)).toHaveText('2 of 3 viewed');
});

test('the mouse marks hunks and files, viewed files can be hidden, and clearing is undone', async ({
  page,
  serve,
}) => {
  await page.setViewportSize(WIDE);
  await serve({ path: branch().root });
  await startReview(page, { mode: 'Read-only' });
  await openFile(page, 'a.txt');
  await fileOf(page).getByTitle('Mark this hunk as viewed').nth(1).click();
  await expect(viewedLinesOf(page)).toHaveText(['second']);
  await rowOf(page, 'b.txt').getByTitle('Mark as viewed').click();
  await page.getByRole('button', { name: 'Hide or show the viewed files' }).click();
  await expect(rowOf(page, 'b.txt')).toBeHidden();

  await runCommand(page, 'Mark all files as unviewed');
  await expect(rowOf(page, 'b.txt')).toBeVisible();
  await expect(viewedLinesOf(page)).toHaveCount(0);
  await toastsOf(page).getByRole('button', { name: 'Undo' }).click();
  await expect(viewedLinesOf(page)).toHaveText(['second']);
  await expect(tallyOf(page)).toHaveText('1 of 3 viewed');
});

test('the key marks the hunk on screen, not one that the cursor was left in', async ({ page, serve }) => {
  const lines = (word: string) =>
    Array.from({ length: 400 }, (_, at) => `${at % 10 ? 'same' : word} ${at}\n`).join('');
  await serve({
    path: repoWith({ base: { 'long.txt': lines('old') }, tip: { 'long.txt': lines('new') } }).root,
  });
  await startReview(page, { mode: 'Read-only' });
  await tallyOf(page).click();
  await expect(revealedOf(page)).toHaveText('old 0');
  await fileOf(page).hover();
  await page.mouse.wheel(0, 100_000);
  await expect(lineOf(page, 'tip', 391)).toBeInViewport();
  await page.keyboard.press('Shift+V');
  await expect(fileOf(page).locator('.cm-line[data-viewed]').last()).toBeInViewport();
  await expect(fileOf(page).getByRole('button', { name: /^Viewed/ })).toContainText('1/40');
});

test('one key gets through files of every kind', async ({ page, serve }) => {
  const repo = repoWith({
    base: { '1-emptied': 'text\n', '2-deleted': 'gone\n', '3-old-name': text('moved') },
    tip: {
      '1-emptied': '',
      '2-deleted': null,
      '3-old-name': null,
      '3-renamed': text('moved'),
      '4-blank-line': '\n',
      '5-unfinished': 'no ending',
    },
  });
  await serve({ path: repo.root });
  await startReview(page, { mode: 'Read-only' });
  await tallyOf(page).click();
  for (const [done, path] of [
    '1-emptied',
    '2-deleted',
    '3-renamed',
    '4-blank-line',
    '5-unfinished',
  ].entries()) {
    await expect(fileOf(page)).toHaveAccessibleName(path);
    await expect(fileOf(page).locator('.cm-line').first()).toBeVisible();
    await page.keyboard.press('m');
    await expect(tallyOf(page)).toHaveText(`${done + 1} of 5 viewed`);
  }
});

test('a rebased branch is offered, and only the amended hunk is left to read', async ({ page, serve }) => {
  const repo = branch();
  await serve({ path: repo.root });
  await startReview(page, { mode: 'Read-only' });
  for (const path of ['a.txt', 'b.txt', 'c.bin'])
    await rowOf(page, path).getByTitle('Mark as viewed').click();
  await openFile(page, 'a.txt');

  const theirs = { 1: 'one\ntwo\nthree' };
  moveTrunk(repo, { 'a.txt': text('a', theirs), 'trunk.txt': 'rewritten\n' });
  repo.git('rebase', '--quiet', 'main');
  amend(repo, { 'a.txt': text('a', { ...theirs, ...EDITS, 30: 'amended' }) });
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(page.getByRole('note')).toContainText('feat was rewritten, with 1 new commit.');
  await expect(tallyOf(page)).toHaveText('3 of 3 viewed');
  await expectAccessible(page);

  await page.keyboard.press('Shift+U');
  await expect(rowOf(page, 'a.txt')).toHaveAccessibleName('a.txt, +3 −3, modified, changed since viewed');
  await expect(tallyOf(page)).toHaveText('2 of 3 viewed');
  await expect(viewedLinesOf(page)).toHaveText(['first', 'third']);

  await page.keyboard.press('l');
  await expect(partOf(page)).toContainText("Without the trunk's changes");
  await expect(fileOf(page).locator('.cm-line:is(.diff-added, .diff-removed)')).toHaveText([
    'second',
    'amended',
  ]);
  await expect(tallyOf(page)).toHaveText('0 of 1 viewed');
  await expectAccessible(page);
  await page.keyboard.press('v');
  await page.keyboard.press('Shift+A');
  await expect(tallyOf(page)).toHaveText('3 of 3 viewed');
});

test('commits are read one by one or as a range, and a part survives a reload and is exited', async ({
  page,
  serve,
}) => {
  const repo = branch();
  repo.commit('Reword the second\n\nIt was unclear.', { 'a.txt': text('a', { ...EDITS, 30: 'reworded' }) });
  repo.commit('Add notes', { 'notes.txt': 'notes\n' });
  await serve({ path: repo.root });
  await startReview(page, { mode: 'Review mode' });

  await page.keyboard.press('Shift+>');
  await expect(partOf(page)).toContainText('Commit 1 of 3');
  await page.keyboard.press('Shift+>');
  await expect(partOf(page)).toContainText('Reword the second');
  await expect(fileOf(page).locator('.cm-line:is(.diff-added, .diff-removed)')).toHaveText([
    'second',
    'reworded',
  ]);
  await partOf(page).getByRole('button', { name: 'More' }).click();
  await expect(partOf(page)).toContainText('It was unclear.');

  await bannerOf(page).getByRole('button', { name: '3 commits' }).click();
  await expect(page.getByRole('listbox', { name: 'Commits' })).toBeFocused();
  await page.keyboard.press('Shift+ArrowDown');
  await expect(page.getByRole('button', { name: 'Show 2 commits' })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(partOf(page)).toContainText('Commits 2–3 of 3');
  await expect(tallyOf(page)).toHaveText('0 of 2 viewed');

  await page.reload();
  await expect(bannerOf(page)).toBeVisible();
  // If the whole change came first, whatever was begun in it would be lost to the part.
  expect(await partOf(page).count()).toBe(1);
  await expect(partOf(page)).toContainText('Commits 2–3 of 3');
  await exitReview(page);
  expect(repo.git('branch', '--show-current')).toBe('feat');
});

test('the chat and a full review are pointed at what is unviewed', async ({ page, openChat }) => {
  const chat = await openChat({ repo: branch() });
  for (const path of ['b.txt', 'c.bin']) await rowOf(page, path).getByTitle('Mark as viewed').click();
  await openFile(page, 'a.txt');
  await fileOf(page).getByTitle('Mark this hunk as viewed').first().click();

  await runCommand(page, 'Ask the chat about what is unviewed');
  await expect(chat.input).toHaveValue(/In a\.txt, only lines 27-33, 47-53\./);
  await expect(rowOf(page, 'a.txt')).toHaveAttribute('aria-checked', 'true');
  await expect(rowOf(page, 'b.txt')).toHaveAttribute('aria-checked', 'false');

  await runCommand(page, 'Run an AI review of the unviewed files');
  await expect(page.getByRole('dialog', { name: 'Run an AI review' })).toContainText('1 file, 3 hunks');
});

test('undo takes back the last thing done, whatever it was, and names it', async ({ page, serve }) => {
  await serve({ path: branch().root });
  await startReview(page, { mode: 'Read-only' });
  const comment = page.getByRole('main').getByText('Needs a test');
  const writeComment = async () => {
    await openFile(page, 'b.txt');
    await expect(lineOf(page, 'tip', 5)).toHaveText('other');
    await page.keyboard.press('Shift+C');
    await page.getByRole('main').getByRole('textbox', { name: 'Comment' }).fill('Needs a test');
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(toastsOf(page)).toContainText('Comment saved');
  };
  const undo = async (expected: string) => {
    await page.keyboard.press('z');
    await expect(toastsOf(page)).toContainText(expected);
  };
  await writeComment();
  await openFile(page, 'a.txt');
  await page.keyboard.press('v');
  await expect(tallyOf(page)).toHaveText('1 of 3 viewed');
  await undo('Undone: Marked a.txt as viewed');
  await expect(tallyOf(page)).toHaveText('0 of 3 viewed');
  await openFile(page, 'b.txt');
  await expect(comment).toBeVisible();

  await page.reload();
  await expect(comment).toBeVisible();
  await undo('Undone: Comment saved at b.txt');
  await expect(comment).toBeHidden();
  await page.keyboard.press('Shift+Z');
  await expect(comment).toBeVisible();

  await page.keyboard.press('v');
  await expect(tallyOf(page)).toHaveText('1 of 3 viewed');
  await exitReview(page);
  await startReview(page, { mode: 'Read-only' });
  await expect(comment).toBeVisible();
  await undo('Nothing to undo');
  await expect(comment).toBeVisible();
});

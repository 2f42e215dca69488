import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { claim, findings, playing } from '../support/reviewers.ts';
import { repoWith } from '../support/repo.ts';
import { expectAccessible } from './accessibility.ts';
import { expect, test } from './chat-page.ts';
import { expectLevel, fileOf, goToFile, lineOf, topOf, WIDE } from './editor.ts';
import { runCommand, showPanel, startReview, toastsOf } from './pages.ts';
import { interceptSocket } from './socket.ts';

test.use({ viewport: WIDE, permissions: ['clipboard-read', 'clipboard-write'] });

const CONFLICT = `${'<'.repeat(7)} HEAD\nours\n${'='.repeat(7)}\ntheirs\n${'>'.repeat(7)} other\n`;
const price = (rate: string) =>
  `def total(items):\n    net = sum(items)\n    tax = net * ${rate}\n    return net + tax\n`;

const conflicts = () =>
  repoWith({
    base: { 'a.txt': 'a\n' },
    tip: { 'a.txt': `a\n${CONFLICT}`, 'b.txt': CONFLICT, 'c.txt': CONFLICT },
  });
const prices = () => repoWith({ base: { 'price.py': price('0.2') }, tip: { 'price.py': price('2') } });

const panelOf = (page: Page) => page.getByRole('tabpanel', { name: 'Findings' });
const rowsOf = (page: Page, name: string) =>
  panelOf(page).getByRole('tree', { name, exact: true }).getByRole('treeitem');
const commentsOf = (page: Page) => page.getByRole('tabpanel', { name: 'Comments' });
const commentRowsOf = (page: Page) => commentsOf(page).getByRole('treeitem');
const cardOf = (page: Page, name: string | RegExp) => page.getByRole('article', { name });
const fieldOf = (page: Page, name = 'Comment') => page.getByRole('textbox', { name, exact: true });

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

async function save(page: Page, text: string) {
  await expect(fieldOf(page)).toBeFocused();
  await page.keyboard.type(text);
  await press(page, 'ControlOrMeta+Enter');
  await expect(fieldOf(page)).toBeHidden();
}

test('findings are accepted, edited, dismissed and discussed from the keyboard, with undo', async ({
  page,
  serve,
}) => {
  await serve({ path: conflicts().root });
  await startReview(page, { mode: 'Read-only' });
  const open = rowsOf(page, 'Findings');
  await expect(open).toHaveCount(3);

  await press(page, 'n', 'y');
  await expect(cardOf(page, /^Critical/)).toContainText('Agreed');
  await press(page, 'z');
  await expect(cardOf(page, /^Critical/)).not.toContainText('Agreed');
  await press(page, 'Shift+Z');
  await expect(open.first()).toContainText('agreed');

  await press(page, 'n', 'Shift+D');
  await expect(fieldOf(page, 'Reason')).toBeFocused();
  await press(page, 'Enter');
  await expect(fileOf(page).getByRole('alert')).toContainText('A dismissal needs a reason');
  await page.keyboard.type('A test fixture');
  await expectAccessible(page);
  await press(page, 'Enter');
  await expect(open).toHaveText([/a.txt/, /c.txt/]);
  await expect(fileOf(page)).toHaveAccessibleName('c.txt');

  await press(page, 'Shift+E');
  await expect(fieldOf(page, 'Title')).toBeFocused();
  await press(page, 'ControlOrMeta+a');
  await page.keyboard.type('Finish the merge');
  await press(page, 'Tab', 'Tab', 'ArrowDown');
  await press(page, 'ControlOrMeta+Enter');
  await expect(cardOf(page, 'Warning: Finish the merge')).toContainText('Edited');

  await press(page, 'i');
  await expect(page.locator('textarea:focus')).toHaveValue(/warning.* at c.txt:1-5:\n\n> Finish the merge\n/);

  await page.reload();
  await runCommand(page, 'Show dismissed findings');
  await expect(rowsOf(page, 'Dismissed findings')).toHaveText([/b.txt:1.*A test fixture/]);
  await rowsOf(page, 'Dismissed findings').click();
  await cardOf(page, /^Dismissed/)
    .getByRole('button', { name: 'Reopen' })
    .click();
  await expect(panelOf(page)).toContainText('Nothing dismissed');
  await toastsOf(page).getByRole('button', { name: 'Undo' }).click();
  await expect(rowsOf(page, 'Dismissed findings')).toHaveCount(1);
});

test("dismissing a model's finding changes the verdict, and holds on a rerun", async ({
  page,
  serve,
  model,
}) => {
  model.respond(
    playing({ correctness: findings(claim('price.py', 'tax = net * 2', { title: 'Tax is 200%' })) }),
  );
  await serve({ path: prices().root, env: model.env });
  await startReview(page, { mode: 'Read-only' });
  const review = async () => {
    await press(page, 'Shift+R');
    const button = page.getByRole('dialog').getByRole('button', { name: 'Run', exact: true });
    await expect(button).toBeEnabled();
    await expect(button).not.toHaveAttribute('aria-busy');
    await button.click();
    await expect(page.getByRole('button', { name: 'Run AI review…' }).first()).toBeVisible();
  };
  const verdict = page.getByRole('tabpanel', { name: 'AI review' }).getByRole('region', { name: 'Verdict' });
  await review();
  await expect(verdict).toContainText('Conditional');

  await goToFile(page, 'price.py');
  const card = cardOf(page, 'Warning: Tax is 200%');
  await card.getByRole('button', { name: 'Dismiss' }).click();
  await card.getByRole('button', { name: 'Intended' }).click();
  await expect(verdict).toContainText('Pass');
  await review();
  await expect(verdict).toContainText('Pass');
  await expect(card).toBeHidden();
});

test('comments go on ranges, on either side and on files, and are exported', async ({ page, serve }) => {
  const repo = prices();
  await serve({ path: repo.root });
  await startReview(page, { mode: 'Read-only' });
  await goToFile(page, 'price.py:2');
  await expect(fileOf(page).locator('.cm-content:focus')).toBeVisible();

  await press(page, 'Shift+ArrowDown', 'Shift+End', 'c');
  // With no wait, since a letter that came before the focus would run as a command.
  await page.keyboard.type('why ');
  await save(page, '**two**?');
  const range = cardOf(page, 'Comment on lines 2 to 3');
  await expect(range).toContainText('why two?');
  expect(await topOf(range)).toBeGreaterThan(await topOf(lineOf(page, 'tip', 3)));
  await expectLevel(page, 4, 4);

  await lineOf(page, 'base', 3).hover();
  await fileOf(page).locator('.comment-button:visible').click();
  await save(page, 'This was right');
  await expect(cardOf(page, 'Comment on old line 3')).toBeVisible();
  await press(page, 'Shift+C');
  await save(page, 'Needs a test');
  await expect(fileOf(page).locator('.diff-mark .lucide-message-square')).toHaveCount(2);

  await press(page, 'Shift+N', 'Shift+E');
  await save(page, ' See the rate.');
  await expect(range).toContainText('why two? See the rate.');
  await press(page, 'Delete');
  await expect(range).toBeHidden();
  await press(page, 'z');
  await expect(range).toContainText('See the rate.');
  await showPanel(page, 'Comments');
  await lineOf(page, 'tip', 4).hover();
  await expectAccessible(page);

  const download = async (name: string) => {
    await press(page, 'Shift+X');
    const started = page.waitForEvent('download');
    await page.getByRole('menuitem', { name }).press('Enter');
    return (await started).path();
  };
  expect(readFileSync(await download('Markdown report'), 'utf8')).toMatch(/## Comments\n[^]*price.py:2-3/);
  repo.git('apply', await download('patch of inline comments'));
  expect(repo.git('diff')).toMatch(/\+ {4}# REVIEW\(.*old line 3\): This was right\n {5}tax = net \* 2/);
  await runCommand(page, 'Copy a prompt for a coding agent');
  await expect(toastsOf(page)).toContainText('Copied a prompt');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('> Needs a test');
});

test('a draft outlives Escape, a discard, a lost connection and a killed engine', async ({ page, serve }) => {
  const socket = await interceptSocket(page);
  const path = prices().root;
  const server = await serve({ path });
  await startReview(page, { mode: 'Read-only' });
  await goToFile(page, 'price.py:3');
  await expect(fileOf(page).locator('.cm-content:focus')).toBeVisible();
  await press(page, 'c', 'Escape');
  await expect(fieldOf(page)).toBeHidden();

  await press(page, 'c');
  await fieldOf(page).fill('Half a');
  await press(page, 'Escape');
  await expect(fieldOf(page)).not.toBeFocused();
  await fileOf(page).getByRole('button', { name: 'Discard' }).click();
  await expect(fieldOf(page)).toBeHidden();
  await toastsOf(page).getByRole('button', { name: 'Undo' }).click();
  await expect(fieldOf(page)).toBeFocused();

  await socket.drop();
  await page.keyboard.type(' thought');
  await expect(fileOf(page).getByRole('alert')).toContainText('Not saved yet');
  socket.restore();
  await expect(fileOf(page).getByRole('alert')).toBeHidden();

  await server.stop('SIGKILL');
  await serve({ path });
  await startReview(page, { mode: 'Read-only' });
  await showPanel(page, 'Comments');
  await commentRowsOf(page).click();
  await expect(cardOf(page, 'Draft on line 3').getByRole('textbox')).toHaveValue('Half a thought');
});

test('on later commits comments follow their code, and those whose code is gone are kept as outdated', async ({
  page,
  serve,
}) => {
  const repo = repoWith({
    base: { 'price.py': price('0.2') },
    tip: { 'price.py': `${price('2')}print("debug")\n`, 'scratch.py': 'import pdb\n' },
  });
  await serve({ path: repo.root });
  await startReview(page, { mode: 'Read-only' });
  for (const place of ['price.py:3', 'price.py:5', 'scratch.py:1']) {
    await goToFile(page, place);
    await expect(fileOf(page).locator('.cm-content:focus')).toBeVisible();
    await press(page, 'c');
    await save(page, `Was at ${place}`);
  }

  repo.commit('Tidy up', { 'price.py': `import math\n\n${price('2')}`, 'scratch.py': null });
  await startReview(page, { mode: 'Read-only' });
  await showPanel(page, 'Comments');
  const rows = commentRowsOf(page);
  await expect(rows).toHaveText([
    /price.py:3.*price.py:5/,
    /price.py:6.*code changed/,
    /scratch.py:1.*outdated/,
  ]);
  await rows.nth(1).click();
  await expect(fileOf(page).getByRole('region', { name: 'Changed since the comment' })).toContainText(
    'print("debug")',
  );
  await expect(cardOf(page, 'Comment on line 5')).toContainText('Was at price.py:3');

  await rows.nth(2).click();
  const orphan = commentsOf(page).getByRole('article');
  await expect(orphan).toContainText('import pdb');
  await orphan.getByRole('button', { name: 'Delete' }).click();
  await expect(rows).toHaveCount(2);
});

test('a comment on a long range opens in view, and keeps the focus as findings arrive', async ({
  page,
  serve,
}) => {
  const socket = await interceptSocket(page);
  const lines = Array.from({ length: 400 }, (_, index) => `line ${index}\n`);
  const tip = { 'a.txt': lines.toSpliced(290, 0, CONFLICT).join('') };
  await serve({ path: repoWith({ base: { README: 'a\n' }, tip }).root });
  socket.hold(/review\/static/);
  await startReview(page, { mode: 'Read-only' });
  await goToFile(page, 'a.txt:250');
  await expect(fileOf(page).locator('.cm-content:focus')).toBeVisible();
  await press(page, ...Array.from({ length: 50 }, () => 'Shift+ArrowDown'), 'c');
  await page.keyboard.type('Split ');
  await expect(fileOf(page).getByRole('button', { name: 'Discard' })).toBeInViewport();

  socket.release();
  await expect(cardOf(page, /^Critical/)).toBeAttached();
  await expect(fieldOf(page)).toBeInViewport();
  await save(page, 'this');
  await expect(cardOf(page, 'Comment on lines 250 to 299')).toContainText('Split this');
});

import type { Page } from '@playwright/test';
import { movedCode } from '../support/moved-code.ts';
import { repoWith, TestRepo, type Files } from '../support/repo.ts';
import { expectAccessible } from './accessibility.ts';
import { expectLevel, fileOf, goToFile, lineOf, revealedOf, topOf, WIDE } from './editor.ts';
import { expect, test } from './fixtures.ts';
import { runCommand, startReview } from './pages.ts';

test.use({ viewport: { ...WIDE, width: 1960 } });

const text = (...lines: string[]) => lines.map((line) => `${line}\n`).join('');
const filler = (name: string, size: number) =>
  Array.from({ length: size }, (_, n) => `const ${name}${n + 1} = ${n};`);

async function review(page: Page, serve: (options: { path: string }) => unknown, base: Files, tip: Files) {
  await serve({ path: repoWith({ base, tip }).root });
  await startReview(page, { mode: 'Read-only' });
}

test('moved code is quiet, what changed on the way is not, and each end leads to the other', async ({
  page,
  serve,
}) => {
  await review(page, serve, movedCode.base, movedCode.tip);
  await goToFile(page, 'payments.js');
  const file = fileOf(page);

  await expect(file.getByRole('button', { name: 'Moved from accounts.js:3 · 2 edits' })).toBeVisible();
  await expect(file.locator('.cm-line.diff-moved')).toHaveCount(6);
  await expect(lineOf(page, 'tip', 7)).not.toHaveClass(/diff-moved/);
  await expect(file.locator('.diff-word')).toHaveText(['2']);
  await expectAccessible(page);

  await file.getByRole('button', { name: '1 line dropped below' }).click();
  await expect(file).toHaveAccessibleName('accounts.js');
  await expect(revealedOf(page)).toHaveText('  requireFunds(account, balance);');
  await expect(file.getByRole('button', { name: 'Moved to payments.js:4 · 2 edits' })).toBeVisible();

  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Shift+M');
  await expect(file).toHaveAccessibleName('payments.js');
  await expect(revealedOf(page)).toHaveText('  const entry = ledger.append(account, amount);');
});

test('whitespace can be ignored, never silently, and the place is kept', async ({ page, serve }) => {
  // Each of these wraps only once it is indented.
  const body = Array.from({ length: 60 }, (_, n) => `call${n}(${'argument, '.repeat(6)});`);
  const indented = body.map((line) => ' '.repeat(16) + line);
  await review(
    page,
    serve,
    { 'a.js': text(...body, 'old();', ...filler('z', 60)), 'b.py': 'if a:\n  b()\nc()\n' },
    { 'a.js': text(...indented, 'fresh();', ...filler('z', 60)), 'b.py': 'if a:\n  b()\n  c()\n' },
  );
  await goToFile(page, 'a.js:61');
  const file = fileOf(page);
  await expect(revealedOf(page)).toBeInViewport();

  await page.keyboard.press('Shift+W');
  await expect(file.getByRole('note')).toContainText('Whitespace changes on 60 lines are hidden');
  await expect(file.getByRole('insertion')).toHaveText(['fresh();']);
  await expect(file.getByRole('deletion')).toHaveText(['old();']);
  await page.keyboard.press('e');
  await goToFile(page, 'a.js:40');
  await expect(revealedOf(page)).toBeInViewport();
  await expectLevel(page, 40, 40);
  await expect(file.getByTitle('Only whitespace changed').first()).toHaveText('~');
  await expectAccessible(page);

  const top = await topOf(lineOf(page, 'tip', 40));
  await page.keyboard.press('Shift+W');
  await expect(lineOf(page, 'tip', 40)).toHaveRole('insertion');
  // The note above the file has gone, and took its height with it.
  await expect.poll(async () => Math.abs((await topOf(lineOf(page, 'tip', 40))) - top)).toBeLessThan(40);

  await page.keyboard.press('Shift+W');
  await goToFile(page, 'b.py');
  await expect(file.getByRole('note')).toContainText(
    'Only whitespace changed, on 1 line, and indentation has meaning',
  );
  await file.getByRole('button', { name: 'Show whitespace', exact: true }).click();
  await expect(file.getByRole('insertion')).toHaveText(['  c()']);
});

test('blame names the commit of each old line, in both layouts', async ({ page, serve }) => {
  const lines = filler('a', 6);
  const repo = TestRepo.init();
  repo.commit('Start the project', { 'a.js': text(...lines) });
  repo.commit('Guard against a double charge', { 'a.js': text(...lines.with(2, 'guard();')) });
  repo.git('checkout', '-b', 'topic');
  repo.commit('Drop the guard', { 'a.js': text(...lines.with(2, 'unguarded();')), 'new.js': 'fresh();\n' });
  await serve({ path: repo.root });
  await startReview(page, { mode: 'Read-only' });
  await goToFile(page, 'a.js');
  await expect(lineOf(page, 'base', 3)).toBeVisible();
  const [file, bar] = [fileOf(page), page.getByRole('region', { name: 'Blame' })];

  await page.keyboard.press('b');
  for (const panes of [2, 1]) {
    await expect(file.getByRole('textbox')).toHaveCount(panes);
    await expect(file.locator('.diff-blame-subject')).toHaveCount(3);
    const named = file.locator('.diff-blame-row', { hasText: 'Guard against a double charge' });
    await expect.poll(async () => (await topOf(named)) - (await topOf(lineOf(page, 'base', 3)))).toBe(0);
    await lineOf(page, 'tip', 3).click();
    await expect(bar).toContainText('This line is new.');
    await lineOf(page, 'base', 3).click();
    await expect(bar).toContainText('Guard against a double charge');
    if (panes === 1) break;
    const widthOf = async (side: 'base' | 'tip') => (await lineOf(page, side, 3).boundingBox())?.width;
    expect(await widthOf('base')).toBeCloseTo((await widthOf('tip')) ?? 0, 1);
    await expectAccessible(page);
    await page.keyboard.press('u');
  }

  await goToFile(page, 'new.js');
  await expect(bar).toBeHidden();
  await file.getByRole('button', { name: 'More for this file' }).click();
  await expect(page.getByRole('menuitem', { name: 'Show blame' })).toBeDisabled();
});

test('search runs across the change from the keyboard, deleted lines included', async ({ page, serve }) => {
  await review(
    page,
    serve,
    { 'a.js': text('needle(old);', ...filler('a', 30), 'needle(kept);'), 'lib/b.js': text('b();') },
    { 'a.js': text(...filler('a', 30), 'needle(kept);'), 'lib/b.js': text('b();', 'sew(Needle);') },
  );
  const panel = page.getByRole('tabpanel', { name: 'Search' });
  const current = fileOf(page).locator('.diff-match-current');

  await page.keyboard.press('ControlOrMeta+Shift+f');
  const input = panel.getByRole('textbox', { name: 'Search the change' });
  await expect(input).toBeFocused();
  await page.keyboard.type('needle');
  await page.keyboard.press('Enter');
  await expect(panel.getByRole('status')).toHaveText('2 lines in 2 files');
  await expect(lineOf(page, 'base', 1).locator('.diff-match-current')).toHaveText('needle');
  await page.keyboard.press('F4');
  await expect(fileOf(page)).toHaveAccessibleName('lib/b.js');
  await expect(current).toHaveText('Needle');
  await expectAccessible(page);

  await input.fill('kept');
  await panel.getByRole('button', { name: 'Search whole files' }).click();
  await panel.getByRole('treeitem', { name: 'needle(kept);' }).click();
  await expect(revealedOf(page)).toHaveText('needle(kept);');

  await panel.getByRole('button', { name: 'Use a regular expression' }).click();
  await input.fill('needle(');
  await expect(panel.getByRole('alert')).toContainText('not a valid regular expression');
});

test('hidden characters are named, counted and can be stepped to', async ({ page, serve }) => {
  const hidden = [
    'if (role !== "user\u202e \u2066") {',
    'const a\u{e0041} = 1;',
    'say("a\u00a0b \u26a0\ufe0f");',
  ];
  await review(
    page,
    serve,
    { 'a.js': text(...filler('a', 4)) },
    { 'a.js': text(...filler('a', 4), ...hidden) },
  );
  await goToFile(page, 'a.js');
  const file = fileOf(page);

  await expect(file.locator('.diff-invisible')).toHaveText(['U+202E', 'U+2066', 'U+E0041']);
  await expect(file.locator('.diff-odd-space')).toHaveAttribute('title', /U\+00A0/);
  await expect(file.getByRole('note')).toContainText(
    'Added lines hold 2 bidirectional controls, 1 invisible character and 1 unusual space',
  );
  for (const name of ['U+202E', 'U+2066', 'U+E0041']) {
    await runCommand(page, 'Next invisible character');
    await expect(file.locator('.diff-match-current')).toHaveText(name);
  }
  await expectAccessible(page);
});

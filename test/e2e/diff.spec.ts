import type { Page } from '@playwright/test';
import { repoWith, type Files } from '../support/repo.ts';
import { expectAccessible } from './accessibility.ts';
import { expectLevel, fileOf, goToFile, lineOf, pointOn, revealedOf, tabsOf, topOf, WIDE } from './editor.ts';
import { expect, test } from './fixtures.ts';
import { startReview } from './pages.ts';

test.use({ viewport: WIDE, permissions: ['clipboard-read', 'clipboard-write'] });

/** Line n reads `const valueN = n;`, unless it is replaced. */
function numbered(count: number, replaced: Record<number, string> = {}) {
  const lines = Array.from({ length: count }, (_, index) => index + 1);
  return lines.map((n) => `${replaced[n] ?? `const value${n} = ${n};`}\n`).join('');
}

const everyTenth = (count: number) =>
  Object.fromEntries(Array.from({ length: count / 10 }, (_, n) => [n * 10 + 1, `const changed${n} = 0;`]));

async function review(page: Page, serve: (options: { path: string }) => unknown, base: Files, tip: Files) {
  await serve({ path: repoWith({ base, tip }).root });
  await startReview(page, { mode: 'Read-only' });
}

test('both layouts show the same lines, words and folds', async ({ page, serve }) => {
  const long = `const value50 = ${'50 + '.repeat(40)}1;`;
  await review(
    page,
    serve,
    { 'a.ts': numbered(100) },
    { 'a.ts': numbered(100, { 50: `${long}\nadded();`, 52: 'const value52 = 25;' }) },
  );
  await goToFile(page, 'a.ts');
  const file = fileOf(page);

  for (const panes of [2, 1]) {
    await expect(file.getByRole('textbox')).toHaveCount(panes);
    await expect(file.getByRole('deletion')).toHaveText(['const value50 = 50;', 'const value52 = 52;']);
    await expect(file.getByRole('insertion')).toHaveText([long, 'added();', 'const value52 = 25;']);
    await expect(lineOf(page, 'tip', 53).locator('.diff-word')).toHaveText(['25']);
    await expect(lineOf(page, 'base', 52).locator('.syntax-keyword')).toHaveText(['const']);
    await expect(file.locator('.diff-sign', { hasText: '+' })).toHaveCount(3);
    await expect(file.locator('.diff-sign', { hasText: '−' })).toHaveCount(2);
    await expect(file.getByRole('button', { name: 'Show 46 unchanged lines' })).toBeVisible();
    if (panes === 1) break;
    await expectLevel(page, 52, 53);
    await page.keyboard.press('u');
  }

  await file.getByRole('button', { name: 'Show the previous 20 lines' }).click();
  await expect(lineOf(page, 'tip', 27)).toBeVisible();
  await file.getByRole('button', { name: 'Show 26 unchanged lines' }).click();
  await expect(lineOf(page, 'tip', 1)).toBeInViewport();

  await page.keyboard.press('u');
  await expect(file.getByRole('textbox')).toHaveCount(2);
  await page.setViewportSize({ width: 1280, height: 800 });
  await expect(file.getByRole('textbox')).toHaveCount(1);
});

test('a deleted line can be found and selected, and a folded one is opened up', async ({ page, serve }) => {
  await review(
    page,
    serve,
    { 'a.ts': numbered(300, { 9: 'needle(old);', 200: 'needle(kept);' }) },
    { 'a.ts': numbered(300, { 200: 'needle(kept);' }) },
  );
  await goToFile(page, 'a.ts');
  await page.keyboard.press('u');
  await expect(fileOf(page).getByRole('textbox')).toHaveCount(1);

  await page.keyboard.press('ControlOrMeta+f');
  await page.getByRole('textbox', { name: 'Find in this file' }).fill('needle');
  await expect(page.getByRole('search').getByRole('status')).toHaveText('1 of 2');
  await expect(lineOf(page, 'base', 9).locator('.diff-match-current')).toBeInViewport();
  await page.keyboard.press('Enter');
  await expect(lineOf(page, 'tip', 200).locator('.diff-match-current')).toBeInViewport();
  await page.keyboard.press('Escape');
  await expect(fileOf(page).locator('.diff-match')).toHaveCount(0);

  const word = await pointOn(lineOf(page, 'base', 9), 'old');
  await page.mouse.dblclick(...word);
  await page.mouse.click(...word, { button: 'right' });
  await page.getByRole('menuitem', { name: /^Copy(?! path)/ }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('old');

  await goToFile(page, 'a.ts:120');
  await expect(revealedOf(page)).toHaveText('const value120 = 120;');
  await expect(revealedOf(page)).toBeInViewport();
});

test('a regular expression that backtracks for ever is stopped, and the next one works', async ({
  page,
  serve,
}) => {
  await review(page, serve, { 'a.ts': 'old();\n' }, { 'a.ts': `// ${'many words '.repeat(12)}\nfresh();\n` });
  await goToFile(page, 'a.ts');
  await page.keyboard.press('ControlOrMeta+f');
  await page.getByRole('button', { name: 'Use a regular expression' }).click();
  const field = page.getByRole('textbox', { name: 'Find in this file' });
  await field.fill(String.raw`(\w+\s*)+;`);
  await expect(page.getByRole('main')).toContainText('The pattern took too long');
  await expectAccessible(page);
  await field.fill(String.raw`\w+\(`);
  await expect(page.getByRole('search').getByRole('status')).toHaveText('1 of 2');
  await expect(fileOf(page).locator('.diff-match')).toHaveText(['old(', 'fresh(']);
});

test('next and previous change run on through the files', async ({ page, serve }) => {
  const base = { 'a.ts': numbered(90), 'b.ts': numbered(90) };
  const tip = { 'a.ts': numbered(90, { 5: 'a();', 80: 'b();' }), 'b.ts': numbered(90, { 40: 'c();' }) };
  await review(page, serve, base, tip);
  await goToFile(page, 'a.ts');

  for (const [key, path, line] of [
    [']', 'a.ts', 5],
    [']', 'a.ts', 80],
    [']', 'b.ts', 40],
    ['[', 'a.ts', 80],
  ] as const) {
    await page.keyboard.press(key);
    await expect(fileOf(page)).toHaveAccessibleName(path);
    await expect(revealedOf(page)).toHaveText(`const value${line} = ${line};`);
  }
});

test('a passing file gives up its tab, and a kept one holds its place', async ({ page, serve }) => {
  const base = { 'a.ts': numbered(600), 'b.ts': 'gone();\n' };
  await review(page, serve, base, {
    'a.ts': numbered(600, everyTenth(600)),
    'b.ts': null,
    'c.ts': 'fresh = 1;\n',
  });
  await goToFile(page, 'a.ts:301');
  await expect(revealedOf(page)).toBeInViewport();
  const top = await topOf(lineOf(page, 'tip', 301));

  await page.keyboard.press('j');
  await expect(tabsOf(page)).toHaveText([/MOD\s*a.ts/, /DEL\s*b.ts/]);
  await page.keyboard.press('j');
  await expect(tabsOf(page)).toHaveText([/MOD\s*a.ts/, /NEW\s*c.ts/]);
  await tabsOf(page).last().dblclick();
  await page.keyboard.press('k');
  await expect(tabsOf(page)).toHaveText([/a.ts/, /c.ts/, /b.ts/]);

  await tabsOf(page).first().click();
  await expect(lineOf(page, 'tip', 301)).toBeInViewport();
  await expect.poll(async () => Math.abs((await topOf(lineOf(page, 'tip', 301))) - top)).toBeLessThan(2);

  await page.keyboard.press('w');
  await expect(tabsOf(page)).toHaveText([/c.ts/, /b.ts/]);
  await expect(fileOf(page)).toHaveAccessibleName('c.ts');
});

test('a file of 20,000 lines draws only what is on screen, with its sides level', async ({ page, serve }) => {
  await review(
    page,
    serve,
    { 'a.ts': numbered(20_000) },
    { 'a.ts': `first();\n${numbered(20_000, everyTenth(20_000))}` },
  );
  await goToFile(page, 'a.ts:15003');
  await expect(revealedOf(page)).toBeInViewport();
  await expectLevel(page, 15_002, 15_003);
  expect(await fileOf(page).locator('.cm-line').count()).toBeLessThan(500);
});

/** Lines that wrap, by different amounts on each side, so that no estimate of a height is right. */
function wrapped(every: number, words: number, size = 700) {
  const calls = Array.from({ length: size / every }, (_, n) => [
    n * every + 1,
    `call(${'argument, '.repeat(words + (n % 9))});`,
  ]);
  return { 'a.ts': numbered(size, Object.fromEntries(calls)) };
}

/** Scrolls at every frame, with pauses, and lists the lines that were painted anywhere but where that puts them. */
function joltsWhileScrolling(page: Page, stepPx: number) {
  return fileOf(page)
    .locator('.cm-mergeView')
    .evaluate(async (scroller, stepPx) => {
      const { top, bottom } = scroller.getBoundingClientRect();
      const topsInView = () =>
        [...scroller.querySelectorAll<HTMLElement>('.cm-line')]
          .map((line) => {
            const name = line.closest('.cm-merge-a')
              ? `base ${line.dataset.base}`
              : `tip ${line.dataset.tip}`;
            return [name, line.getBoundingClientRect().top] as const;
          })
          .filter(([, lineTop]) => lineTop > top && lineTop < bottom);
      // A task that a frame starts runs once that frame is painted.
      const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      const jolts: string[] = [];
      (document.activeElement as HTMLElement).blur();
      // Lets the jump to this place come to rest.
      for (let frame = 0; frame < 10; frame += 1) await painted();
      for (let frame = 0; frame < 24; frame += 1) {
        const [before, movedPx] = [new Map(topsInView()), frame % 8 < 5 ? stepPx : 0];
        scroller.scrollTop += movedPx;
        await painted();
        const kept = topsInView().filter(([name]) => before.has(name));
        if (kept.length === 0) jolts.push(`frame ${frame}: no line stayed in view`);
        for (const [name, lineTop] of kept) {
          const errorPx = before.get(name) - movedPx - lineTop;
          if (Math.abs(errorPx) >= 2) jolts.push(`frame ${frame}: ${name} by ${errorPx} px`);
        }
      }
      return jolts;
    }, stepPx);
}

test('the split layout moves exactly as far as it is scrolled', async ({ page, serve }) => {
  await review(page, serve, wrapped(7, 5, 7000), wrapped(5, 8, 7000));
  await goToFile(page, 'a.ts:4003');
  await expect(revealedOf(page)).toBeInViewport();
  await expect(revealedOf(page).locator('.syntax-keyword')).toBeVisible();
  await expect(page.getByRole('button', { name: 'static checks only' })).toBeVisible();
  await page.waitForFunction(() => document.querySelector('.cm-merge-a .syntax-keyword'));

  for (const stepPx of [-450, 450]) expect(await joltsWhileScrolling(page, stepPx)).toEqual([]);
});

test('the sides stay level after jumps among wrapped lines', async ({ page, serve }) => {
  await review(page, serve, wrapped(7, 5), wrapped(5, 8));

  for (const line of [403, 123, 613]) {
    await goToFile(page, `a.ts:${line}`);
    await expect(revealedOf(page)).toHaveText(`const value${line} = ${line};`);
    await expect(revealedOf(page)).toBeInViewport();
    await expectLevel(page, line, line);
  }
});

import type { Page } from '@playwright/test';
import { startGitHub } from '../support/github/index.ts';
import { repoWith } from '../support/repo.ts';
import { expectAccessible } from './accessibility.ts';
import { expect, test } from './chat-page.ts';
import { fileOf } from './editor.ts';
import {
  openPicker,
  rowOf,
  runCommand,
  saveComment,
  showPanel,
  startReview,
  toastsOf,
  treeOf,
} from './pages.ts';
import { interceptSocket } from './socket.ts';

const uses = (name: string, from: string, user: string) =>
  `import { ${name} } from './${from}.ts';\n\nexport function ${user}() {\n  return ${name}(1);\n}\n`;
const tax = (rate: number) => `export function taxOn(net: number) {\n  return net * ${rate};\n}\n`;

/** By name, each file comes before the one that it uses. `receipt.ts` is left calling a removed function. */
const shop = () =>
  repoWith({
    base: {
      'src/tax.ts': `${tax(20)}export function round(value: number) {\n  return Math.round(value);\n}\n`,
      'src/receipt.ts': uses('round', 'tax', 'printReceipt'),
      'src/report.ts': uses('taxOn', 'tax', 'yearlyReport'),
      'package-lock.json': '{}\n',
    },
    tip: {
      'src/tax.ts': tax(19),
      'src/price.ts': uses('taxOn', 'tax', 'priceOf').replace('priceOf()', 'priceOf(_: number)'),
      'src/cart.ts': uses('priceOf', 'price', 'totalOf'),
      'src/tax.test.ts': uses('taxOn', 'tax', 'checkTax'),
      'README.md': '# Shop\n',
      'package-lock.json': '{ "name": "shop" }\n',
    },
  });

const overviewOf = (page: Page) => page.getByRole('region', { name: 'Overview' });
const nodeOf = (page: Page, name: string) =>
  overviewOf(page).getByRole('button', { name: new RegExp(`^${name} `) });

const chaptersOf = (page: Page) => overviewOf(page).getByRole('heading', { level: 4 });
const diffOf = (page: Page, path: string) =>
  page.getByRole('main').getByRole('group', { name: path, exact: true });

async function openShop(page: Page) {
  await startReview(page, { mode: 'Read-only' });
  await expect(chaptersOf(page).first()).toContainText('taxOn');
}

test('a change opens on its intent and its chapters, and its counts follow a dismissal', async ({
  page,
  serve,
}) => {
  const repo = shop();
  repo.git('commit', '--amend', '-m', 'Lower the tax', '-m', 'The rate falls in January.');
  await serve({ path: repo.root });
  await openShop(page);
  const overview = overviewOf(page);

  await expect(overview.getByRole('region', { name: 'What it is for' })).toContainText(
    /Lower the tax.*1 commit.*6 files.*The rate falls in January/s,
  );
  await expect(chaptersOf(page)).toHaveText([
    /Core: start here\s+Changes taxOn/,
    /What follows\s+Adds priceOf and totalOf/,
    /Tests\s+1 test file added/,
    /Supporting\s+Adds README\.md/,
    /Mechanical\s+1 lock file/,
  ]);
  const [checks, core] = [
    overview.getByRole('region', { name: 'Checks' }),
    overview.getByRole('list', { name: 'Files of chapter 1' }),
  ];
  await expect(checks).toContainText(/Static checks\s+found 2 critical/);
  await expect(checks).not.toContainText('Pass');
  await expect(core).toContainText('Breaks 2 uses of round');
  await expectAccessible(page);

  await checks.getByRole('button', { name: /round was removed/ }).click();
  await expect(fileOf(page)).toHaveAccessibleName('src/receipt.ts');
  await page.keyboard.press('Shift+D');
  await page.getByRole('textbox', { name: 'Reason' }).fill('It is made by the build.');
  await page.keyboard.press('Enter');
  await expect(toastsOf(page)).toContainText('Finding dismissed');
  await page.getByRole('button', { name: 'Overview' }).click();
  await expect(checks).toContainText('1 critical, 1 suggestion (1 dismissed)');
  await expect(core).toContainText('Breaks 1 use of round');
});

test('a chapter is one scroll, in which keys, comments and viewed marks work', async ({ page, serve }) => {
  const { keyboard } = page;
  await serve({ path: shop().root });
  await openShop(page);
  await overviewOf(page).getByRole('button', { name: 'Start reading' }).click();
  await expect(diffOf(page, 'src/tax.ts')).toContainText('net * 19');
  await expect(treeOf(page).getByRole('treeitem').first()).toHaveAttribute('data-path', 'src/tax.ts');

  await keyboard.press('j');
  const second = page.getByRole('region', { name: 'Chapter 2 of 5' });
  await expect(second).toContainText(/function priceOf.*function totalOf/s);
  await diffOf(page, 'src/cart.ts').getByText('function totalOf').click();
  await keyboard.press('c');
  await saveComment(page, 'Name this better.');
  await expect(diffOf(page, 'src/cart.ts').getByRole('article')).toContainText('Name this better.');
  await expect(rowOf(page, 'src/cart.ts')).toHaveAttribute('aria-selected', 'true');
  await expectAccessible(page);

  await page.reload();
  await expect(second).toContainText('Name this better.');
  await keyboard.press('v');
  await expect(diffOf(page, 'src/cart.ts').locator('.cm-line')).toHaveCount(0);
  await keyboard.press('f');
  await expect(page.getByRole('region', { name: 'Chapter 3 of 5' })).toBeVisible();
  await expect(page.getByText('2 of 6 viewed').first()).toBeVisible();
  await keyboard.press('z');
  await expect(page.getByText('1 of 6 viewed').first()).toBeVisible();

  await keyboard.press('n');
  await expect(fileOf(page)).toHaveAccessibleName('src/receipt.ts');
  await keyboard.press('Alt+ArrowLeft');
  await expect(diffOf(page, 'src/tax.test.ts')).toContainText('checkTax');
  await diffOf(page, 'src/tax.test.ts').getByRole('button', { name: 'Open in its own tab' }).click();
  await expect(fileOf(page)).toHaveAccessibleName('src/tax.test.ts');

  await keyboard.press('Shift+O');
  await overviewOf(page).getByRole('button', { name: 'Mark all as viewed' }).click();
  await expect(page.getByText('6 of 6 viewed').first()).toBeVisible();
  await toastsOf(page).getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText('1 of 6 viewed').first()).toBeVisible();
});

test('the whole of a large change is one scroll, with editors only near the screen', async ({
  page,
  serve,
}) => {
  const name = (at: number) => `f${String(at).padStart(3, '0')}.txt`;
  const files = Array.from({ length: 300 }, (_, at) => [name(at), `line of ${at}\n`.repeat(20)]);
  await serve({ path: repoWith({ base: { 'a.txt': 'a\n' }, tip: Object.fromEntries(files) }).root });
  await startReview(page, { mode: 'Read-only' });
  await overviewOf(page).getByRole('button', { name: 'Read all in one scroll' }).click();
  await expect(diffOf(page, name(0))).toContainText('line of 0');

  await diffOf(page, name(0)).hover();
  await page.mouse.wheel(0, 30_000);
  await expect(diffOf(page, name(0)).locator('.cm-editor')).not.toBeInViewport();
  await expect(treeOf(page).getByRole('treeitem', { selected: true })).toHaveAttribute(
    'data-path',
    /f0[3-9]/,
  );

  await page.keyboard.press('ControlOrMeta+p');
  await page.getByRole('combobox', { name: 'Go to file' }).fill(`${name(250)}:18`);
  await page.keyboard.press('Enter');
  await expect(diffOf(page, name(250)).locator('.cm-line.diff-revealed')).toBeInViewport();
  await page.keyboard.press('m');
  await expect(diffOf(page, name(251)).locator('.cm-line.diff-revealed')).toBeInViewport();
  expect(await page.locator('.cm-editor').count()).toBeLessThan(15);
});

test('a model writes the walkthrough after a yes to its cost, and its chapters can split a file', async ({
  page,
  serve,
  model,
}) => {
  const lines = (first: number, last: number) => `a = ${first}\n${'pass\n'.repeat(20)}z = ${last}\n`;
  const repo = repoWith({ base: { 'a.py': lines(0, 0) }, tip: { 'a.py': lines(11, 22) } });
  await serve({ path: repo.root, env: { ...model.env, ASSAY_MODEL: model.model } });
  await startReview(page, { mode: 'Read-only' });
  const chapter = (title: string, part: string) => ({
    role: 'core',
    title,
    summary: '<b>Why</b> it is.',
    parts: [part],
  });
  model.reply({
    json: {
      summary: 'Sets two values.',
      chapters: [chapter('The end', 'F1.2'), chapter('The start', 'F1.1')],
    },
  });

  await overviewOf(page).getByRole('button', { name: 'Explain with a model…' }).click();
  const question = page.getByRole('dialog', { name: 'Have a model write the walkthrough?' });
  await expect(question).toContainText(/It will cost about \$0\.0/);
  expect(model.requests).toEqual([]);
  await question.getByRole('button', { name: 'Send' }).click();
  await expect(chaptersOf(page)).toHaveText([/The end/, /The start/]);
  await page.reload();
  await expect(overviewOf(page)).toContainText(/Written by anthropic.*Sets two values.*<b>Why<\/b>/s);

  await overviewOf(page).getByRole('link', { name: 'The end' }).click();
  await expect(diffOf(page, 'a.py')).toContainText(/with changes from another chapter.*z = 22/s);
  await expect(diffOf(page, 'a.py')).not.toContainText('a = 11');
  await page.keyboard.press('f');
  await expect(diffOf(page, 'a.py')).toContainText('a = 11');
  await expect(page.getByText('0 of 1 viewed').first()).toBeVisible();
  await page.keyboard.press('f');
  await expect(page.getByText('1 of 1 viewed').first()).toBeVisible();
  expect(model.requests).toHaveLength(1);
});

test('a pull request opens on its title, description, CI state and reviewers', async ({ page, serve }) => {
  await using github = await startGitHub(shop());
  const { site } = github;
  const pull = site.openPull({
    title: 'Lower the tax rate',
    body: '<!-- Say why -->\nThe rate **must** fall.',
  });
  pull.requestedReviewers.push('grace');
  site.checkRuns.push({ head_sha: site.headOf(pull), name: 'lint', conclusion: 'failure' });
  await serve({ path: github.checkout().root, env: { ...github.env, GITHUB_TOKEN: 'maintainer-token' } });
  const picker = await openPicker(page);
  await picker.getByRole('radio', { name: 'Pull requests' }).check();
  await picker.getByRole('option', { name: /Lower the tax rate/ }).click();
  await picker.getByRole('button', { name: 'Start review' }).click();

  const intent = overviewOf(page).getByRole('region', { name: 'What it is for' });
  await expect(intent).toContainText(
    /Lower the tax rate\s+#1.*CI failed: lint.*Waiting for\s+grace.*The rate must fall/s,
  );
  await expect(intent).not.toContainText('Say why');
  await expect(page.getByTitle('Choose a change')).toContainText('#1 Lower the tax rate');
  await expect(page.locator('body')).not.toContainText('pull/1');
});

test('the graph marks what is broken, and leads to the code and back', async ({ page, serve }) => {
  await serve({ path: shop().root });
  await startReview(page, { mode: 'Read-only' });
  const overview = overviewOf(page);
  await overview.getByRole('button', { name: 'Show in the graph' }).click();

  await expect(nodeOf(page, 'round')).toBeFocused();
  await expect(
    overview.getByRole('group', { name: 'Changed symbols' }).locator('[data-link=broken]'),
  ).toHaveCount(1);
  await expect(nodeOf(page, 'checkTax')).toBeHidden();
  await expectAccessible(page);

  await page.keyboard.press('ArrowRight');
  await expect(nodeOf(page, 'printReceipt')).toHaveAccessibleDescription(
    'printReceipt, broken, outside the change, src/receipt.ts:4',
  );
  await page.keyboard.press('Enter');
  await expect(fileOf(page)).toContainText('return round(1);');

  await page.keyboard.press('Alt+ArrowLeft');
  await expect(nodeOf(page, 'printReceipt')).toBeFocused();
  const zoom = overview.getByRole('group', { name: 'Zoom' }).getByRole('status');
  const fitted = await zoom.innerText();
  await page.keyboard.press('=');
  await expect(zoom).not.toHaveText(fitted);
  await page.keyboard.press('0');
  await expect(zoom).toHaveText(fitted);
  await overview.getByRole('checkbox', { name: 'With tests' }).check();
  await expect(nodeOf(page, 'checkTax')).toBeVisible();
  await overview.getByRole('checkbox', { name: 'Broken only' }).check();
  await expect(overview.getByRole('group', { name: 'Changed symbols' }).getByRole('button')).toHaveCount(2);

  await nodeOf(page, 'round').click();
  await expect(fileOf(page)).toContainText('Math.round(value)');
  await page.keyboard.press('Shift+I');
  await expect(overview.getByRole('checkbox', { name: 'Broken only' })).toBeChecked();
  await expect(page.getByRole('tablist', { name: 'Open files' })).toBeVisible();
});

test('a long chain of changed symbols opens readable, with nothing cut off at the sides', async ({
  page,
  serve,
}) => {
  const chain = (rate: number) =>
    Array.from(
      { length: 7 },
      (_, at) => `export function step${at}() {\n  return ${at > 0 ? `step${at - 1}()` : 1} * ${rate};\n}\n`,
    ).join('');
  await serve({ path: repoWith({ base: { 'steps.ts': chain(2) }, tip: { 'steps.ts': chain(3) } }).root });
  await startReview(page, { mode: 'Read-only' });
  await runCommand(page, 'Show the impact graph');
  const graph = overviewOf(page).getByRole('group', { name: 'Changed symbols' });
  const zoom = overviewOf(page).getByRole('group', { name: 'Zoom' }).getByRole('status');
  await expect(graph.locator('[tabindex="0"]')).toBeFocused();

  for (const size of [
    { width: 1440, height: 900 },
    { width: 1024, height: 700 },
  ]) {
    await page.setViewportSize(size);
    await expect(async () => {
      const [frame, drawn] = [await overviewOf(page).boundingBox(), await graph.boundingBox()];
      expect(drawn.x).toBeGreaterThan(frame.x);
      expect(drawn.x + drawn.width).toBeLessThan(frame.x + frame.width);
      expect(parseInt(await zoom.innerText())).toBeGreaterThanOrEqual(90);
    }).toPass();
    await expect(graph.locator('[data-link]')).toHaveCount(6);
    await expect(graph.locator('[tabindex="0"]')).toBeInViewport({ ratio: 0.99 });
  }
  await graph.getByRole('button').last().focus();
  await page.keyboard.press('ArrowLeft');
  await expect(graph.getByRole('button').nth(-2)).toBeFocused();
});

test('no file counts as checked until the types are', async ({ page, serve }) => {
  const socket = await interceptSocket(page);
  await serve({
    path: repoWith({
      base: { 'a.c': 'int a = 1;\n' },
      tip: { 'a.c': 'int a = 2;\n', 'a.bin': Buffer.alloc(9) },
    }).root,
  });
  socket.hold(/"types":true/);
  await startReview(page, { mode: 'Read-only' });
  await showPanel(page, 'Findings');
  const [checks, verdict] = [
    overviewOf(page).getByRole('region', { name: 'Checks' }),
    page.getByRole('region', { name: 'Verdict' }),
  ];
  await expect(checks).toContainText(/found nothing so far.*Types are still being checked/s);
  await expect(verdict).toContainText('Found nothing so far');
  for (const region of [checks, verdict]) await expect(region).not.toContainText(/fully|every file/);

  socket.release();
  await expect(checks).toContainText('fully checked 1 of 2 files');
  await expect(verdict).toContainText('1 of 2 files fully checked');
});

test('the file list counts only what is left to read in a file that mostly moved', async ({
  page,
  serve,
}) => {
  const moved = `def total(items):\n${'    items = sorted(items)\n'.repeat(18)}    return items\n`;
  const kept = Array.from({ length: 40 }, (_, at) => `a${at} = ${at}\n`).join('');
  const tip = { 'cart.py': kept, 'sums.py': `${moved}\n\ndef half(net):\n    return net / 2\n` };
  await serve({ path: repoWith({ base: { 'cart.py': kept + moved }, tip }).root });
  await startReview(page, { mode: 'Read-only' });
  await expect(rowOf(page, 'sums.py')).toHaveAccessibleName(/^sums\.py, moved, \+4,/);
  await expect(rowOf(page, 'sums.py').getByTitle('+24 in all, of which 20 lines moved unchanged')).toHaveText(
    /moved,\s*\+4/,
  );
});

test('the checks claim nothing about files that they could not read, and a suggestion opens no panel', async ({
  page,
  serve,
}) => {
  const checks = overviewOf(page).getByRole('region', { name: 'Checks' });
  await serve({ path: repoWith({ base: { 'a.txt': 'a\n' }, tip: { 'a.bin': Buffer.alloc(9) } }).root });
  await startReview(page, { mode: 'Read-only' });
  await expect(checks).toContainText(/Static checks\s+could not fully check any file/);

  await serve({ path: repoWith({ base: { 'a.txt': 'a\n' }, tip: { 'a.py': 'a = 1  # noqa\n' } }).root });
  await startReview(page, { mode: 'Read-only' });
  await expect(checks).toContainText('found 1 suggestion.');
  await expect(page.getByRole('tabpanel', { name: /^Findings/ })).toBeHidden();
  await checks.getByRole('button', { name: 'Show findings' }).click();
  await expect(checks.getByRole('button', { name: 'Show findings' })).toBeHidden();
});

test('a change that no code uses says so', async ({ page, serve }) => {
  await serve({ path: repoWith({ base: { 'a.txt': 'a\n' }, tip: { 'a.txt': 'b\n' } }).root });
  await startReview(page, { mode: 'Read-only' });
  await expect(overviewOf(page)).toContainText('Changes a.txt');
  await runCommand(page, 'Show the impact graph');
  await expect(overviewOf(page).getByRole('heading', { name: 'No users found' })).toBeVisible();
});

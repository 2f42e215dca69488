import { movedCode } from '../../support/moved-code.ts';
import { repoWith, TestRepo } from '../../support/repo.ts';
import { retypedShop } from '../../support/retyped-shop.ts';
import { expectAccessible } from '../accessibility.ts';
import { fileOf, goToFile, lineOf, pointOn } from '../editor.ts';
import { rowOf, runCommand, startReview } from '../pages.ts';
import { dialogOf, expect, optionsOf, test } from './tour.ts';

test('reading a change', async ({ page, serve, demo, see, seeAndClose }) => {
  const press = (key: string) => page.keyboard.press(key);
  await serve({ path: demo.repo });
  await startReview(page, { branch: demo.branch, mode: 'Read-only' });
  await expect(page.getByRole('complementary').getByText('receipt.js').first()).toBeVisible();
  await see('overview', page.getByRole('button', { name: 'Show in the graph' }));
  await page.getByRole('button', { name: 'Start reading' }).click();
  await see('chapter', page.getByRole('main').locator('.syntax-keyword'));
  await press('Shift+I');
  await see('impact-graph', page.getByRole('checkbox', { name: 'Broken only' }));

  await press('ControlOrMeta+p');
  await seeAndClose('go-to-file', optionsOf(page, 'Go to file'));
  await goToFile(page, 'src/checkout.js');
  await see('diff', fileOf(page).locator('.syntax-keyword'));
  await press('ControlOrMeta+e');
  await seeAndClose('choose-editor', optionsOf(page, 'Choose your editor'));
  await press('o');
  await seeAndClose('symbols-in-file', optionsOf(page, 'Go to symbol in this file'));
  await press('s');
  await page.keyboard.type('total');
  await seeAndClose('symbol-search', optionsOf(page, 'Search symbols'));
  await lineOf(page, 'tip', 1).click({ button: 'right' });
  await seeAndClose('code-menu', page.getByRole('menu'));
  await rowOf(page, 'src/cart.js').click({ button: 'right' });
  await seeAndClose('file-menu', page.getByRole('menu'));

  await goToFile(page, 'src/checkout.js');
  await runCommand(page, 'Show structural changes');
  await press('b');
  await see(
    'symbol-changes-and-blame',
    page.getByRole('tabpanel', { name: 'Symbols' }).getByRole('treeitem'),
  );
  await runCommand(page, 'Show or hide blame');
  await runCommand(page, 'Show outline');
  await runCommand(page, 'Find in this file');
  await page.keyboard.type('discount');
  await see('outline-and-find', page.getByRole('tree', { name: 'Outline' }));
  await press('Escape');
  await press('r');
  await see('references', page.getByRole('tree', { name: /References/ }));
  await press('ControlOrMeta+Shift+f');
  await see('search-empty', page.getByRole('heading', { name: 'Search every changed file' }));
  await page.keyboard.type('cents');
  await see('search', page.getByRole('tree', { name: 'Search results' }));

  await runCommand(page, 'Show the commits');
  await see('commits', dialogOf(page).getByRole('option'));
  await dialogOf(page).getByRole('button', { name: 'Show this commit' }).click();
  await expect(dialogOf(page)).toBeHidden();
  await rowOf(page, 'src/discounts.js').getByTitle('Mark as viewed').click();
  new TestRepo(demo.repo).commit('Add a note', { 'NOTE.md': 'Later\n' });
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await see('one-commit-and-news', page.getByRole('navigation').getByText('has 1 new commit'));
});

test('findings and comments', async ({ page, serve, demo, see, seeAndClose }) => {
  const press = (key: string) => page.keyboard.press(key);
  await serve({ path: demo.repo });
  await startReview(page, { branch: demo.branch, mode: 'Read-only' });
  const panel = page.getByRole('tabpanel', { name: 'Findings' });
  await expect(panel.getByText('receipt.js').first()).toBeVisible();
  await press('n');
  await see('finding', fileOf(page).getByRole('article'));
  await press('Shift+E');
  await seeAndClose('finding-edit', page.getByRole('textbox', { name: 'Title' }));
  await press('Shift+D');
  await see('finding-dismiss', page.getByRole('textbox', { name: 'Reason' }));
  await page.keyboard.type('Fixed on the trunk');
  await press('Enter');
  await runCommand(page, 'Show dismissed findings');
  await see('dismissed', panel.getByRole('treeitem'));

  await runCommand(page, 'Show comments');
  await goToFile(page, 'src/discounts.js:2');
  await expect(fileOf(page).locator('.cm-content:focus')).toBeVisible();
  await press('c');
  await page.keyboard.type('Can a **customer** choose `code`?');
  await see('comment-draft', fileOf(page).getByText('Draft', { exact: true }));
  await press('ControlOrMeta+Enter');
  await expect(page.getByRole('tabpanel', { name: 'Comments' }).getByRole('treeitem')).toHaveCount(1);
  await press('Shift+X');
  await seeAndClose('comment-and-export', page.getByRole('menu'));
});

test('findings with one cause', async ({ page, serve, see, seeAndClose }) => {
  const card = page.locator('article[aria-current]');
  await serve({ path: retypedShop().root });
  await startReview(page, { mode: 'Read-only' });
  await expect(page.getByRole('treeitem', { name: /not assignable/ })).toBeVisible();
  await page.keyboard.press('n');
  await page.keyboard.press('n');
  await card.getByRole('button', { name: 'Mute' }).click();
  await seeAndClose('finding-group', page.getByRole('menu'));
  await card.getByRole('button', { name: 'Dismiss all 4' }).click();
  await see('finding-group-dismiss', page.getByRole('checkbox', { name: /Dismiss all/ }));
  await card.getByRole('button', { name: 'Intended' }).click();
  await expect(card).toBeHidden();
  await page.keyboard.press('n');
  await card.getByRole('button', { name: 'Mute' }).click();
  await page.getByRole('menuitem', { name: /this repository/ }).click();
  await runCommand(page, 'Show dismissed findings');
  await see('muted-rules', page.getByRole('region', { name: 'Muted rules' }));
});

test('files that are not plain edits', async ({ page, serve, see }) => {
  const odd = { 'data.bin': Buffer.from([0, 1, 2]), 'hidden.js': 'const admin = "user\u202e";\n' };
  await serve({ path: repoWith({ base: movedCode.base, tip: { ...movedCode.tip, ...odd } }).root });
  await startReview(page, { mode: 'Read-only' });
  await goToFile(page, 'payments.js');
  await see('moved-code', page.getByRole('button', { name: 'Moved from' }));
  await goToFile(page, 'data.bin');
  await see('binary', fileOf(page).getByText('Binary file'));
  await goToFile(page, 'hidden.js');
  await runCommand(page, 'Diff colours: green and red');
  await see('hidden-character-green-red', fileOf(page).getByText('U+202E'));
});

test('a file list with long paths and every kind of label', async ({ page, serve, see, seeAndClose }) => {
  const code = 'export const rate = 20;\n';
  const deep = 'packages/infrastructure/collectors/procinfo';
  const path = `${deep}/linux/read-process-statistics.js`;
  const base = { [path]: code, [`${deep}/noted.js`]: code, [`${deep}/spaced.js`]: code };
  const tip = {
    [path]: code.replace('20', '2'),
    [`${deep}/noted.js`]: `// In percent.\n${code}`,
    [`${deep}/spaced.js`]: code.replace(' = ', '  =  '),
    'package-lock.json': '{}\n',
  };
  await serve({ path: repoWith({ base, tip }).root });
  await startReview(page, { mode: 'Read-only' });
  await rowOf(page, 'package-lock.json').getByTitle('Mark as viewed').click();
  await goToFile(page, path);
  await see('file-kinds', rowOf(page, `${deep}/noted.js`).getByText('comments'));
  await runCommand(page, 'List files in reading order');
  await fileOf(page).getByRole('button', { name: 'More for this file' }).click();
  await seeAndClose('reading-order-and-file-menu', page.getByRole('menu'));
});

test('a name with two definitions, and a narrow window', async ({ page, serve, see, seeAndClose }) => {
  const shape = (name: string) => `export class ${name} {\n  area() {\n    return 1;\n  }\n}\n`;
  const base = { 'circle.js': shape('Circle'), 'square.js': shape('Square') };
  const tip = { 'sum.js': 'export function sum(shape) {\n  return shape.area();\n}\n' };
  await serve({ path: repoWith({ base, tip }).root });
  await startReview(page, { mode: 'Read-only' });
  await goToFile(page, 'sum.js');
  await page.mouse.click(...(await pointOn(lineOf(page, 'tip', 2), 'area')));
  await page.keyboard.press('d');
  await seeAndClose('choose-definition', optionsOf(page, 'Choose a definition'));
  await page.keyboard.press('h');
  await expect(page.getByRole('tooltip', { name: 'area' })).toBeVisible();
  await expectAccessible(page, 'signature');

  await page.setViewportSize({ width: 720, height: 480 });
  await runCommand(page, 'Show findings');
  await expect(page.getByRole('tabpanel', { name: 'Findings' })).toBeVisible();
  await expectAccessible(page, 'narrow');
  await page.setViewportSize({ width: 1280, height: 800 });
  await runCommand(page, 'Show structural changes');
  await page.getByRole('tabpanel', { name: 'Symbols' }).getByRole('treeitem').last().click();
  await see(
    'symbol-impact',
    page.getByRole('tabpanel', { name: 'Symbols' }).getByRole('treeitem', { selected: true }),
  );
});

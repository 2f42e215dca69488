import { readFileSync } from 'node:fs';
import { fingerprint } from '../support/fingerprint.ts';
import { repoWith } from '../support/repo.ts';
import { claim, findings, playing } from '../support/reviewers.ts';
import { chatOf, expect, test } from './chat-page.ts';
import { fileOf } from './editor.ts';
import { bannerOf, toastsOf } from './pages.ts';

const tax = (rate: number) =>
  `export function taxOn(net: number) {\n  const rate = ${rate};\n  return (net * rate) / 100;\n}\n`;
const cart = (fee: number) =>
  `import { taxOn } from './tax.ts';\n\nexport function totalOf(net: number) {\n  return net + taxOn(net) + ${fee};\n}\n`;

test('a whole review is done with the keyboard alone, from opening to export', async ({
  page,
  serve,
  model,
}) => {
  const repo = repoWith({
    base: { 'tax.ts': tax(20), 'cart.ts': cart(1) },
    tip: { 'tax.ts': tax(2), 'cart.ts': cart(5), 'notes.md': 'The fee is now 5.\n' },
  });
  repo.git('checkout', '--quiet', 'main');
  const before = fingerprint(repo);
  const { keyboard } = page;
  const focused = page.locator(':focus');
  const cardOf = (name: string) => page.getByRole('article', { name });
  async function command(title: string) {
    await keyboard.press('ControlOrMeta+k');
    await expect(focused).toHaveAccessibleName('Command palette');
    await keyboard.type(title);
    await expect(page.getByRole('dialog').getByRole('option').first()).toContainText(title);
    await keyboard.press('Enter');
  }

  await test.step('open the repository and choose the branch', async () => {
    await serve({ env: model.env });
    await expect(focused).toHaveAccessibleName('Repository path');
    await keyboard.type(repo.root);
    await keyboard.press('Enter');
    await expect(page.getByRole('navigation', { name: 'Files' })).toBeVisible();
    await keyboard.press('ControlOrMeta+b');
    await expect(focused).toHaveAccessibleName('Branch');
    await keyboard.type('feat');
    await expect(page.getByRole('option')).toHaveText([/^\s*feat/]);
    await keyboard.press('Enter');
    await expect(page.getByRole('region', { name: 'Changed files' })).toContainText('notes.md');
    await keyboard.press('ControlOrMeta+Enter');
    await expect(focused).toHaveAccessibleName(/^Leave my files alone/);
    await keyboard.press('Tab');
    await keyboard.press('Enter');
    await expect(bannerOf(page)).toContainText('Reviewing feat');
  });

  await test.step('read every hunk, and comment on one', async () => {
    await expect(page.getByTitle('Next unviewed')).toContainText('0 of 3 viewed');
    await keyboard.press('.');
    await expect(fileOf(page).locator('.diff-revealed')).toContainText('taxOn(net) +');
    await keyboard.press('c');
    await expect(focused).toHaveAccessibleName('Comment');
    await keyboard.type('Who agreed to this fee?');
    await keyboard.press('ControlOrMeta+Enter');
    await expect(page.getByRole('textbox', { name: 'Comment', exact: true })).toBeHidden();
    for (const path of ['cart.ts', 'notes.md', 'tax.ts']) {
      await expect(fileOf(page)).toHaveAccessibleName(path);
      await expect(fileOf(page).locator('.cm-content:focus')).toBeVisible();
      await keyboard.press('m');
    }
    await expect(toastsOf(page)).toContainText('Everything is viewed.');
  });

  await test.step('ask the chat, and come back to the code', async () => {
    model.reply('The rate lost a zero.');
    await keyboard.press('ControlOrMeta+i');
    await expect(chatOf(page).input).toBeFocused();
    await keyboard.type('Is the rate right?');
    await keyboard.press('ControlOrMeta+Enter');
    await expect(chatOf(page).answer).toContainText('The rate lost a zero.');
    await keyboard.press('Shift+F6');
    await expect(fileOf(page).locator('.cm-content:focus')).toBeVisible();
  });

  await test.step('run a full review, and accept one finding and dismiss another', async () => {
    const rate = claim('tax.ts', 'const rate = 2;', { title: 'The rate lost a zero' });
    const fee = claim('cart.ts', 'return net + taxOn(net) + 5;', { title: 'The fee is a bare number' });
    model.respond(playing({ correctness: findings(rate), maintainability: findings(fee) }));
    await keyboard.press('Shift+R');
    await expect(page.getByRole('dialog')).toContainText(/about <?\$\d/);
    await keyboard.press('ControlOrMeta+Enter');
    await expect(page.getByRole('region', { name: 'Verdict' })).toContainText('Conditional');

    await keyboard.press('n');
    await expect(cardOf('Warning: The fee is a bare number')).toBeVisible();
    await keyboard.press('Shift+D');
    await expect(focused).toHaveAccessibleName('Reason');
    await keyboard.type('It is in the notes');
    await keyboard.press('Enter');
    await expect(cardOf('Warning: The rate lost a zero')).toBeVisible();
    await keyboard.press('y');
    await expect(cardOf('Warning: The rate lost a zero')).toContainText('Agreed');
  });

  await test.step('export the report, and leave', async () => {
    await keyboard.press('Shift+X');
    await expect(focused).toHaveAccessibleName('Save a Markdown report');
    const [download] = await Promise.all([page.waitForEvent('download'), keyboard.press('Enter')]);
    const report = readFileSync(await download.path(), 'utf8');
    for (const words of ['The rate lost a zero', 'Who agreed to this fee?', 'It is in the notes'])
      expect(report).toContain(words);

    await command('Exit review');
    await expect(bannerOf(page)).toBeHidden();
    expect(fingerprint(repo)).toEqual(before);
  });
});

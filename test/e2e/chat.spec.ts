import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { repoWith } from '../support/repo.ts';
import { expect, shopRepo, test } from './chat-page.ts';
import { homeWith } from './fixtures.ts';

const editOf = (search: string, replace: string) =>
  `src/tax.ts\n<<<<<<< SEARCH\n${search}\n=======\n${replace}\n>>>>>>> REPLACE`;

test('an answer shows its tool calls, coloured code, citations and cost', async ({
  page,
  model,
  openChat,
}) => {
  const chat = await openChat();
  const ending = Promise.withResolvers();
  model.reply(
    { toolCalls: [{ name: 'read_file', input: { path: 'src/tax.ts' } }] },
    {
      text: 'See `src/tax.ts:2`, not src/tax.ts:200.\n\n```ts\nconst rate = 20;\n```\n\nThat is all.',
      holdUntil: ending.promise,
    },
  );
  await chat.send('What is wrong?');
  await expect(chat.answer).toContainText('That is all.');
  await expect(chat.answer).toHaveAttribute('aria-busy', 'true');
  const calls = chat.answer.getByRole('group', { name: 'Tool calls' });
  await calls.getByText('src/tax.ts').click();
  await expect(calls).toContainText('const rate = 2;');
  await expect(chat.answer.locator('.syntax-keyword')).toHaveText('const');
  ending.resolve(undefined);

  await expect(chat.answer.locator('.citation.missing')).toHaveText('src/tax.ts:200');
  await chat.button('src/tax.ts:2').click();
  await expect(page.getByRole('tabpanel', { name: 'src/tax.ts' })).toContainText('const rate = 20;');
  await expect(chat.answer).toContainText(/in\s+\(\d+%\s+cached\)\W+\d+\s+out\W+\$0\.\d+/);
  await expect(page.getByRole('contentinfo').last()).toContainText(/claude.*tokens · <?\$0\.\d+/s);
});

test('an unknown price shows as unknown', async ({ model, openChat }) => {
  const chat = await openChat({ env: { ASSAY_MODEL: 'anthropic/claude-unpriced' } });
  model.reply('Fine.');
  await chat.ask('Well?');
  await expect(chat.answer).toContainText('cost unknown');
  await expect(chat.budget).toContainText('cost unknown');
});

test('a mention and a selection go out, as the inspector shows', async ({ page, model, openChat }) => {
  const chat = await openChat();
  await expect(chat.tick('src/cart.ts')).toBeChecked();
  await chat.tick('src/cart.ts').uncheck();
  await chat.button('tax.ts').click();
  await page
    .getByRole('tabpanel', { name: 'src/tax.ts' })
    .getByText('return')
    .last()
    .click({ clickCount: 3 });
  await expect(chat.button('Add tax.ts:3')).toBeVisible();
  await page.keyboard.press('a');
  await expect(chat.input).toBeFocused();
  await chat.input.pressSequentially('Compare @cart');
  await expect(chat.panel.getByRole('option').first()).toContainText('cart.ts');
  await chat.input.press('Enter');
  await expect(chat.input).toHaveValue('Compare @src/cart.ts ');

  await chat.button('Inspect the next request').click();
  await page.getByRole('radio', { name: 'Exact body' }).check();
  const shown = JSON.parse(await page.getByRole('dialog').locator('pre').innerText());
  await page.keyboard.press('Escape');
  model.reply('They differ.');
  await chat.button('Send').click();
  await expect(chat.answer).toContainText('They differ.');
  expect(model.requests[0].body).toEqual(shown);
  await expect(chat.tick('src/cart.ts')).toBeChecked();
  await expect(chat.panel.getByRole('article', { name: 'Your prompt' })).toContainText('src/tax.ts:3');
});

test('a fix is checked, applied only after a confirmation, and undone', async ({ page, model, openChat }) => {
  const repo = shopRepo();
  const before = repo.read('src/tax.ts');
  const chat = await openChat({ repo });
  const edits = [editOf('  const rate = 2;', '  const rate = 20;'), editOf('  const nothing = 1;', '')];
  model.reply(edits.join('\n\nOr else this.\n\n'));
  await chat.ask('Fix it');
  const fixes = chat.answer.getByRole('region', { name: 'Suggested fix' });
  await expect(fixes).toHaveText([/Checked: applies and parses/, /Does not apply/]);

  await chat.button('Apply…').click();
  expect(repo.read('src/tax.ts')).toBe(before);
  await page.getByRole('dialog').getByRole('button', { name: 'Apply' }).click();
  await expect(fixes.first()).toContainText('Applied to your working tree');
  expect(repo.read('src/tax.ts')).toContain('rate = 20;');
  await page.reload();
  await chat.button('Undo').click();
  await chat.button('Apply…').click();
  expect(repo.read('src/tax.ts')).toBe(before);

  await page.getByRole('radio', { name: 'A separate branch' }).check();
  await page.getByRole('button', { name: 'Create branch' }).click();
  const branch = await fixes.first().locator('p').innerText();
  expect(repo.git('show', `${branch}:src/tax.ts`)).toContain('rate = 20;');
  expect(repo.read('src/tax.ts')).toBe(before);
});

test('conversations are searched, renamed, exported and deleted', async ({ page, model, openChat }) => {
  const chat = await openChat();
  model.reply('The rate is wrong.', 'The cart is fine.');
  await chat.ask('About the tax');
  await chat.button('New conversation').click();
  await chat.ask('About the cart');

  await chat.button('Search earlier prompts').click();
  await page.getByRole('combobox', { name: 'Search earlier prompts' }).fill('the tax');

  await page.keyboard.press('Enter');
  await expect(chat.input).toHaveValue('About the tax');

  await chat.button('Show conversations').click();
  const rows = chat.panel.getByRole('list', { name: 'Conversations' }).getByRole('listitem');
  await expect(rows).toHaveCount(2);
  await page.keyboard.type('wrong');
  await expect(rows).toHaveText([/About the tax/]);
  await page.keyboard.press('Enter');
  await expect(chat.answer).toContainText('The rate is wrong.');

  async function choose(name: string) {
    await chat.button('Conversation actions').click();
    await page.getByRole('menuitem', { name }).click();
  }
  await choose('Rename');
  await page.getByRole('textbox', { name: 'Title' }).fill('Tax rate');
  await page.keyboard.press('Enter');
  await expect(chat.panel.getByRole('heading', { name: 'Tax rate' })).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent('download'), choose('Export as Markdown')]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(/Tax rate.*The rate is wrong\./s);
  await choose('Delete');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(chat.answers).toHaveCount(0);
  await chat.button('Show conversations').click();
  await expect(rows).toHaveText([/About the cart/]);
});

test('snippets add to the draft, and the user’s own are added, edited and deleted', async ({
  page,
  openChat,
}) => {
  const chat = await openChat();
  await chat.button('Show snippets').click();
  await expect(chat.panel.getByRole('group', { name: 'About this change' })).toContainText(
    'Commit walkthrough',
  );
  await chat.button('Add a snippet…').click();
  const form = page.getByRole('dialog');
  await form.getByLabel('Name').fill('Locks');
  await form.getByLabel('Prompt').fill('Check the locks.');
  await form.getByRole('button', { name: 'Save' }).click();
  await chat.button('Edit Locks').click();
  await form.getByLabel('Prompt').fill('Check the lock order.');
  await form.getByRole('button', { name: 'Save' }).click();
  await expect(chat.button('Locks')).toHaveAttribute('title', 'Check the lock order.');

  await chat.input.fill('Briefly.');
  await chat.button('Locks').click();
  await expect(chat.input).toHaveValue('Briefly.\n\nCheck the lock order.');
  await chat.button('Show snippets').click();
  await chat.button('Delete Locks').click();
  await expect(chat.button('Locks')).toBeHidden();
});

test('the next 5 files are reviewed in batches, and the chips follow', async ({ model, openChat }) => {
  const tip = Object.fromEntries([...'abcdefg'].map((name) => [`${name}.txt`, `${name}\n`]));
  const chat = await openChat({ repo: repoWith({ base: { 'README.md': 'Notes\n' }, tip }) });
  await chat.button('+2 more').click();
  const ticked = chat.panel.getByRole('checkbox', { checked: true });
  await expect(ticked).toHaveCount(7);
  model.respond(() => 'Nothing to report.');
  await chat.ask('Review the next 5 files');
  await expect(ticked).toHaveCount(5);
  await chat.button('Ask about the next 5 files').click();
  await expect(chat.panel).toContainText('That was the last batch');
  await expect(ticked).toHaveCount(2);
});

test('a page is fetched only on a click', async ({ model, openChat }) => {
  let fetches = 0;
  await using site = createServer((_request, response) => {
    fetches += 1;
    response.writeHead(200, { 'content-type': 'text/html', connection: 'close' });
    response.end('<title>Tax guide</title><p>The standard rate is twenty.</p>');
  }).listen(0, '127.0.0.1');
  await once(site, 'listening');
  const host = `127.0.0.1:${(site.address() as AddressInfo).port}`;
  const chat = await openChat({ env: { ASSAY_HOME: homeWith({ privateUrlHosts: [host] }) } });
  model.respond(() => 'Noted.');

  await chat.ask(`See http://${host}/guide`);
  await chat.input.fill(`And now http://${host}/guide?`);
  expect(fetches).toBe(0);
  await chat.button(/Fetch$/).click();
  await expect(chat.button(/^Tax guide/)).toBeVisible();
  await chat.ask('And now?');
  expect(model.requests.map(({ text }) => text.includes('The standard rate is twenty.'))).toEqual([
    false,
    true,
  ]);
  expect(fetches).toBe(1);
});

test('a fix is saved as a patch that git applies, and undone', async ({ page, model, openChat }) => {
  const repo = shopRepo();
  const chat = await openChat({ repo });
  model.reply(
    'src/tax.ts\n<<<<<<< SEARCH\n  const rate = 2;\n=======\n  const rate = 20;\n>>>>>>> REPLACE\n',
  );
  await chat.ask('Fix it');
  await chat.button('Apply…').click();
  await page.getByRole('radio', { name: 'A patch file' }).check();
  await page.getByRole('button', { name: 'Save patch' }).click();
  const patch = await chat.answer.getByText(/\.patch$/).textContent();
  expect(repo.git('status', '--short')).toBe('');
  repo.git('apply', patch);
  expect(repo.read('src/tax.ts')).toContain('const rate = 20;');
  await chat.button('Undo').click();
  await expect.poll(() => existsSync(patch)).toBe(false);
});

test('a compacted conversation shows where the summary ends, and what it says', async ({
  model,
  openChat,
}) => {
  const chat = await openChat({ env: { ASSAY_HOME: homeWith({ chatBudgetTokens: 10_000 }) } });
  model.respond(({ tools }) =>
    tools.length === 0 ? 'They agreed on the rate.' : 'A long answer. '.repeat(160),
  );
  for (const turn of [1, 2, 3, 4]) await chat.ask(`Question ${turn}`);
  await chat.panel.getByText('The model sees a summary of the messages above').click();
  await expect(chat.panel).toContainText(/Question 1.*They agreed on the rate.*Question 4/s);
});

import type { Page } from '@playwright/test';
import { runCli } from '../support/cli.ts';
import { openMcp } from '../support/mcp-client.ts';
import { repoWith } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';
import { fileOf, goToFile, lineOf } from './editor.ts';
import { expect, test } from './fixtures.ts';
import { rowOf, saveComment, showPanel, startReview, toastsOf } from './pages.ts';

test.use({ viewport: { width: 1280, height: 900 }, permissions: ['clipboard-read', 'clipboard-write'] });

const PRICE =
  'def total(items):\n    net = sum(items)\n    tax = net * 2\n    print("debug")\n    return net + tax\n';
const CONFLICT = `${'<'.repeat(7)} HEAD\nours\n${'='.repeat(7)}\ntheirs\n${'>'.repeat(7)} other\n`;

const project = () => repoWith({ base: { 'README.md': 'Shop\n' }, tip: { 'README.md': 'A shop\n' } });
const cardOf = (page: Page, text: string) => fileOf(page).getByRole('article').filter({ hasText: text });
const requestOf = (page: Page) => page.getByRole('region', { name: 'Request for a review' });
const sendingOf = (page: Page) => page.getByRole('dialog', { name: 'Send to agent' });
const idsIn = (batch: string) => [...batch.matchAll(/Its id is `(.+?)`/g)].map(([, id]) => id);

async function comment(page: Page, place: string, text: string) {
  await goToFile(page, place);
  await expect(fileOf(page).locator('.cm-content:focus')).toBeVisible();
  await page.keyboard.press('c');
  await saveComment(page, text);
}

async function send(page: Page, button: string) {
  await sendingOf(page).getByRole('button', { name: button }).click();
  await expect(sendingOf(page)).toBeHidden();
}

for (const restarts of [false, true]) {
  test(`three rounds with an agent over MCP${restarts ? ', with both killed between every two steps' : ''}`, async ({
    page,
    serve,
  }) => {
    test.slow();
    const repo = project().write({ 'price.py': PRICE, 'notes.txt': CONFLICT, 'todo.txt': CONFLICT });
    const home = tempDir('home');
    const start = () => Promise.all([serve({ env: { ASSAY_HOME: home } }), openMcp(repo.root, { home })]);
    let [server, agent] = await start();
    const step = (name: string, work: () => Promise<unknown>) =>
      test.step(name, async () => {
        await work();
        if (!restarts) return;
        process.kill(agent.pid, 'SIGKILL');
        await server.stop('SIGKILL');
        [server, agent] = await start();
      });
    const showNewLines = async () => {
      const part = page.getByRole('region', { name: 'Part of the change' });
      await expect(part).toContainText('1 file');
      await expect(rowOf(page, 'README.md')).toBeHidden();
      await goToFile(page, 'price.py');
      return fileOf(page).locator('.cm-line.diff-added');
    };
    let ids: string[] = [];

    await step('the agent asks', async () => {
      await agent.read('request_review', { message: 'Added totals' });
      await expect(requestOf(page)).toContainText('test-agent is waiting for your review');
      await expect(rowOf(page, 'price.py')).toBeVisible();
    });
    await step('the person comments', async () => {
      await expect(requestOf(page)).toContainText('Added totals');
      await comment(page, 'price.py:3', 'The rate is 20%');
      await comment(page, 'price.py:4', 'Remove this');
      expect(idsIn(await agent.read('list_comments'))).toEqual([]);
    });
    await step('the person sends a batch', async () => {
      const waiting = agent.read('list_comments', { wait_seconds: 50 });
      await requestOf(page).getByRole('button', { name: 'Send to agent…' }).click();
      await sendingOf(page).getByRole('checkbox').first().check();
      const preview = sendingOf(page).getByRole('region', { name: 'Preview' });
      await expect(preview).toContainText(/The rate is 20%[^]*Remove this[^]*notes.txt:1/);
      await send(page, 'Send 3 comments');
      const batch = await waiting;
      expect(batch).toMatch(/The rate is 20%[^]*Remove this[^]*notes.txt:1/);
      expect(batch).not.toContain('todo.txt');
      await expect(requestOf(page)).toBeHidden();
    });
    await step('the agent edits and replies', async () => {
      ids = idsIn(await agent.read('list_comments'));
      await goToFile(page, 'price.py');
      await expect(cardOf(page, 'The rate is 20%')).toContainText('Sent');
      repo.write({ 'price.py': PRICE.replace('* 2', '* 0.2') });
      await agent.read('reply_to_comment', { id: ids[0], body: 'Now **0.2**. <img src=x onerror=alert(1)>' });
      await agent.read('reply_to_comment', { id: ids[1], body: 'It helps me.' });
      await expect(cardOf(page, 'The rate is 20%')).toContainText('Now 0.2. <img src=x');
      await expect(cardOf(page, 'Remove this').getByRole('listitem')).toContainText(/test-agent\s*Agent/);
    });
    await step('the agent asks again', async () => {
      await agent.read('request_review');
      await expect(await showNewLines()).toHaveText(['    tax = net * 0.2']);
    });
    await step('the person resolves one, and answers another', async () => {
      await expect(await showNewLines()).toHaveText(['    tax = net * 0.2']);
      const fixed = cardOf(page, 'The rate is 20%');
      await expect(fixed.getByRole('region', { name: 'Changed since the comment' })).toContainText(
        /\* 2[^]*\* 0\.2/,
      );
      await fixed.getByRole('button', { name: 'Resolve' }).click();
      await expect(fixed).toContainText('Resolved');
      await cardOf(page, 'Remove this').getByRole('button', { name: 'Reply' }).click();
      await page.keyboard.type('It still has to go');
      await page.keyboard.press('ControlOrMeta+Enter');
      await expect(cardOf(page, 'Remove this').getByRole('listitem')).toHaveCount(2);
    });
    await step('the person sends the second batch', async () => {
      await requestOf(page).getByRole('button', { name: 'Send to agent…' }).click();
      await send(page, 'Send 2 comments');
    });
    await step('the agent edits, and asks a third time', async () => {
      const batch = await agent.read('list_comments', { wait_seconds: 50 });
      expect([idsIn(batch), batch.includes('It still has to go')]).toEqual([ids.slice(1), true]);
      repo.write({ 'price.py': repo.read('price.py').replace('print("debug")', 'assert tax >= 0') });
      await agent.read('reply_to_comment', { id: ids[1], body: 'Gone.' });
      await agent.read('request_review');
      // The last round's part looks the same until this one replaces it.
      await expect(lineOf(page, 'tip', 4)).toContainText('assert tax >= 0');
      await expect(await showNewLines()).toHaveText(['    assert tax >= 0']);
    });
    await step('the person resolves the rest', async () => {
      await expect(await showNewLines()).toHaveText(['    assert tax >= 0']);
      await cardOf(page, 'Gone.').getByRole('button', { name: 'Resolve' }).click();
      await showPanel(page, 'Comments');
      const list = page.getByRole('tabpanel', { name: 'Comments' });
      await list.getByRole('treeitem').filter({ hasText: 'notes.txt' }).click();
      await cardOf(page, 'Finding').getByRole('button', { name: 'Resolve' }).click();
      await expect(list).toContainText('0 open, 3 resolved');
    });
    await step('the person finishes', async () => {
      await page.getByRole('button', { name: 'Finish review…' }).click();
      await page.getByRole('textbox', { name: 'Note', exact: true }).fill('Ship it');
      await page.getByRole('dialog').getByRole('button', { name: 'Approve' }).click();
      await expect(page.getByRole('button', { name: 'Approved' })).toBeVisible();
      await expect(requestOf(page)).toBeHidden();
    });

    await expect(page.getByRole('button', { name: 'Approved' })).toBeVisible();
    const last = await agent.read('list_comments', { wait_seconds: 50 });
    expect(last).toMatch(/^Approved by .*There are no open comments\.\n\n> Ship it\n$/);
    const stored = await runCli(['-C', repo.root, 'comments', '--all', '--format', 'json'], {
      env: { ASSAY_HOME: home },
    });
    expect(stored.json().comments.map(({ status, replies }) => [status, replies.length])).toEqual(
      expect.arrayContaining([
        ['resolved', 0],
        ['resolved', 1],
        ['resolved', 3],
      ]),
    );
    await agent.client.close();
  });
}

test('a request waits behind the review that is open, until the person opens it', async ({ page, serve }) => {
  const [mine, theirs, home] = [project(), project().write({ 'price.py': PRICE }), tempDir('home')];
  await serve({ path: mine.root, env: { ASSAY_HOME: home } });
  await startReview(page, { mode: 'Read-only' });
  const agent = await openMcp(theirs.root, { home });
  await agent.read('request_review');
  await expect(toastsOf(page)).toContainText('test-agent asks for your review of feat');
  await expect(rowOf(page, 'price.py')).toBeHidden();
  await toastsOf(page).getByRole('button', { name: 'Open' }).click();
  await expect(rowOf(page, 'price.py')).toBeVisible();
  await agent.client.close();
});

test('a request opens though the agent has gone on to another branch', async ({ page, serve }) => {
  const [repo, home] = [project(), tempDir('home')];
  const agent = await openMcp(repo.root, { home });
  await agent.read('request_review');
  await agent.client.close();
  repo.git('switch', '-c', 'next', 'main');
  await serve({ path: repo.root, env: { ASSAY_HOME: home } });
  await expect(requestOf(page)).toBeVisible();
  await expect(rowOf(page, 'README.md')).toBeVisible();
});

test('a comment stays in view when the work is committed on a new branch', async ({ page, serve }) => {
  const repo = project();
  repo.git('switch', 'main');
  repo.write({ 'price.py': PRICE });
  await serve({ path: repo.root });
  await startReview(page, { branch: 'Uncommitted changes' });
  await comment(page, 'price.py:3', 'Why twice?');
  repo.git('switch', '-c', 'prices');
  repo.commit('Add prices', { 'price.py': PRICE.replace('debug', 'total') });
  await page.getByRole('button', { name: /^Load/ }).click();
  await expect(lineOf(page, 'tip', 4)).toContainText('total');
  await expect(cardOf(page, 'Why twice?')).toBeVisible();
});

test('a change is suggested in place, applied, and copied in a prompt', async ({ page, serve }) => {
  const repo = project().write({ 'price.py': PRICE });
  await serve({ path: repo.root });
  await startReview(page, { branch: 'Uncommitted changes' });
  await goToFile(page, 'price.py:3');
  await expect(fileOf(page).locator('.cm-content:focus')).toBeVisible();
  await page.keyboard.press('Shift+S');
  const lines = page.getByRole('textbox', { name: 'Suggested lines' });
  await expect(lines).toBeFocused();
  await expect(lines).toHaveValue('    tax = net * 2');
  await page.keyboard.type('0 / 100');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(lines).toBeHidden();

  await page.keyboard.press('Shift+Q');
  await send(page, 'Copy as a prompt');
  await expect(toastsOf(page)).toContainText('Copied a prompt with 1 comment');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('+    tax = net * 20 / 100');

  await fileOf(page).getByRole('button', { name: 'Apply…' }).click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Apply/ })
    .click();
  await page.getByRole('button', { name: 'Load the changes' }).click();
  await expect(lineOf(page, 'tip', 3)).toHaveText('    tax = net * 20 / 100');
  await expect(fileOf(page).getByRole('article')).toContainText('Applied');
});

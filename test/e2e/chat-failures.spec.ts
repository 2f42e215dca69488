import { repoWith } from '../support/repo.ts';
import { expect, test } from './chat-page.ts';
import { interceptSocket } from './socket.ts';

test('with no key the chat says how to add one, and keeps what is typed', async ({ page, openChat }) => {
  const chat = await openChat({ env: { ANTHROPIC_API_KEY: '', ANTHROPIC_BASE_URL: '' } });
  await expect(chat.panel).toContainText('set ANTHROPIC_API_KEY');
  await chat.input.fill('Is this safe?');
  await expect(chat.button('Send')).toBeDisabled();
  await page.reload();
  await expect(chat.input).toHaveValue('Is this safe?');
  await chat.button('Set up a model').click();
  await expect(page.getByRole('dialog', { name: 'Settings' })).toBeVisible();
});

test('a prompt outlives a reload that comes before the engine has heard of it', async ({
  page,
  openChat,
}) => {
  const socket = await interceptSocket(page);
  const chat = await openChat();
  socket.hold(/app\/saveViewState/);
  await chat.input.fill('Is this safe?');
  await page.reload();
  await expect(chat.input).toHaveValue('Is this safe?');
});

test('the window opens in a browser that lets no site store data', async ({ page, openChat }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'sessionStorage', {
      get() {
        throw new DOMException('Access is denied for this document.', 'SecurityError');
      },
    }),
  );
  await expect((await openChat()).input).toBeEditable();
});

test('a rejected key names the next step, and the prompt is kept', async ({ openChat }) => {
  const chat = await openChat({ env: { ANTHROPIC_API_KEY: 'not-the-right-key' } });
  await chat.ask('Is this safe?');
  await expect(chat.answer.getByRole('alert')).toContainText(/rejected the key.*Check the key in Settings/s);
  await expect(chat.button('Retry')).toBeVisible();
  await expect(chat.panel.getByRole('article', { name: 'Your prompt' })).toContainText('Is this safe?');
  await chat.input.press('ArrowUp');
  await expect(chat.input).toHaveValue('Is this safe?');
});

test('a stream that dies keeps its text, marked, across a reload, and Retry replaces it', async ({
  page,
  model,
  openChat,
}) => {
  const chat = await openChat();
  model.respond(() => ({ text: 'The rate dropped from', breakOff: 'reset' }));
  await chat.ask('What changed?');
  await page.reload();
  await expect(chat.answer).toContainText(/The rate dropped from.*Failed\s+This answer is incomplete/s);

  model.reply('The rate dropped from 20 to 2.');
  await chat.button('Retry').click();
  await expect(chat.answers).toHaveText([/from 20 to 2\./]);
  await expect(chat.answer).not.toContainText('incomplete');
});

test('stopped, cut-off and refused answers are kept and marked', async ({ model, openChat }) => {
  const chat = await openChat();
  model.reply(
    { text: 'First **half', holdUntil: new Promise(() => undefined) },
    { text: 'Try:\n\nsrc/tax.ts\n<<<<<<< SEARCH\n  const rate = 2;\n', stop: 'maxTokens' },
    { text: 'I would rather', stop: 'refusal' },
  );
  await chat.send('One');
  await expect(chat.answer.locator('strong')).toHaveText('half');
  await chat.button('Stop').click();
  await expect(chat.answer).toContainText('Stopped');
  await chat.ask('Two');
  await chat.ask('Three');
  await expect(chat.answers).toHaveText([
    /First half.*Stopped/s,
    /cannot be applied.*Cut off/s,
    /I would rather.*Refused/s,
  ]);
  await expect(chat.button('Apply…')).toHaveCount(0);
});

test('a selection that overflows is said before sending', async ({ model, openChat }) => {
  const big = (name: string) =>
    Array.from({ length: 350 }, (_, at) => `${name} says line number ${at} of many\n`).join('');
  const tip = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((name) => [`${name}.txt`, big(name)]));
  const chat = await openChat({
    repo: repoWith({ base: { 'README.md': 'Notes\n' }, tip }),
    env: { ASSAY_ANTHROPIC_CONTEXT_WINDOW: '24000' },
  });
  await expect(chat.budget).toContainText(/[1-4] of 5 files/);
  for (const path of Object.keys(tip)) await chat.tick(path).check();
  await chat.input.fill('Review it');
  await expect(chat.budget.getByRole('alert')).toBeVisible();
  await expect(chat.button('Send')).toBeDisabled();
  await chat.button('Tick what fits').click();
  await expect(chat.button('Send')).toBeEnabled();
  await chat.budget.getByRole('meter').click();
  await expect(chat.budget.getByLabel('Left out')).toContainText(/Not ticked.*e\.txt/s);
  expect(model.requests).toEqual([]);
});

test('HTML in an answer, a file name and a commit message shows as text', async ({
  page,
  model,
  openChat,
}) => {
  const markup = '<img src=x onerror=document.title=1>';
  const repo = repoWith({ base: { 'a.txt': 'a\n' }, tip: { [`${markup}.txt`]: 'b\n' } });
  repo.commit(`Add <b>bold</b> ${markup}`);
  const chat = await openChat({ repo });
  const script = '<script>document.title = 1</script>';
  model.reply(`${script}\n\nInline ${markup} [run](javascript:void(0)) ![chart](${model.url}/chart.png)`);
  await chat.ask(`About ${markup}`);

  await expect(chat.answer).toContainText(script);
  await expect(chat.answer).toContainText(`Inline ${markup} run`);
  await expect(chat.answer.getByRole('link')).toHaveText(['Image: chart']);
  await chat.button(`${markup}.txt`).click();
  await expect(page.getByRole('tab', { name: markup })).toBeVisible();
  await chat.button('Inspect the next request').click();
  await page.getByRole('dialog').getByText('Review summary').click();
  await expect(page.getByRole('dialog')).toContainText(`Add <b>bold</b> ${markup}`);
  await expect(page.locator('body').locator('img[src=x], img[src*=chart], b, script')).toHaveCount(0);
  expect(await page.title()).not.toBe('1');
});

import { expect, test } from './chat-page.ts';
import { interceptSocket } from './socket.ts';

test('an answer goes on through a reload, and can still be stopped', async ({ page, model, openChat }) => {
  const chat = await openChat();
  const ending = Promise.withResolvers();
  model.reply(
    { text: 'The rate fell.', holdUntil: ending.promise },
    { text: 'Half', holdUntil: new Promise(() => undefined) },
  );
  await chat.send('What changed?');
  await expect(chat.answer).toContainText('The rate fell.');
  await page.reload();
  await expect(chat.answer).toContainText(/The rate fell.*Answering…/s);
  ending.resolve(undefined);
  await expect(chat.button('Answer again')).toBeVisible();

  await chat.send('And then?');
  await expect(chat.answer).toContainText('Half');
  await page.reload();
  await chat.button('Stop').click();
  await expect(chat.answer).toContainText(/Half.*Stopped/s);
});

test('a dropped connection loses neither the answer nor what is typed meanwhile', async ({
  page,
  model,
  openChat,
}) => {
  const socket = await interceptSocket(page);
  const chat = await openChat();
  const ending = Promise.withResolvers();
  model.reply({ text: 'The rate fell.', holdUntil: ending.promise });
  await chat.send('What changed?');
  await expect(chat.answer).toContainText('The rate fell.');

  await socket.drop();
  const banner = page.getByText('Assay is not answering.');
  await expect(banner).toBeVisible();
  await expect(chat.answer).toContainText('Interrupted');
  await chat.input.fill('Typed in the dark');
  await expect(chat.budget).toContainText('Not available for now.');
  await page.keyboard.press('ControlOrMeta+p');
  await expect(page.getByRole('dialog')).toContainText('Not available for now.');
  await expect(page.getByText(/not answering|connection/)).toHaveCount(1);
  await page.keyboard.press('Escape');
  ending.resolve(undefined);
  socket.restore();
  await expect(banner).toBeHidden();
  await expect(chat.button('Answer again')).toBeVisible();
  await expect(chat.budget.getByRole('meter')).toBeVisible();
  await page.reload();
  await expect(chat.input).toHaveValue('Typed in the dark');
});

test('a prompt that waits for the context says so, and Stop gives it back', async ({
  page,
  model,
  openChat,
}) => {
  const socket = await interceptSocket(page);
  socket.hold(/chat\/(plan|defaultTicks)/);
  const chat = await openChat();
  await chat.input.fill('Is this safe?');
  await chat.button('Send').click();
  await expect(chat.budget).toContainText('Your prompt will be sent when this is done.');
  await chat.button('Stop').click();
  await expect(chat.button('Send')).toBeEnabled();
  socket.release();
  await expect(chat.tick('src/tax.ts')).toBeChecked();
  await expect(chat.input).toHaveValue('Is this safe?');
  expect(model.requests).toEqual([]);
});

test('Enter in a search waits for the results of what was typed', async ({ page, model, openChat }) => {
  const socket = await interceptSocket(page);
  const chat = await openChat();
  model.respond(() => 'Fine.');
  await chat.ask('About the tax');
  await chat.button('New conversation').click();
  await chat.ask('About the cart');

  async function enterEarly(route: RegExp, text: string) {
    socket.hold(route);
    await page.keyboard.type(text);
    await page.keyboard.press('Enter');
    socket.release();
  }

  await chat.input.pressSequentially('@');
  await expect(page.getByRole('option').first()).toContainText('cart.ts');
  await enterEarly(/chat\/mentions/, 'tax.t');
  await expect(chat.input).toHaveValue('@src/tax.ts ');

  await chat.input.clear();
  await chat.button('Search earlier prompts').click();
  await expect(page.getByRole('option').first()).toHaveText('About the cart');
  await enterEarly(/chat\/inputHistory/, 'tax');
  await expect(chat.input).toHaveValue('About the tax');

  await chat.button('Show conversations').click();
  await expect(chat.panel.getByRole('list', { name: 'Conversations' })).toContainText(/cart.*tax/s);
  await enterEarly(/conversations\/list/, 'tax');
  await expect(chat.panel.getByRole('article', { name: 'Your prompt' })).toContainText('About the tax');
});

test('a double click on Send sends once, and Escape just after Send shows what was sent', async ({
  page,
  model,
  openChat,
}) => {
  const socket = await interceptSocket(page);
  const chat = await openChat();
  await expect(chat.tick('src/tax.ts')).toBeChecked();
  model.reply('It is safe.', { text: 'Half', holdUntil: new Promise(() => undefined) });
  await chat.input.fill('Is this safe?');
  await chat.button('Send').dblclick();
  await expect.soft(chat.button('Answer again')).toBeVisible();
  await expect.soft(chat.input).toHaveValue('');

  await chat.input.fill('And the cart?');
  socket.holdReplies();
  await chat.input.press('ControlOrMeta+Enter');
  await expect.poll(() => model.requests.at(-1)?.text).toContain('And the cart?');
  await chat.input.press('Escape');
  socket.release();
  await expect(chat.answer).toContainText('Stopped');
  await expect(chat.panel.getByRole('article', { name: 'Your prompt' }).last()).toContainText(
    'And the cart?',
  );
  await expect(chat.input).toHaveValue('');
  expect(model.requests).toHaveLength(2);
});

import { describe, expect, test } from 'vitest';
import { answerText } from '#contract/chat-message.ts';
import { problemFrom, startApp } from '../../support/app.ts';
import { collect, startChat, taxRepo } from '../../support/chat.ts';
import { startAnthropic, startCompatible, startGoogle, startOpenAi } from '../../support/vendors/index.ts';

const never = new Promise(() => undefined);

describe.each([startAnthropic, startOpenAi, startGoogle, startCompatible])('%o', (start) => {
  test('streams an answer with a visible tool call, and goes on from it after the ticks change', async () => {
    const { server, ask, client } = await startChat({ vendor: start() });
    server.reply(
      {
        text: 'Let me look.',
        toolCalls: [{ name: 'read_file', input: { path: 'src/invoice.ts', start_line: 3 } }],
      },
      'The rate fell from 20 to 2 at `src/tax.ts:2`.',
      'Yes.',
    );

    const first = await ask('What changed?', { ticked: ['src/tax.ts'] });
    expect(first.answer).toMatchObject({
      state: 'complete',
      parts: [
        { type: 'text', text: 'Let me look.' },
        { type: 'tool', call: { label: 'Read src/invoice.ts:3-end', state: 'done' } },
        { type: 'text', text: 'The rate fell from 20 to 2 at `src/tax.ts:2`.' },
      ],
      citations: [{ text: 'src/tax.ts:2', target: { path: 'src/tax.ts', side: 'tip', line: 2 } }],
      usage: { requests: 2 },
    });
    expect(first.streamed.parts).toEqual(first.answer.parts);
    expect(server.requests[1].toolResults[0]).toContain('4\t  return net + taxOn(net);');

    const second = await ask('Is that a bug?', { ticked: ['src/discount.ts'] });
    expect(server.rejections).toEqual([]);
    expect(server.requests[2].text).toMatch(/What changed\?.*The rate fell.*Is that a bug\?$/s);
    expect(server.requests[2].text).not.toContain('const rate = 2;');
    expect(second.conversation.usage.inputTokens).toBe(
      server.requests.reduce((sum, { billed }) => sum + billed.inputTokens, 0),
    );
    const stored = await client.chat.conversations.get({ conversationId: second.conversation.id });
    expect(stored.messages).toEqual([first.prompt, first.answer, second.prompt, second.answer]);
  });
});

test('with no key the plan still works, and sending says how to add one and stores nothing', async () => {
  const { client, openChange } = startApp();
  const repo = taxRepo();
  const scope = { repo: repo.root, changeId: (await openChange(repo)).id };

  const plan = await client.chat.plan({ ...scope, ticked: ['src/tax.ts'] });
  expect(plan).toMatchObject({ model: null, estimatedCostUsd: null, blocked: { code: 'NO_MODEL' } });
  expect(plan.files).toContainEqual(expect.objectContaining({ path: 'src/tax.ts', state: 'full' }));
  expect((await problemFrom(collect(client.chat.send({ ...scope, text: 'Hello' })))).hint).toContain(
    'ANTHROPIC_API_KEY',
  );
  expect(await client.chat.conversations.list(scope)).toEqual([]);
});

test('with no change open, the chat is about the checked-out commit', async () => {
  const { server, client, repo } = await startChat();
  server.reply('It works out tax.');
  const { conversation } = await collect(client.chat.send({ repo: repo.root, text: 'Explain @src/tax.ts.' }));

  expect(conversation.branch).toBe('feat');
  expect(server.requests[0].text).toContain('2\t  const rate = 2;');
  expect(server.requests[0].text).not.toMatch(/## Review:|## Reverse diff/);
});

test.each([
  ['a refusal', { stop: 'refusal' }, 'refused', 'MODEL_REFUSED'],
  ['the token limit', { stop: 'maxTokens' }, 'cutOff', 'ANSWER_CUT_OFF'],
  ['a stream that dies', { breakOff: 'reset' }, 'failed', expect.any(String)],
] as const)('%s keeps the prompt and the partial answer, marked', async (_, ending, state, code) => {
  const { server, ask, client } = await startChat({ env: { ASSAY_MODEL_RETRIES: '0' } });
  server.reply({ text: 'The first half', ...ending });
  const { conversation } = await ask('Review it');

  const { messages } = await client.chat.conversations.get({ conversationId: conversation.id });
  expect(messages).toMatchObject([
    { text: 'Review it' },
    { state, problem: { code }, parts: [{ text: 'The first half' }] },
  ]);
});

test('a wrong key is named, and the prompt is kept for a retry', async () => {
  const { ask, client, repo } = await startChat({ env: { ANTHROPIC_API_KEY: 'not-the-right-one' } });
  const { answer } = await ask('A long and careful question');

  expect(answer.state).toBe('failed');
  expect(answer.problem?.message).toMatch(/key/);
  expect(await client.chat.inputHistory({ repo: repo.root })).toEqual(['A long and careful question']);
});

test('a request that breaks midway is sent again, and its text is not shown twice', async () => {
  const { server, ask } = await startChat();
  server.reply(
    { text: 'Looking.', toolCalls: [{ name: 'git_log', input: {} }] },
    { text: 'A false start', breakOff: 'error' },
    'The whole answer',
  );
  const { answer, streamed, events } = await ask('Review it');

  expect(answerText(answer)).toBe('Looking.\n\nThe whole answer');
  expect(streamed.parts).toEqual(answer.parts);
  expect(events).toContainEqual({ type: 'status', text: expect.stringContaining('Trying again') });
});

test('a tool loop that never ends is cut off, and bad arguments show as failed calls', async () => {
  const { server, ask } = await startChat();
  server.respond(() => ({ toolCalls: [{ name: 'read_file', input: { file: 3 } }] }));
  const { answer } = await ask('Review it');

  expect(answer).toMatchObject({ state: 'cutOff', problem: { code: 'STEP_LIMIT' } });
  expect(answer.parts[0]).toMatchObject({
    call: { state: 'failed', label: 'read_file, with invalid arguments' },
  });
});

test('stop keeps the partial answer; retry replaces it, and both are paid for', async () => {
  const { server, ask, client, scope } = await startChat();
  server.reply({ text: 'So far', holdUntil: never }, 'All of it');
  let conversationId = '';
  const stopped = await ask('Review it', {}, async (event) => {
    if (event.type === 'accepted') conversationId = event.conversation.id;
    if (event.type !== 'text') return;
    const busy = await problemFrom(collect(client.chat.send({ ...scope, conversationId, text: 'And?' })));
    expect(busy.code).toBe('CHAT_BUSY');
    await client.chat.stop({ conversationId });
  });
  expect(stopped.answer).toMatchObject({ state: 'stopped', parts: [{ text: 'So far' }] });

  const retried = await collect(client.chat.retry({ ...scope, conversationId, ticked: ['src/tax.ts'] }));
  expect(server.requests[1].text).not.toContain('So far');
  expect(retried.conversation).toMatchObject({ prompts: 1, usage: { requests: 2 } });
  expect((await client.chat.conversations.get({ conversationId })).messages).toMatchObject([
    { text: 'Review it', files: ['src/tax.ts'] },
    { state: 'complete', parts: [{ text: 'All of it' }] },
  ]);
});

test('aborting the call stops the answer and stores what had arrived', async () => {
  const { server, client, scope } = await startChat();
  server.reply({ text: 'So far', holdUntil: never });
  const abort = new AbortController();
  const { conversation } = await collect(
    client.chat.send({ ...scope, text: 'Review it' }, { signal: abort.signal }),
    (event) => event.type === 'text' && abort.abort(),
  );

  const { messages } = await client.chat.conversations.get({ conversationId: conversation.id });
  expect(messages[1]).toMatchObject({ state: 'stopped', parts: [{ text: 'So far' }] });
});

test('a local server that cuts the prompt is named, and an unknown price stays unknown', async () => {
  const { server, ask } = await startChat({ vendor: startCompatible({ contextWindow: 300 }) });
  server.reply('Looks fine to me.');
  const { answer, conversation } = await ask('Review it. '.repeat(300), { ticked: ['src/tax.ts'] });

  expect(answer).toMatchObject({ state: 'failed', problem: { code: 'PROMPT_TRUNCATED' } });
  expect(conversation.usage.costUsd).toBeNull();
});

test('answering again keeps the good answer until another is whole', async () => {
  const { server, ask, client, scope } = await startChat();
  server.reply(
    'The good answer',
    { status: 401 },
    { text: 'A cut one', stop: 'maxTokens' },
    'A better answer',
  );
  const conversationId = (await ask('Review it')).conversation.id;
  async function answerAgain() {
    await collect(client.chat.retry({ ...scope, conversationId }));
    return (await client.chat.conversations.get({ conversationId })).messages.slice(1);
  }
  const kept = (why: RegExp) => [
    { state: 'complete', parts: [{ text: 'The good answer' }], notices: [expect.stringMatching(why)] },
  ];

  expect(await answerAgain()).toMatchObject(kept(/is kept.*rejected the key/));
  expect(await answerAgain()).toMatchObject(kept(/is kept.*cut off/));
  expect(await client.chat.conversations.list({ ...scope, query: 'good' })).toHaveLength(1);
  expect(await answerAgain()).toMatchObject([{ parts: [{ text: 'A better answer' }], notices: [] }]);
});

test('once a file is excluded, lines quoted from it earlier are no longer sent', async () => {
  const { server, ask, client, scope } = await startChat();
  server.respond(() => 'The rate is low:\n```ts\nconst rate = 2;\n```');
  const quote = (path: string, line: number) => ({ path, side: 'tip', first: line, last: line });
  const { conversation } = await ask('Why?', {
    selections: [quote('src/tax.ts', 2), quote('src/invoice.ts', 4)],
  });
  await client.settings.update({ excludedPaths: ['src/tax.ts'] });
  await collect(client.chat.retry({ ...scope, conversationId: conversation.id }));
  await ask('And now?');

  expect(server.requests.map(({ text }) => text.includes('const rate = 2;'))).toEqual([true, false, false]);
  expect(server.requests[2].text).toMatch(/return net \+ taxOn.*Why\?.*The rate is low/s);
});

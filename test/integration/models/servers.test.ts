import { createServer } from 'node:http';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { SpendingCap } from '../../../src-main/engine/models/index.ts';
import { startWithModel } from '../../support/models.ts';
import { listen } from '../../support/network.ts';
import {
  startAnthropic,
  startCompatible,
  startOpenAi,
  startOpenRouter,
} from '../../support/vendors/index.ts';
import { demand, Rejection } from '../../support/vendors/script.ts';
import { ask, code, reads, readTool, VENDORS } from './prompts.ts';

const NO_RETRIES = { ASSAY_MODEL_RETRIES: '0' };
const output = z.object({ findings: z.array(z.object({ title: z.string(), fix: z.string().nullable() })) });
const FOUND = { findings: [{ title: 'The rate is wrong', fix: null }] };
const REAL = JSON.stringify(FOUND);
const DRAFT = 'Perhaps:\n```json\n{"findings": []}\n```\nNo, wait.';

describe('thinking that a server leaves in the text', () => {
  test.each([
    `<think>\n${DRAFT}\n</think>\n\n${REAL}`,
    `<think>${DRAFT}</think>\`\`\`json\n${REAL}\n\`\`\``,
    `${DRAFT}\n</think>\n${REAL}`,
    `${DRAFT}</think>${REAL}`,
    `<think>I end with </think> always. ${DRAFT}</think>\n${REAL}`,
    `[THINK]${DRAFT}[/THINK]${REAL}`,
    `<|channel|>analysis<|message|>${DRAFT}<|end|><|start|>assistant<|channel|>final<|message|>${REAL}`,
  ])('is not the answer: %j', async (text) => {
    const { server, turn } = await startWithModel(startCompatible());
    server.reply(text);
    expect(await turn({ ...ask(), output })).toMatchObject({ stop: 'done', output: FOUND });
  });

  test.each([`<think>\n${DRAFT}`, `${DRAFT}\n${REAL}`, `${DRAFT}\n</think>\n{"findings": [`])(
    'gives no clean result when the answer cannot be told from it: %j',
    async (text) => {
      const { server, turn } = await startWithModel(startCompatible(), NO_RETRIES);
      server.respond(() => text);
      expect((await turn({ ...ask(), output })).output).toBeNull();
    },
  );

  test('is not shown in a chat, while a tag that the answer quotes is kept', async () => {
    const { server, turn } = await startWithModel(startCompatible());
    const answer = 'It strips <think>a</think> and `</think>`.';
    const quoting = { findings: [{ title: answer, fix: null }] };
    server.reply(`\n<think>${DRAFT}</think>\n\n${answer}`, '<', { json: quoting });
    expect((await turn(ask())).text).toBe(answer);
    expect((await turn(ask())).text).toBe('<');
    expect((await turn({ ...ask(), output })).output).toEqual(quoting);
  });
});

test('an answer may leave out a nullable field, and no other', async () => {
  const { server, turn } = await startWithModel(startCompatible());
  server.reply(
    { json: { findings: [{ title: 'The rate is wrong' }] } },
    { json: {} },
    { json: { findings: [{}] } },
  );
  expect(await turn({ ...ask(), output })).toMatchObject({ output: FOUND, usage: { requests: 1 } });
  expect(await turn({ ...ask(), output })).toMatchObject({ stop: 'malformed' });
});

const DIALECTS = {
  'no finish reason': { finishReason: null },
  'an empty finish reason': { finishReason: '' },
  'a finish reason of its own': { finishReason: 'eos_token' },
  'no streaming': { neverStreams: true },
  'streaming refused': {
    check: ({ stream }) =>
      demand(!stream, "Unsupported value: 'stream' does not support true with this model."),
  },
  'max_tokens refused': {
    check: (body) =>
      demand(
        !body.max_tokens && body.max_completion_tokens,
        "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
      ),
  },
  'stream_options refused': {
    check({ stream_options }) {
      if (stream_options) throw new Rejection(422, 'stream_options');
    },
    errorBody: ({ message }) => ({
      detail: [{ loc: ['body', message], msg: 'Extra inputs are not permitted' }],
    }),
  },
  'schemas refused': {
    check: (body) => demand(!body.response_format, 'This model does not support json_schema.'),
  },
  'replayed thinking refused': {
    thinking: { reasoning_content: 'Let me see.' },
    check: ({ messages }) =>
      demand(!messages.some((one) => one.reasoning_content), "property 'reasoning_content' is unsupported"),
  },
};

test.each(Object.entries(DIALECTS))('a server with %s runs tools and answers', async (_name, dialect) => {
  const { server, turn } = await startWithModel(startCompatible(dialect), NO_RETRIES);
  server.reply(reads('a.ts', 'b.ts'), { json: FOUND }, { json: FOUND });

  expect(await turn({ ...ask(), tools: [readTool()], output })).toMatchObject({ output: FOUND });
  expect(server.requests[1].toolResults).toEqual(['content of a.ts', 'content of b.ts']);
  expect(await turn({ ...ask(), output })).toMatchObject({ output: FOUND });
  expect(server.rejections.length).toBeLessThanOrEqual(1);
});

test('an answer that the server aborted is not whole', async () => {
  const { server, turn } = await startWithModel(startCompatible({ finishReason: 'abort' }), NO_RETRIES);
  server.reply('So far');
  expect((await turn(ask())).problem).toMatchObject({ code: 'MODEL_INTERRUPTED' });
});

test.each(['reasoning', 'reasoning_content'])('thinking that came as %s goes back as that', async (field) => {
  const { server, turn } = await startWithModel(startCompatible({ thinking: { [field]: 'Hm.' } }));
  server.reply(reads('a.ts'), 'Fine.');
  await turn({ ...ask(), tools: [readTool()] });
  const entries = Object.entries(server.requests[1].body.messages[2]);
  expect(entries.filter(([name]) => name.startsWith('reasoning'))).toEqual([[field, 'Hm.']]);
});

test('an Azure deployment’s address keeps its query, and gets the key in its own header', async () => {
  const starting = await startCompatible();
  const { server, turn, client } = await startWithModel(Promise.resolve(starting), {
    ASSAY_OLLAMA_BASE_URL: `${starting.url}?api-version=2025-04-01`,
    ASSAY_OLLAMA_API_KEY: starting.key,
  });
  server.reply('Yes.');
  expect(await turn(ask())).toMatchObject({ stop: 'done' });
  expect(server.requests[0].headers['api-key']).toBe(server.key);
  expect(await client.models.list({ provider: 'ollama' })).toHaveLength(1);
});

test('a key that spans workspaces works once its workspace is given', async () => {
  const { server, client } = await startWithModel(startAnthropic({ workspaces: ['wrkspc_1'] }));
  server.respond(() => 'OK');
  expect(await client.models.test({ model: server.model })).toMatchObject({
    problem: { hint: expect.stringContaining('ANTHROPIC_WORKSPACE_ID') },
  });
  await client.settings.update({ providers: { anthropic: { workspaceId: 'wrkspc_1' } } });
  expect(await client.models.test({ model: server.model })).toMatchObject({ kind: 'ok' });

  const { turn } = await startWithModel(Promise.resolve(server), { ANTHROPIC_WORKSPACE_ID: 'wrkspc_1' });
  expect(await turn(ask())).toMatchObject({ stop: 'done' });
});

const sharing = (question: string) => ({
  sections: [
    { name: 'system', role: 'system' as const, text: 'You review code.' },
    { name: 'change', role: 'user' as const, text: code(400), cache: true },
    { name: 'question', role: 'user' as const, text: question },
  ],
  tools: [readTool()],
});

test.each([
  ['OpenAI', startOpenAi],
  ['Claude on OpenRouter', startOpenRouter],
])('%s reads a shared prefix, and a tool loop’s earlier steps, from the cache', async (_name, start) => {
  const { server, turn, model } = await startWithModel(start());
  server.reply('Yes.', reads('a.ts'), reads('b.ts'), 'No.');
  await turn(sharing('Is it safe?'));
  const { usage } = await turn(sharing('Is it fast?'));

  const [, first, second, third] = server.requests.map(({ billed }) => billed);
  expect(first.cacheReadTokens).toBeGreaterThan(0.95 * first.inputTokens);
  expect(third.cacheReadTokens).toBe(second.inputTokens);
  expect(usage.cacheReadTokens).toBeGreaterThan(0.9 * usage.inputTokens);
  expect(model.info.price.cacheRead).toBeLessThan(model.info.price.input / 5);
});

test.each([
  ['gpt-5.5', 0],
  ['gpt-5.6-terra', 1],
])('%s, which takes no cache breakpoint, still answers', async (id, rejections) => {
  const { server, turn } = await startWithModel(startOpenAi(), { ASSAY_MODEL: `openai/${id}` });
  server.respond(() => 'Yes.');
  for (const question of ['Safe?', 'Fast?'])
    expect(await turn(sharing(question))).toMatchObject({ stop: 'done' });
  expect(server.rejections).toHaveLength(rejections);
});

test.each([
  [
    'openai/gpt-6.1-sol',
    {
      contextWindow: 1_050_000,
      maxOutputTokens: 32_000,
      price: { input: 2, above: { promptTokens: 272_000, input: 4 } },
    },
  ],
  ['google/gemini-4-argon', { contextWindow: 1_048_576, price: { input: 4, output: 20, cacheRead: 0.2 } }],
  ['anthropic/claude-sonnet-5-6', { contextWindow: 1_000_000, price: { input: 2 } }],
  ['ollama/gpt-6.1-sol', { isWindowAssumed: true, price: null }],
])('the window and price of %s', async (name, facts) => {
  expect((await startWithModel(startAnthropic(), { ASSAY_MODEL: name })).model.info).toMatchObject(facts);
});

describe.each(VENDORS)('$vendor', ({ start }) => {
  test('a rejection is quoted, and its hint fits its cause', async () => {
    const { server, turn } = await startWithModel(start(), NO_RETRIES);
    const cases = [
      [400, 'Your credit balance is too low to access the API.', /Add credit/],
      [400, 'max_tokens: 32000 > 8192, the most that this model allows', /maxOutputTokens/],
      [400, 'llama2 does not support tools', /supports tools/],
      [404, 'No endpoints found that support tool use.', /supports tools/],
      [500, 'tools param requires --jinja flag', /tool calls on/],
      [400, 'The prompt triggered the content management policy.', /content filter/],
      [400, 'User location is not supported for the API use.', /another provider/],
      [400, 'gpt-7 is not a valid model ID', /Check the model/],
      [400, 'Something new went wrong.', /^The message is the provider’s own/],
    ] as const;
    for (const [status, message, hint] of cases) {
      server.reply({ status, message });
      expect((await turn(ask())).problem).toMatchObject({
        message: expect.stringContaining(message),
        hint: expect.stringMatching(hint),
      });
    }
  });

  test('an address that serves a web page, or speaks no TLS, is named as the cause', async () => {
    const site = await listen(
      createServer((_request, response) =>
        response.writeHead(200, { 'content-type': 'text/html' }).end('<html>'),
      ),
    );
    const server = await start();
    for (const [url, hint] of [
      [`http://${site}`, /the address in Settings/],
      [`https://${site}`, /http:\/\/ or https/],
    ] as const) {
      const variable = `ASSAY_${server.model.split('/')[0].toUpperCase()}_BASE_URL`;
      const { turn } = await startWithModel(Promise.resolve(server), { ...NO_RETRIES, [variable]: url });
      expect((await turn(ask())).problem?.hint).toMatch(hint);
    }
  });
});

test.each([
  ['a bare string', (message) => ({ error: message })],
  ['a flat object', (message) => ({ object: 'error', message })],
  ['a detail', (message) => ({ detail: message })],
])('an error that comes as %s is quoted', async (_name, shape) => {
  const { server, turn } = await startWithModel(
    startCompatible({ errorBody: ({ message }) => shape(message) }),
  );
  server.reply({ status: 400, message: 'No such adapter.' });
  expect((await turn(ask())).problem?.message).toBe('Ollama rejected the request: No such adapter.');
});

test('a limit that stops an answer is named', async () => {
  const { server, turn } = await startWithModel(startAnthropic(), {
    ...NO_RETRIES,
    ASSAY_MODEL_TIMEOUT: '0.05',
  });
  server.respond(() => new Promise(() => undefined));
  expect((await turn(ask())).problem?.message).toContain('0.05 s');

  const other = await startWithModel();
  other.server.reply({ text: 'First,', stop: 'maxTokens' });
  expect((await other.turn(ask())).problem?.message).toContain('32,000 tokens');
  expect((await other.turn(ask(), { cap: new SpendingCap(0.01) })).problem?.message).toContain('$0.010');
});

import { describe, expect, test } from 'vitest';
import { finishTurn, runTurn } from '../../../src-main/engine/models/index.ts';
import { startWithModel } from '../../support/models.ts';
import { ask, reads, readTool, VENDORS } from './prompts.ts';

const NO_RETRIES = { ASSAY_MODEL_RETRIES: '0' };
const never = new Promise<never>(() => undefined);

describe.each(VENDORS)('$vendor', ({ start }) => {
  test('a wrong key is named, never quoted and not retried', async () => {
    const key = 'plainly-the-wrong-one';
    const env = {
      ANTHROPIC_API_KEY: key,
      OPENAI_API_KEY: key,
      GEMINI_API_KEY: key,
      OPENROUTER_API_KEY: key,
      ASSAY_OLLAMA_API_KEY: key,
    };
    const { server, turn } = await startWithModel(start(), env);

    const end = await turn(ask());

    expect(end).toMatchObject({ stop: 'failed', problem: { code: 'KEY_REJECTED' } });
    expect(JSON.stringify(end)).not.toContain(key);
    expect(server.rejections).toHaveLength(1);
  });

  test('an unknown model is named', async () => {
    const { turn, model } = await startWithModel(start({ models: ['another'] }));
    const { problem } = await turn(ask());
    expect(problem).toMatchObject({ code: 'MODEL_UNKNOWN', message: expect.stringContaining(model.info.id) });
  });

  test('a rate limit and an overload are retried after the wait that is asked for', async () => {
    const { server, turn } = await startWithModel(start());
    server.reply(
      { status: 429, retryAfter: 0.02 },
      { status: 529, retryAfter: new Date(0).toUTCString() },
      'Yes.',
    );

    const end = await turn(ask());

    expect(end).toMatchObject({ stop: 'done', text: 'Yes.' });
    expect(end.events.filter(({ type }) => type === 'retry')).toMatchObject([
      { attempt: 1, of: 3, waitMs: 20, problem: { code: 'MODEL_RATE_LIMITED' } },
      { attempt: 2, of: 3, waitMs: 0, problem: { code: 'MODEL_OVERLOADED' } },
    ]);
  });

  test('retries end, and an hour’s wait is reported instead of sat out', async () => {
    const { server, turn } = await startWithModel(start());
    server.respond(() => ({ status: 500 }));
    expect(await turn(ask())).toMatchObject({ stop: 'failed', problem: { code: 'MODEL_SERVER_ERROR' } });
    expect(server.requests).toHaveLength(4);

    server.reply({ status: 429, retryAfter: 3600 });
    expect((await turn(ask())).problem?.hint).toContain('60 minutes');
  });

  test('silence is a timeout, before the answer or within it', async () => {
    const { server, turn } = await startWithModel(start(), { ...NO_RETRIES, ASSAY_MODEL_TIMEOUT: '0.05' });
    server.reply({ text: 'So far', holdUntil: never });
    server.respond(() => never);

    const ends = [await turn(ask()), await turn(ask())];

    expect(ends.map(({ problem }) => problem?.code)).toEqual(['MODEL_TIMEOUT', 'MODEL_TIMEOUT']);
  });

  test.each(['error', 'reset', 'close'] as const)(
    'a stream that dies (%s) keeps its part, marked',
    async (breakOff) => {
      const { server, turn } = await startWithModel(start(), NO_RETRIES);
      server.reply({ text: 'The first half', breakOff });

      const end = await turn(ask());

      expect(end).toMatchObject({ stop: 'failed', text: 'The first half' });
      expect(end.problem?.code).toMatch(
        breakOff === 'error' ? /MODEL_(OVERLOADED|INTERRUPTED)/ : 'MODEL_INTERRUPTED',
      );
      expect(end.usage.inputTokens).toBeGreaterThan(0);
    },
  );

  test('a retry takes back the failed attempt’s text, and no more', async () => {
    const { server, turn } = await startWithModel(start());
    server.reply({ text: 'Looking.', ...reads('a.ts') }, { text: 'It is', breakOff: 'error' }, 'It is fine.');

    const { events, text } = await turn({ ...ask(), tools: [readTool()] });

    let shown = '';
    for (const event of events) {
      if (event.type === 'text') shown += event.text;
      if (event.type === 'retry') shown = shown.slice(0, shown.length - event.discardedChars);
    }
    expect([shown, text]).toEqual(['Looking.\n\nIt is fine.', 'Looking.\n\nIt is fine.']);
  });

  test('a refusal, a cut-off and an empty answer are not answers', async () => {
    const { server, turn } = await startWithModel(start(), NO_RETRIES);
    const read: string[] = [];
    const tools = [readTool((path) => String(read.push(path)))];
    server.reply({ stop: 'refusal' }, { text: 'First,', stop: 'maxTokens', ...reads('a.ts') }, '');

    expect(await turn(ask())).toMatchObject({ stop: 'refused', problem: { code: 'MODEL_REFUSED' } });
    expect(await turn({ ...ask(), tools })).toMatchObject({ stop: 'cutOff', text: 'First,' });
    expect(await turn(ask())).toMatchObject({ stop: 'failed' });
    expect(read).toEqual([]);
  });

  test('stopping keeps what was written, and is no error', async () => {
    const { server, model } = await startWithModel(start());
    server.reply({ text: 'So far', holdUntil: never });
    const stop = new AbortController();

    const end = await finishTurn(runTurn(model, ask(), { signal: stop.signal }), ({ type }) => {
      if (type === 'text') stop.abort();
    });

    expect(end).toMatchObject({ stop: 'cancelled', text: 'So far', problem: null });
  });

  test('a server that is not running is named by its address', async () => {
    const { server, turn } = await startWithModel(start(), NO_RETRIES);
    await server.close();
    const message = expect.stringContaining(new URL(server.url).host);
    expect((await turn(ask())).problem).toMatchObject({ code: 'MODEL_UNREACHABLE', message });
  });
});

test('stopping ends the wait for a retry', async () => {
  const { server, model } = await startWithModel();
  server.reply({ status: 429, retryAfter: 119 }, 'Too late.');
  const stop = new AbortController();

  const end = await finishTurn(runTurn(model, ask(), { signal: stop.signal }), ({ type }) => {
    if (type === 'retry') stop.abort();
  });

  expect(end).toMatchObject({ stop: 'cancelled', text: '', usage: { requests: 1 } });
});

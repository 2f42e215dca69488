import { expect, test } from 'vitest';
import { z } from 'zod';
import { startWithModel } from '../../support/models.ts';
import {
  startAnthropic,
  startCompatible,
  startGoogle,
  startOpenAi,
  startOpenRouter,
} from '../../support/vendors/index.ts';
import { ask, reads, readTool } from './prompts.ts';

const marked = { type: 'text', text: 'a', cache_control: { type: 'ephemeral' } };
const ANTHROPIC = [startAnthropic, '/v1/messages'] as const;
const OPENAI = [startOpenAi, '/responses'] as const;
const GOOGLE = [startGoogle, '/models/gemini:streamGenerateContent?alt=sse'] as const;
const LOCAL = [startCompatible, '/chat/completions'] as const;

// Each case takes a request that was accepted, and breaks one of the vendor's rules.
test.each([
  ['bound to a different conversation', ANTHROPIC, (body) => (body.system[0].text += '!')],
  ['bound to a different conversation', ANTHROPIC, (body) => (body.tools[0].description += '!')],
  ['must start with its thinking block', ANTHROPIC, (body) => body.messages[1].content.shift()],
  ['maximum of 4 blocks', ANTHROPIC, (body) => body.messages[2].content.push(marked, marked, marked)],
  ['needs a tool_result', ANTHROPIC, (body) => (body.messages[2].content = 'Go on')],
  ['prefill', ANTHROPIC, (body) => body.messages.push({ role: 'assistant', content: '{' })],
  ['non-whitespace', ANTHROPIC, (body) => body.messages[2].content.push({ type: 'text', text: '' })],
  ['temperature', ANTHROPIC, (body) => (body.temperature = 0)],
  ['cannot be forced', ANTHROPIC, (body) => (body.tool_choice = { type: 'any' })],
  ['unsupported schema keyword', ANTHROPIC, (body) => (body.output_config.format.schema.nullable = true)],
  ['must include every key', OPENAI, (body) => (body.text.format.schema.required = [])],
  ['No tool output', OPENAI, (body) => body.input.pop()],
  [
    'not persisted',
    OPENAI,
    (body) => delete body.input.find(({ type }) => type === 'reasoning').encrypted_content,
  ],
  ['thought_signature', GOOGLE, (body) => delete body.contents[1].parts[0].thoughtSignature],
  ['number of function response parts', GOOGLE, (body) => body.contents.pop()],
  ['valid role', GOOGLE, (body) => (body.contents[0].role = 'system')],
  ['not supported on this model', OPENAI, (body) => (body.model = 'gpt-5.5')],
  ['thought_signature', [startOpenRouter, LOCAL[1]], (body) => delete body.messages.at(-2).reasoning_details],
  ['needs a tool message', LOCAL, (body) => body.messages.pop()],
])('a stand-in rejects with "%s"', async (reason, [start, path], spoil) => {
  const { server, turn } = await startWithModel(start());
  server.reply(reads('a.ts'), { json: { isSafe: true } });
  await turn({ ...ask(), tools: [readTool()], output: z.object({ isSafe: z.boolean() }) });
  const { body } = server.requests[1];
  const headers = {
    authorization: `Bearer ${server.key}`,
    'x-goog-api-key': server.key,
    'anthropic-version': '2026-10-21',
  };

  spoil(body);
  const response = await fetch(server.url + path, { method: 'POST', headers, body: JSON.stringify(body) });

  expect(response.ok).toBe(false);
  expect(server.rejections).toEqual([expect.stringContaining(reason)]);
});

import {
  argumentsOf,
  demand,
  namedFrame,
  outputTokensOf,
  piecesOf,
  Rejection,
  schemaNodes,
  tokensIn,
} from './script.ts';
import { blocksOf, PrefixCache } from './prefix-cache.ts';
import type { Vendor } from './server.ts';

const ERROR_CODES = { 401: 'invalid_api_key', 404: 'model_not_found', 429: 'rate_limit_exceeded' };

export const openAiError = ({ status, message, type }: Rejection) => ({
  error: {
    message,
    type: status >= 500 ? 'server_error' : 'invalid_request_error',
    param: null,
    code: type ?? ERROR_CODES[status] ?? null,
  },
});

export const openAiModelList = (ids: string[]) => ({
  object: 'list',
  data: ids.map((id) => ({ id, object: 'model' })),
});

export const textOf = (content) =>
  typeof content === 'string' ? content : (content ?? []).map(({ text }) => text).join('');

function checkStrict(schema) {
  demand(schema.type === 'object', 'Invalid schema: the root must be an object.');
  for (const { type, properties = {}, required = [], additionalProperties, oneOf } of schemaNodes(schema)) {
    demand(!oneOf, "Invalid schema: 'oneOf' is not permitted.");
    if (type !== 'object') continue;
    demand(additionalProperties === false, "Invalid schema: 'additionalProperties' must be false.");
    demand(
      Object.keys(properties).every((key) => required.includes(key)),
      "Invalid schema: 'required' must include every key in properties.",
    );
  }
}

function check({ model, input, tools = [], text, store, stream, max_output_tokens = 16, temperature }) {
  demand(stream === true, 'The stand-in only streams.');
  demand(max_output_tokens >= 16 && max_output_tokens <= 128_000, "Invalid 'max_output_tokens'.");
  demand(temperature === undefined, "Unsupported parameter: 'temperature'.");
  for (const tool of tools) {
    demand(/^[\w-]{1,64}$/.test(tool.name), "Invalid 'tools[].name'.");
    if (tool.strict) checkStrict(tool.parameters);
  }
  if (text?.format?.strict) checkStrict(text.format.schema);
  const idsOf = (type) =>
    String(
      input
        .filter((item) => item.type === type)
        .map(({ call_id }) => call_id)
        .sort(),
    );
  demand(
    idsOf('function_call') === idsOf('function_call_output'),
    'No tool output found for a function call.',
  );
  for (const item of input) {
    for (const { type, prompt_cache_breakpoint: breakpoint } of blocksOf(item.content)) {
      demand(!breakpoint || type === 'input_text', "Unknown parameter: 'prompt_cache_breakpoint'.");
      demand(
        !breakpoint || /^gpt-(6|5\.6(?!-terra))/.test(model),
        'prompt_cache_breakpoint is not supported on this model',
      );
    }
    const needsStore =
      item.type === 'item_reference' || (item.type === 'reasoning' && !item.encrypted_content);
    if (store === false && needsStore)
      throw new Rejection(404, 'Items are not persisted when `store` is false.');
  }
}

/** A prefix is cached only at a marked part and at the last message, and found again only under the same key. */
function asCacheRequest({ model, prompt_cache_key: key, tools, input }) {
  const messages = input.map(({ role, content, ...item }) => ({
    role,
    content: blocksOf(content ?? item.output ?? JSON.stringify(item)).map(
      ({ text, prompt_cache_breakpoint }) => ({ text, cache_control: prompt_cache_breakpoint }),
    ),
  }));
  return { model: [model, key ?? Math.random()], tools, messages, cache_control: true };
}

/** The Responses API of a reasoning model. */
export function openAi(): Vendor {
  const cache = new PrefixCache();
  let ids = 0;
  return {
    model: 'openai/gpt-6.1-sol',
    basePath: '/v1',
    env: (url, key) => ({ OPENAI_BASE_URL: url, OPENAI_API_KEY: key }),
    isAuthorized: ({ headers }, key) => headers.authorization === `Bearer ${key}`,

    read({ url }, body, contextWindow = 1_000_000) {
      if (url !== '/v1/responses') throw new Rejection(404, 'Not found');
      check(body);
      const texts = (items) => items.map((item) => textOf(item.content ?? item.output)).filter(Boolean);
      const text = texts(body.input).join('\n\n');
      if (tokensIn(text) > contextWindow)
        throw new Rejection(400, 'Your input is too long.', 'context_length_exceeded');
      return {
        model: body.model,
        system: texts(body.input.filter(({ role }) => role === 'system' || role === 'developer')).join(
          '\n\n',
        ),
        text,
        tools: (body.tools ?? []).map(({ name }) => name),
        toolResults: texts(body.input.filter(({ type }) => type === 'function_call_output')),
        wantsJson: body.text?.format?.type === 'json_schema',
      };
    },

    stream({ body }, answer) {
      const { text, toolCalls = [], stop } = answer;
      const billed = cache.bill(asCacheRequest(body));
      let itemCount = 0;
      function item(fields: object, deltaType = '', content = '', done = {}) {
        const place = { output_index: itemCount++, item_id: `item_${++ids}` };
        const whole = { id: place.item_id, ...fields };
        return [
          { type: 'response.output_item.added', ...place, item: whole },
          ...piecesOf(content).map((delta) => ({ type: deltaType, ...place, content_index: 0, delta })),
          { type: 'response.output_item.done', ...place, item: { ...whole, status: 'completed', ...done } },
        ];
      }
      const isEncrypted = body.include?.includes('reasoning.encrypted_content');
      const said = stop === 'refusal' ? (text ?? 'I cannot help with that.') : text;
      const response = { id: `resp_${++ids}`, created_at: 1, model: body.model };
      const opening = [
        { type: 'response.created', response },
        ...item({ type: 'reasoning', summary: [], encrypted_content: isEncrypted ? `sealed-${ids}` : null }),
        ...(said
          ? item(
              { type: 'message', role: 'assistant' },
              `response.${stop === 'refusal' ? 'refusal' : 'output_text'}.delta`,
              said,
            )
          : []),
      ];
      const closing = [
        ...toolCalls.flatMap(({ name, input }) =>
          item(
            { type: 'function_call', call_id: `call_${++ids}`, name, arguments: '' },
            'response.function_call_arguments.delta',
            argumentsOf(input),
            { arguments: argumentsOf(input) },
          ),
        ),
        {
          type: stop === 'maxTokens' ? 'response.incomplete' : 'response.completed',
          response: {
            ...response,
            incomplete_details: stop === 'maxTokens' ? { reason: 'max_output_tokens' } : null,
            usage: {
              input_tokens: billed.inputTokens,
              input_tokens_details: {
                cached_tokens: billed.cacheReadTokens,
                cache_write_tokens: billed.cacheWriteTokens,
              },
              output_tokens: outputTokensOf(answer),
            },
          },
        },
      ];
      const errorFrame = namedFrame({
        type: 'error',
        sequence_number: 99,
        code: 'server_error',
        message: 'Overloaded',
      });
      return { billed, opening: opening.map(namedFrame), closing: closing.map(namedFrame), errorFrame };
    },

    errorBody: openAiError,
    modelList: openAiModelList,
  };
}

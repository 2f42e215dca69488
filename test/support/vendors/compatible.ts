import { openAiError, openAiModelList, textOf } from './openai.ts';
import {
  argumentsOf,
  dataFrame,
  demand,
  outputTokensOf,
  piecesOf,
  Rejection,
  tokensIn,
  uncached,
  type Billed,
  type SeenRequest,
} from './script.ts';
import type { Vendor } from './server.ts';

function check({ messages, tools, response_format }) {
  demand(messages?.length > 0, "'messages' must not be empty.");
  demand(!(tools?.length && response_format), 'Cannot use custom grammar constraints with tools.');
  const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls);
  const answered = messages.flatMap(({ role, tool_call_id }) => (role === 'tool' ? [tool_call_id] : []));
  demand(String(calls.map(({ id }) => id)) === String(answered), 'Each tool call needs a tool message.');
  for (const call of calls) {
    try {
      demand(typeof JSON.parse(call.function.arguments) === 'object', '');
    } catch {
      throw new Rejection(400, 'invalid tool call arguments');
    }
  }
}

/** How one server departs from the usual form. */
export interface Dialect {
  /** Throws for what only this server refuses. */
  check?(body: SeenRequest['body']): void;
  errorBody?(rejection: Rejection): object;
  /** In place of the usual finish reason. Null sends none before `[DONE]`. */
  finishReason?: string | null;
  /** It answers with one completion, even when asked to stream. */
  neverStreams?: boolean;
  /** The delta that carries the model's thinking. By default, Ollama's. */
  thinking?: object;
  bill?(body: SeenRequest['body']): Billed;
}

/** Chat Completions, as a local server speaks it. */
export function compatible(dialect: Dialect = {}): Vendor {
  let ids = 0;
  return {
    model: 'ollama/qwen3-coder:30b',
    basePath: '/v1',
    env: (url) => ({ ASSAY_OLLAMA_BASE_URL: url }),
    isAuthorized: ({ headers }, key) => [undefined, `Bearer ${key}`].includes(headers.authorization),

    read({ url }, body) {
      if (url.split('?')[0] !== '/v1/chat/completions') throw new Rejection(404, 'Not found');
      check(body);
      dialect.check?.(body);
      const texts = (only?: string) =>
        body.messages.filter(({ role }) => !only || role === only).map(({ content }) => textOf(content));
      return {
        model: body.model,
        system: texts('system').join('\n\n'),
        text: texts().filter(Boolean).join('\n\n'),
        tools: (body.tools ?? []).map((tool) => tool.function.name),
        toolResults: texts('tool'),
        wantsJson:
          body.response_format?.type === 'json_schema' || texts('system').join().includes('fits this schema'),
      };
    },

    stream({ body, text: prompt }, answer, contextWindow = Infinity) {
      const { text = '', toolCalls = [], stop } = answer;
      const billed =
        dialect.bill?.(body) ??
        uncached(tokensIn(prompt) > contextWindow ? contextWindow / 2 : tokensIn(prompt));
      const chunk = (delta: object, finish_reason: string | null = null) =>
        dataFrame({ id: 'chatcmpl-1', model: body.model, choices: [{ index: 0, delta, finish_reason }] });
      const {
        thinking = { reasoning: 'Let me see.' },
        finishReason: natural = toolCalls.length > 0 ? 'tool_calls' : 'stop',
      } = dialect;
      const finish_reason = stop ? { maxTokens: 'length', refusal: 'content_filter' }[stop] : natural;
      const usage = {
        prompt_tokens: billed.inputTokens,
        completion_tokens: outputTokensOf(answer),
        total_tokens: billed.inputTokens + outputTokensOf(answer),
        prompt_tokens_details: {
          cached_tokens: billed.cacheReadTokens,
          cache_write_tokens: billed.cacheWriteTokens,
        },
      };
      const calls = toolCalls.map(({ name, input }) => ({
        id: `call_${++ids}`,
        type: 'function',
        function: { name, arguments: argumentsOf(input) },
      }));
      const message = { role: 'assistant', content: text, tool_calls: calls, ...thinking };
      return {
        billed,
        whole:
          dialect.neverStreams || !body.stream
            ? { choices: [{ index: 0, message, finish_reason }], usage }
            : undefined,
        opening: [
          chunk({ role: 'assistant', ...thinking }),
          ...piecesOf(text).map((content) => chunk({ content })),
        ],
        closing: [
          ...calls.map((call, index) => chunk({ tool_calls: [{ index, ...call }] })),
          chunk({}, finish_reason),
          ...(body.stream_options?.include_usage ? [dataFrame({ choices: [], usage })] : []),
          'data: [DONE]\n\n',
        ],
        errorFrame: dataFrame({ error: { message: 'Overloaded', type: 'server_error' } }),
      };
    },

    errorBody: dialect.errorBody ?? openAiError,
    modelList: openAiModelList,
  };
}

import Anthropic, { APIError } from '@anthropic-ai/sdk';
import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema';
import type { ListedModel } from '#contract/models.ts';
import { ProviderError } from '../failures.ts';
import type { Section } from '../prompt.ts';
import {
  groupByRole,
  type Endpoint,
  type Exchange,
  type Provider,
  type Reply,
  type Request,
  type Tokens,
} from '../provider.ts';
import { rejectingPages } from './errors.ts';

const MAX_BREAKPOINTS = 4;
/** The connection's own timeouts apply; the SDK's must never fire first. */
const NEVER_MS = 2 ** 31 - 1;

type Cacheable = Anthropic.TextBlockParam | Anthropic.ToolResultBlockParam;

function paramsOf(request: Request): Anthropic.MessageStreamParams {
  const breakpoints: Cacheable[] = [];

  function blockOf({ text, cache }: Section): Anthropic.TextBlockParam {
    const block = { type: 'text' as const, text };
    if (cache) breakpoints.push(block);
    return block;
  }

  function messagesOf(exchange: Exchange): Anthropic.MessageParam[] {
    if (exchange.kind === 'correction') {
      return [
        { role: 'assistant', content: exchange.answer },
        { role: 'user', content: exchange.note },
      ];
    }
    const results = exchange.results.map(({ id, text, isError }) => ({
      type: 'tool_result' as const,
      tool_use_id: id,
      content: text,
      ...(isError && { is_error: true }),
    }));
    // One moving breakpoint lets each step of the tool loop read the steps before it from the cache.
    if (exchange === request.exchanges.at(-1)) breakpoints.push(...results.slice(-1));
    const answer: Anthropic.MessageParam[] = [
      { role: 'assistant', content: exchange.replay as Anthropic.ContentBlockParam[] },
    ];
    return results.length > 0 ? [...answer, { role: 'user', content: results }] : answer;
  }

  const system = request.sections.filter(({ role }) => role === 'system').map(blockOf);
  const messages = groupByRole(request.sections.filter(({ role }) => role !== 'system'))
    .map(({ role, sections }) => ({ role, content: sections.map(blockOf) }) as Anthropic.MessageParam)
    .concat(request.exchanges.flatMap(messagesOf));
  for (const block of breakpoints.slice(-MAX_BREAKPOINTS)) block.cache_control = { type: 'ephemeral' };

  const tools = request.tools.map(({ name, description, schema }) => ({
    name,
    description,
    input_schema: schema as Anthropic.Tool.InputSchema,
  }));
  const { outputSchema } = request;
  return {
    model: request.modelId,
    max_tokens: request.maxOutputTokens,
    ...(tools.length > 0 && { tools }),
    ...(system.length > 0 && { system }),
    messages,
    ...(outputSchema && {
      output_config: { format: { type: 'json_schema', schema: transformJSONSchema(outputSchema) } },
    }),
  };
}

function tokensOf(usage: Anthropic.Usage): Tokens {
  const cacheReadTokens = usage.cache_read_input_tokens ?? 0;
  const cacheWriteTokens = usage.cache_creation_input_tokens ?? 0;
  const inputTokens = usage.input_tokens + cacheReadTokens + cacheWriteTokens;
  return { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens: usage.output_tokens };
}

const FINISHES: Record<string, Reply['finish']> = {
  end_turn: 'done',
  stop_sequence: 'done',
  tool_use: 'tools',
  // The reply is sent back as it is, with no results.
  pause_turn: 'tools',
  max_tokens: 'cutOff',
  refusal: 'refused',
  model_context_window_exceeded: 'windowFull',
  schema_enforcement_failed: 'malformed',
};

function replyOf({ content, stop_reason, stop_details, usage }: Anthropic.Message): Reply {
  const finish = FINISHES[stop_reason ?? ''];
  if (!finish)
    throw new ProviderError(`it stopped for the reason "${stop_reason}"`, { type: 'unknown_stop' });
  // At any other stop, a call's input may be cut short and still look valid.
  const uses = stop_reason === 'tool_use' ? content.filter((block) => block.type === 'tool_use') : [];
  return {
    finish,
    detail: stop_details?.explanation ?? stop_details?.category ?? undefined,
    calls: uses.map(({ id, name, input }) => ({ id, name, input })),
    replay: content.filter((block) => block.type !== 'text' || block.text.trim() !== ''),
    tokens: tokensOf(usage),
  };
}

function toProviderError(error: unknown): ProviderError {
  if (error instanceof ProviderError) return error;
  if (!(error instanceof APIError)) return new ProviderError(String(error), { cause: error });
  const { apiMessage, message, status, type, headers } = error as APIError;
  return new ProviderError(apiMessage ?? message, { status, type, headers, cause: error });
}

export function anthropicProvider({ baseUrl, key, fetch, workspaceId }: Endpoint): Provider {
  // Whatever is left out here, the SDK takes from the environment or from profiles on disk.
  const client = new Anthropic({
    apiKey: key ?? 'none',
    authToken: null,
    baseURL: baseUrl.replace(/\/v1$/, ''),
    fetch: rejectingPages(fetch),
    defaultHeaders: workspaceId ? { 'anthropic-workspace-id': workspaceId } : {},
    maxRetries: 0,
    timeout: NEVER_MS,
    streamIdleTimeout: NEVER_MS,
    openTelemetry: false,
    logLevel: 'off',
  });

  return {
    async *send(request, signal) {
      const params = paramsOf(request);
      try {
        const stream = client.messages.stream(params, { signal });
        for await (const event of stream) {
          if (event.type === 'message_start') yield { type: 'start', tokens: tokensOf(event.message.usage) };
          if (event.type === 'content_block_delta' && event.delta.type === 'text_delta') {
            yield { type: 'text', text: event.delta.text };
          }
        }
        return replyOf(await stream.finalMessage());
      } catch (error) {
        throw toProviderError(error);
      }
    },

    async listModels(signal) {
      const models: ListedModel[] = [];
      try {
        for await (const model of client.models.list({ limit: 100 }, { signal })) {
          if (model.lifecycle !== 'retired')
            models.push({ id: model.id, contextWindow: model.max_input_tokens ?? null });
        }
      } catch (error) {
        throw toProviderError(error);
      }
      return models;
    },
  };
}

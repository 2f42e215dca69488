import {
  APICallError,
  jsonSchema,
  Output,
  streamText,
  tool,
  type AssistantModelMessage,
  type FinishReason,
  type LanguageModel,
  type LanguageModelUsage,
  type ModelMessage,
} from 'ai';
import { ProviderError } from '../failures.ts';
import type { JsonSchema } from '../prompt.ts';
import {
  groupByRole,
  type Endpoint,
  type Exchange,
  type Protocol,
  type Provider,
  type Reply,
  type Request,
  type Tokens,
  type ToolCall,
} from '../provider.ts';
import { listGoogleModels, listOpenAiModels } from './model-lists.ts';

type SdkProtocol = Exclude<Protocol, 'anthropic'>;
/** The SDK would send a model that is named by a string to its maker's gateway. */
type ModelObject = Exclude<LanguageModel, string>;

globalThis.AI_SDK_LOG_WARNINGS = false;

async function createModel(
  protocol: SdkProtocol,
  { baseUrl, key, fetch }: Endpoint,
  id: string,
): Promise<ModelObject> {
  const options = { baseURL: baseUrl, apiKey: key ?? '', fetch };
  if (protocol === 'openai') return (await import('@ai-sdk/openai')).createOpenAI(options)(id);
  if (protocol === 'google') return (await import('@ai-sdk/google')).createGoogle(options)(id);
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return createOpenAICompatible({
    ...options,
    name: 'compatible',
    supportsStructuredOutputs: true,
    includeUsage: true,
  })(id);
}

function messagesOf(exchange: Exchange): ModelMessage[] {
  if (exchange.kind === 'correction') {
    return [
      { role: 'assistant', content: exchange.answer },
      { role: 'user', content: exchange.note },
    ];
  }
  const content = exchange.results.map(({ id, name, text, isError }) => ({
    type: 'tool-result' as const,
    toolCallId: id,
    toolName: name,
    output: { type: isError ? ('error-text' as const) : ('text' as const), value: text },
  }));
  return [...(exchange.replay as AssistantModelMessage[]), { role: 'tool', content }];
}

function promptOf(
  { sections, exchanges, outputSchema }: Request,
  protocol: SdkProtocol,
): { instructions?: string; messages: ModelMessage[] } {
  const join = (group: { text: string }[]): string => group.map(({ text }) => text).join('\n\n');
  const system: { text: string }[] = sections.filter(({ role }) => role === 'system');
  // A local server turns the schema into a grammar, if it uses it at all. Its model never sees it.
  if (outputSchema && protocol === 'compatible') {
    system.push({ text: `Your final answer is JSON that fits this schema: ${JSON.stringify(outputSchema)}` });
  }
  const messages = groupByRole(sections.filter(({ role }) => role !== 'system')).map(
    (group) => ({ role: group.role, content: join(group.sections) }) as ModelMessage,
  );
  return {
    ...(system.length > 0 && { instructions: join(system) }),
    messages: [...messages, ...exchanges.flatMap(messagesOf)],
  };
}

/** OpenAI enforces a schema only if it has no optional field and no `oneOf`, and otherwise rejects it. */
function isEnforceable(node: unknown): boolean {
  if (typeof node !== 'object' || node === null) return true;
  const { type, oneOf, properties = {}, required = [], additionalProperties } = node as JsonSchema;
  const isClosed =
    additionalProperties === false &&
    Object.keys(properties as object).length === (required as string[]).length;
  return !oneOf && (type !== 'object' || isClosed) && Object.values(node).every(isEnforceable);
}

function tokensOf({ inputTokens, inputTokenDetails, outputTokens }: LanguageModelUsage): Tokens | null {
  if (!inputTokens) return null;
  const { cacheReadTokens = 0, cacheWriteTokens = 0 } = inputTokenDetails;
  return { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens: outputTokens ?? 0 };
}

function finishOf(reason: FinishReason, calls: readonly ToolCall[]): Reply['finish'] {
  if (reason === 'length') return 'cutOff';
  if (reason === 'content-filter') return 'refused';
  // Some servers say "stop" after a tool call.
  if (reason === 'stop' || reason === 'tool-calls') return calls.length > 0 ? 'tools' : 'done';
  throw new ProviderError('the stream ended early');
}

/** Vendors nest their error objects to different depths. */
function findField(value: unknown, names: readonly string[]): string | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const fields = value as Record<string, unknown>;
  const own = names.map((name) => fields[name]).filter((field) => typeof field === 'string');
  return findField(fields.error ?? fields.data, names) ?? (own.join(' ') || undefined);
}

/** Gemini says how long to wait in the body. */
function headersOf({ responseHeaders, responseBody = '' }: APICallError): Headers {
  const delay = /"retryDelay":\s*"([\d.]+)s"/.exec(responseBody)?.[1];
  return new Headers({ ...(delay && { 'retry-after': delay }), ...responseHeaders });
}

function toProviderError(error: unknown): ProviderError {
  if (error instanceof ProviderError) return error;
  const isCall = APICallError.isInstance(error);
  const status = isCall && (error.statusCode ?? 0) >= 300 ? error.statusCode : undefined;
  return new ProviderError(findField(error, ['message']) ?? String(error), {
    status,
    type: findField(error, ['type', 'code', 'status']),
    headers: isCall ? headersOf(error) : undefined,
    cause: error,
  });
}

export function aiSdkProvider(protocol: SdkProtocol, endpoint: Endpoint): Provider {
  return {
    async *send(request, signal) {
      const { tools, outputSchema } = request;
      // Under a grammar for the answer, a local model could not call a tool.
      const format = protocol === 'compatible' && tools.length > 0 ? null : outputSchema;
      const result = streamText({
        model: await createModel(protocol, endpoint, request.modelId),
        ...promptOf(request, protocol),
        // With no `execute` and no validator, the SDK hands each call back untouched.
        tools: Object.fromEntries(
          tools.map(({ name, description, schema }) => [
            name,
            tool({
              description,
              inputSchema: jsonSchema(schema),
              ...(protocol === 'openai' && { strict: false }),
            }),
          ]),
        ),
        ...(format && { output: Output.object({ schema: jsonSchema(format) }) }),
        maxOutputTokens: request.maxOutputTokens,
        maxRetries: 0,
        abortSignal: signal,
        providerOptions: { openai: { store: false, strictJsonSchema: isEnforceable(outputSchema) } },
        telemetry: { isEnabled: false },
        // Errors arrive in the stream too; by default they would also be printed.
        onError: () => undefined,
      });

      const calls: ToolCall[] = [];
      try {
        for await (const part of result.stream) {
          if (part.type === 'start-step') yield { type: 'start', tokens: null };
          if (part.type === 'text-delta' && part.text !== '') yield { type: 'text', text: part.text };
          if (part.type === 'tool-call')
            calls.push({ id: part.toolCallId, name: part.toolName, input: part.input });
          if (part.type === 'error') throw part.error;
          if (part.type === 'finish') {
            const finish = finishOf(part.finishReason, calls);
            const messages = finish === 'tools' ? await result.responseMessages : [];
            const replay = messages.filter(({ role }) => role === 'assistant');
            return { finish, calls, replay, tokens: tokensOf(part.totalUsage) };
          }
        }
      } catch (error) {
        throw toProviderError(error);
      }
      throw new ProviderError('the stream ended early');
    },

    listModels: (signal) => (protocol === 'google' ? listGoogleModels : listOpenAiModels)(endpoint, signal),
  };
}

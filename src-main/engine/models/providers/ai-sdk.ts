import {
  APICallError,
  jsonSchema,
  Output,
  streamText,
  tool,
  type FinishReason,
  type LanguageModel,
  type LanguageModelUsage,
} from 'ai';
import { ProviderError } from '../failures.ts';
import type { JsonSchema } from '../prompt.ts';
import {
  type Endpoint,
  type Protocol,
  type Provider,
  type Reply,
  type Request,
  type Tokens,
  type ToolCall,
} from '../provider.ts';
import { ReasoningFilter } from '../reasoning.ts';
import { ChatCompletions } from './chat-completions.ts';
import { httpError, readError, rejectingPages } from './errors.ts';
import { withFallbacks } from './fallbacks.ts';
import { listGoogleModels, listOpenAiModels } from './model-lists.ts';
import { buildPrompt, cacheKeyOf } from './sdk-prompt.ts';

type SdkProtocol = Exclude<Protocol, 'anthropic'>;
/** The SDK would send a model that is named by a string to its maker's gateway. */
type ModelObject = Exclude<LanguageModel, string>;

globalThis.AI_SDK_LOG_WARNINGS = false;

async function createModel(
  protocol: SdkProtocol,
  { baseUrl, key, fetch: send }: Endpoint,
  { providerId, modelId }: Request,
  chat: ChatCompletions,
): Promise<ModelObject> {
  const options = { baseURL: baseUrl, apiKey: key ?? '', fetch: rejectingPages(send) };
  if (protocol === 'google') return (await import('@ai-sdk/google')).createGoogle(options)(modelId);
  options.fetch = rejectingPages(withFallbacks(send, modelId));
  if (protocol === 'openai') return (await import('@ai-sdk/openai')).createOpenAI(options)(modelId);
  options.fetch = chat.adapt(options.fetch);
  if (providerId === 'openrouter') {
    const { createOpenRouter } = await import('@openrouter/ai-sdk-provider');
    return createOpenRouter({ ...options, compatibility: 'strict' }).chat(modelId);
  }
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  // Azure's deployment addresses have a version in their query, and take the key in a header of their own.
  const { searchParams } = new URL(baseUrl);
  return createOpenAICompatible({
    ...options,
    baseURL: baseUrl.replace(/\?.*/, ''),
    queryParams: Object.fromEntries(searchParams),
    headers: key !== null && searchParams.has('api-version') ? { 'api-key': key } : {},
    name: 'compatible',
    supportsStructuredOutputs: true,
    includeUsage: true,
  })(modelId);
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

function toProviderError(error: unknown): ProviderError {
  if (error instanceof ProviderError) return error;
  if (APICallError.isInstance(error) && error.statusCode !== undefined && error.statusCode >= 300)
    return httpError(error.statusCode, error.responseBody ?? '', error.responseHeaders);
  const { message = String(error), type } = readError(error);
  return new ProviderError(message, { type, cause: error });
}

export function aiSdkProvider(protocol: SdkProtocol, endpoint: Endpoint): Provider {
  const isCompatible = protocol === 'compatible';
  const chat = new ChatCompletions();
  return {
    async *send(request, signal) {
      const { tools, outputSchema } = request;
      // Under a grammar for the answer, a local model could not call a tool.
      const format = isCompatible && tools.length > 0 ? null : outputSchema;
      // A local server turns the schema into a grammar, if it uses it at all. Its model never sees it.
      const note =
        isCompatible && outputSchema
          ? `Your final answer is JSON that fits this schema: ${JSON.stringify(outputSchema)}`
          : null;
      const strictJsonSchema = isEnforceable(outputSchema);
      const result = streamText({
        model: await createModel(protocol, endpoint, request, chat),
        ...buildPrompt(request, note),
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
        providerOptions: {
          openai: { store: false, strictJsonSchema, promptCacheKey: cacheKeyOf(request) },
          compatible: { strictJsonSchema },
        },
        telemetry: { isEnabled: false },
        // Errors arrive in the stream too; by default they would also be printed.
        onError: () => undefined,
      });

      const calls: ToolCall[] = [];
      const filter = isCompatible ? new ReasoningFilter() : null;
      try {
        for await (const part of result.stream) {
          if (part.type === 'start-step') yield { type: 'start', tokens: null };
          const text =
            part.type === 'text-delta'
              ? (filter?.push(part.text) ?? part.text)
              : part.type === 'finish' && filter?.rest();
          if (text) yield { type: 'text', text };
          if (part.type === 'tool-call')
            calls.push({ id: part.toolCallId, name: part.toolName, input: part.input });
          if (part.type === 'error') throw part.error;
          if (part.type === 'finish') {
            // OpenRouter's provider takes a stream that stops after a tool call for a whole one.
            if (isCompatible && part.rawFinishReason === undefined) break;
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

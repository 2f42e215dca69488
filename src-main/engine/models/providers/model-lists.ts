import { z } from 'zod';
import { AssayError } from '#contract/errors.ts';
import type { ListedModel } from '#contract/models.ts';
import { ProviderError } from '../failures.ts';
import type { Endpoint } from '../provider.ts';
import { httpError } from './errors.ts';

const size = z.number().nullish().catch(null);

/** OpenRouter, vLLM and LM Studio each name the window differently; OpenAI and Ollama leave it out. */
const openAiList = z.object({
  data: z
    .array(
      z.object({ id: z.string(), context_length: size, max_model_len: size, loaded_context_length: size }),
    )
    .nullable(),
});

const googleList = z.object({
  models: z.array(
    z.object({
      name: z.string(),
      inputTokenLimit: size,
      supportedGenerationMethods: z.array(z.string()).default([]),
    }),
  ),
  nextPageToken: z.string().optional(),
});

async function getJson<Shape>(
  { baseUrl, fetch }: Endpoint,
  path: string,
  init: RequestInit,
  schema: z.ZodType<Shape>,
): Promise<Shape> {
  // Azure's addresses have a query.
  const response = await fetch(baseUrl.replace(/\/*(?=\?|$)/, path), init).catch((cause: unknown) => {
    throw new ProviderError(String(cause), { cause });
  });
  if (!response.ok) throw httpError(response.status, await response.text(), response.headers);
  const body: unknown = await response.json().catch(() => null);
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  throw new AssayError(
    'MODEL_LIST_INVALID',
    `${new URL(baseUrl).host} did not answer with a list of models.`,
    { hint: 'Check the address: for most servers it ends in /v1.' },
  );
}

export async function listOpenAiModels(
  endpoint: Endpoint,
  signal: AbortSignal | undefined,
): Promise<ListedModel[]> {
  const headers: HeadersInit = endpoint.key ? { authorization: `Bearer ${endpoint.key}` } : {};
  const { data } = await getJson(endpoint, '/models', { headers, signal }, openAiList);
  return (data ?? []).map((model) => ({
    id: model.id,
    contextWindow: model.loaded_context_length ?? model.max_model_len ?? model.context_length ?? null,
  }));
}

export async function listGoogleModels(
  endpoint: Endpoint,
  signal: AbortSignal | undefined,
): Promise<ListedModel[]> {
  const init = { headers: { 'x-goog-api-key': endpoint.key ?? '' }, signal };
  const listed: ListedModel[] = [];
  let pageToken: string | undefined;
  do {
    const query = new URLSearchParams({ pageSize: '1000', ...(pageToken && { pageToken }) });
    const page = await getJson(endpoint, `/models?${query}`, init, googleList);
    for (const { name, inputTokenLimit, supportedGenerationMethods } of page.models) {
      if (!supportedGenerationMethods.includes('generateContent')) continue;
      listed.push({ id: name.replace(/^models\//, ''), contextWindow: inputTokenLimit ?? null });
    }
    pageToken = page.nextPageToken;
  } while (pageToken);
  return listed;
}

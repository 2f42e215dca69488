import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as Prices from '@pydantic/genai-prices';
import { z } from 'zod';
import type { ModelInfo } from '#contract/models.ts';
import { modelFactsSchema, type ModelFacts, type Price } from '#contract/settings.ts';
import { installedPath } from '../platform/install/index.ts';
import type { ProviderSetup } from './setup.ts';

const catalogSchema = z.object({ models: z.record(z.string(), modelFactsSchema) });
let shipped: Record<string, ModelFacts> | undefined;

/** Room for thinking and a long answer; far below what current models allow, so that the prompt keeps the rest. */
const ANSWER_TOKENS = 32_000;
const CAUTIOUS_ANSWER_TOKENS = 16_000;
const ASSUMED_WINDOW = { anthropic: 200_000, openai: 128_000, google: 128_000, compatible: 32_768 };

/** The providers that the price package knows under the same id. Any other server has prices of its own. */
const PRICED_PROVIDERS = ['anthropic', 'openai', 'google', 'openrouter'];

function toPrice(listed: Prices.ModelPrice): Price | undefined {
  const { input_mtok: input, output_mtok: output, cache_read_mtok: read, cache_write_mtok: write } = listed;
  const ratesAt = (tier: 'base' | 'above'): Price => {
    const rate = (price: typeof input): number | undefined =>
      typeof price === 'object'
        ? ((tier === 'above' ? price.tiers.at(-1)?.price : undefined) ?? price.base)
        : price;
    return {
      input: rate(input) ?? 0,
      output: rate(output) ?? 0,
      cacheRead: rate(read),
      cacheWrite: rate(write),
    };
  };
  if (input === undefined) return undefined;
  const promptTokens = typeof input === 'object' ? input.tiers[0]?.start : undefined;
  return { ...ratesAt('base'), ...(promptTokens && { above: { ...ratesAt('above'), promptTokens } }) };
}

/** `resources/models.json` has what the price package lacks: the newest models, and limits on an answer. */
function findListed(provider: string, id: string): ModelFacts {
  shipped ??= catalogSchema.parse(
    JSON.parse(readFileSync(installedPath('resources', 'models.json'), 'utf8')),
  ).models;
  const name = `${provider}/${id}`;
  const own = shipped[name] ?? shipped[name.replace(/-\d{4}-?\d\d-?\d\d$/, '')] ?? {};
  if (own.price || !PRICED_PROVIDERS.includes(provider)) return own;
  // Loaded only when needed, since it is large. It reads its bundled data, and makes no request.
  const require = createRequire(import.meta.url);
  const found = (require('@pydantic/genai-prices') as typeof Prices).calcPrice({}, id, {
    providerId: provider,
  });
  return found
    ? { contextWindow: found.model.context_window, price: toPrice(found.model_price), ...own }
    : own;
}

/** Through the AI SDK, one of the four that a request may have is kept for its last message. */
function countCacheBreakpoints({ id: provider, protocol }: ProviderSetup, id: string): number {
  if (protocol === 'anthropic') return 4;
  if (provider === 'openrouter') return /^~?anthropic\//.test(id) ? 3 : 0;
  const [major = 0, minor = 0] = /^gpt-(\d+(?:\.\d+)?)/.exec(id)?.[1]?.split('.').map(Number) ?? [];
  return protocol === 'openai' && (major > 5 || (major === 5 && minor >= 6)) ? 3 : 0;
}

/** The user's facts win over the listed ones. */
export function describeModel(provider: ProviderSetup, id: string, own: ModelFacts): ModelInfo {
  const name = `${provider.id}/${id}`;
  const listed = findListed(provider.id, id);
  const knownWindow = own.contextWindow ?? listed.contextWindow;
  const contextWindow = knownWindow ?? ASSUMED_WINDOW[provider.protocol];
  const answerTokens = Math.min(
    listed.maxOutputTokens ?? CAUTIOUS_ANSWER_TOKENS,
    ANSWER_TOKENS,
    contextWindow / 4,
  );
  return {
    name,
    provider: provider.id,
    id,
    isAgent: false,
    contextWindow,
    isWindowAssumed: knownWindow === undefined,
    maxOutputTokens: Math.floor(Math.min(own.maxOutputTokens ?? answerTokens, contextWindow / 2)),
    cacheBreakpoints: countCacheBreakpoints(provider, id),
    price: own.price ?? listed.price ?? null,
  };
}

import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { ModelInfo } from '#contract/models.ts';
import { modelFactsSchema, type ModelFacts } from '#contract/settings.ts';
import { installedPath } from '../platform/install/index.ts';
import type { ProviderSetup } from './setup.ts';

const catalogSchema = z.object({ models: z.record(z.string(), modelFactsSchema) });
let shipped: Record<string, ModelFacts> | undefined;

/** Room for thinking and a long answer; far below what current models allow, so that the prompt keeps the rest. */
const ANSWER_TOKENS = 32_000;
const CAUTIOUS_ANSWER_TOKENS = 16_000;
const ASSUMED_WINDOW = { anthropic: 200_000, openai: 128_000, google: 128_000, compatible: 32_768 };

/** The user's facts win over those in `resources/models.json`. */
export function describeModel(provider: ProviderSetup, id: string, own: ModelFacts): ModelInfo {
  shipped ??= catalogSchema.parse(
    JSON.parse(readFileSync(installedPath('resources', 'models.json'), 'utf8')),
  ).models;
  const name = `${provider.id}/${id}`;
  const listed = shipped[name] ?? shipped[name.replace(/-\d{4}-?\d\d-?\d\d$/, '')] ?? {};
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
    cacheBreakpoints: provider.protocol === 'anthropic' ? 4 : 0,
    price: own.price ?? listed.price ?? null,
  };
}

import {
  baseUrlSchema,
  modelFactsSchema,
  settingsSchema,
  workspaceIdSchema,
  type ModelFacts,
  type Settings,
} from '#contract/settings.ts';
import { variable, type KeyPlaces } from '../platform/settings/index.ts';
import { readNetworkOptions, type NetworkOptions } from '../platform/network/index.ts';
import { defineAgents, type AgentDefinition, type AgentLimits } from './agents/catalog.ts';
import type { Protocol } from './provider.ts';

interface BuiltIn {
  label: string;
  protocol: Protocol;
  baseUrl?: string;
  /** The vendor's own variable names. A provider without any needs no key. */
  keyVariables?: string[];
  baseUrlVariable?: string;
  model?: string;
}

/** In the order in which a model is chosen when the user has named none. */
const BUILT_IN: Record<string, BuiltIn> = {
  anthropic: {
    label: 'Anthropic',
    protocol: 'anthropic',
    baseUrl: 'https://api.anthropic.com',
    keyVariables: ['ANTHROPIC_API_KEY'],
    baseUrlVariable: 'ANTHROPIC_BASE_URL',
    model: 'claude-sonnet-5-6',
  },
  openai: {
    label: 'OpenAI',
    protocol: 'openai',
    baseUrl: 'https://api.openai.com/v1',
    keyVariables: ['OPENAI_API_KEY'],
    baseUrlVariable: 'OPENAI_BASE_URL',
    model: 'gpt-6.1-sol',
  },
  google: {
    label: 'Google',
    protocol: 'google',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'],
    model: 'gemini-4-argon',
  },
  openrouter: {
    label: 'OpenRouter',
    protocol: 'compatible',
    baseUrl: 'https://openrouter.ai/api/v1',
    keyVariables: ['OPENROUTER_API_KEY'],
  },
  ollama: { label: 'Ollama', protocol: 'compatible', baseUrl: 'http://127.0.0.1:11434/v1' },
  lmstudio: { label: 'LM Studio', protocol: 'compatible', baseUrl: 'http://127.0.0.1:1234/v1' },
  llamacpp: { label: 'llama.cpp', protocol: 'compatible', baseUrl: 'http://127.0.0.1:8080/v1' },
  compatible: { label: 'Other server', protocol: 'compatible' },
};

export interface ProviderSetup {
  id: string;
  label: string;
  protocol: Protocol;
  baseUrl: string | null;
  baseUrlVariable: string | null;
  needsKey: boolean;
  keyPlaces: KeyPlaces;
  defaultModel: string | null;
  workspaceId: string | undefined;
}

/** The settings, overridden by environment variables. */
export interface Setup {
  model: string | undefined;
  providers: ProviderSetup[];
  factsOf(name: string): ModelFacts;
  retries: number;
  agents: AgentDefinition[];
  /** The ids of the agents that the user lets vote in the consensus. */
  voters: string[];
  agentLimits: AgentLimits;
  network: NetworkOptions;
}

type Env = NodeJS.ProcessEnv;

export const variableFor = (provider: string, suffix: string): string =>
  `ASSAY_${provider.toUpperCase().replaceAll('-', '_')}_${suffix}`;

function providerSetup(id: string, settings: Settings, env: Env): ProviderSetup {
  const known: BuiltIn = (Object.hasOwn(BUILT_IN, id) && BUILT_IN[id]) || {
    label: id,
    protocol: 'compatible',
  };
  const own = settings.providers[id] ?? {};
  const urlVariable = [variableFor(id, 'BASE_URL'), known.baseUrlVariable].find(
    (name) => name && env[name]?.trim(),
  );
  const baseUrl =
    (urlVariable && variable(env, urlVariable, baseUrlSchema)) || (own.baseUrl ?? known.baseUrl);
  return {
    id,
    label: known.label,
    protocol: known.protocol,
    baseUrl: baseUrl?.replace(/\/+$/, '') ?? null,
    baseUrlVariable: urlVariable ?? null,
    needsKey: known.keyVariables !== undefined,
    keyPlaces: {
      account: id,
      variables: [...(known.keyVariables ?? []), variableFor(id, 'API_KEY')],
      command: own.keyCommand,
    },
    defaultModel: env[variableFor(id, 'MODEL')]?.trim() || (own.model ?? known.model ?? null),
    workspaceId: variable(env, 'ANTHROPIC_WORKSPACE_ID', workspaceIdSchema) ?? own.workspaceId,
  };
}

/** `INPUT,OUTPUT[,CACHE_READ[,CACHE_WRITE]]`. */
function priceFrom(text: string): object {
  const [input, output, cacheRead, cacheWrite] = text.split(',').map(Number);
  return { input, output, cacheRead, cacheWrite };
}

export function readSetup(settings: Settings, env: Env): Setup {
  const ids = new Set([...Object.keys(BUILT_IN), ...Object.keys(settings.providers)]);
  return {
    model: env.ASSAY_MODEL?.trim() || settings.model,
    providers: [...ids].map((id) => providerSetup(id, settings, env)),
    factsOf(name) {
      const own = settings.models[name] ?? {};
      const provider = name.slice(0, name.indexOf('/'));
      const { contextWindow, price } = modelFactsSchema.shape;
      return {
        ...own,
        contextWindow:
          variable(env, variableFor(provider, 'CONTEXT_WINDOW'), contextWindow, Number) ?? own.contextWindow,
        price: variable(env, variableFor(provider, 'PRICE'), price, priceFrom) ?? own.price,
      };
    },
    retries:
      variable(env, 'ASSAY_MODEL_RETRIES', settingsSchema.shape.modelRetries, Number) ??
      settings.modelRetries,
    agents: defineAgents(settings),
    voters: Object.entries(settings.agents ?? {}).flatMap(([id, { votes }]) => (votes ? [id] : [])),
    agentLimits: {
      sessions:
        variable(env, 'ASSAY_AGENT_SESSIONS', settingsSchema.shape.agentSessions, Number) ??
        settings.agentSessions,
      minutes:
        variable(env, 'ASSAY_AGENT_MINUTES', settingsSchema.shape.agentMinutes, Number) ??
        settings.agentMinutes,
    },
    network: readNetworkOptions(settings, env),
  };
}

/** The variable adds to the settings, so that neither can expose what the other hides. */
export function excludedPathsOf(settings: Settings, env: Env): string[] {
  return [...settings.excludedPaths, env.ASSAY_EXCLUDED_PATHS ?? ''];
}

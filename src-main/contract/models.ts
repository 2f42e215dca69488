import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { Problem } from './errors.ts';
import { providerIdSchema, type Price } from './settings.ts';

export interface ModelInfo {
  /** `PROVIDER/ID`. */
  name: string;
  provider: string;
  id: string;
  /** The user's own coding agent. Each turn starts a session of it, which is slow and uses up their plan. */
  isAgent: boolean;
  /** In tokens, prompt and answer together. */
  contextWindow: number;
  /** Neither the settings nor the shipped list give this model's window. */
  isWindowAssumed: boolean;
  /** The room that a request keeps for its answer. */
  maxOutputTokens: number;
  /** How many cache breakpoints a prompt may set. 0: the provider caches by itself, or not at all. */
  cacheBreakpoints: number;
  /** Null where unknown. */
  price: Price | null;
}

export type ActiveModel = { kind: 'ready'; model: ModelInfo } | { kind: 'none'; problem: Problem };

export interface Usage {
  requests: number;
  /** The whole prompt, cached parts included. */
  inputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  outputTokens: number;
  /** Null where a price is unknown. */
  costUsd: number | null;
}

export const NO_USAGE: Usage = {
  requests: 0,
  inputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  outputTokens: 0,
  costUsd: 0,
};

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    requests: a.requests + b.requests,
    inputTokens: a.inputTokens + b.inputTokens,
    cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
    cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    costUsd: a.costUsd === null || b.costUsd === null ? null : a.costUsd + b.costUsd,
  };
}

/** How a turn ended. Only `done` is a whole answer. */
export type StopReason =
  | 'done'
  | 'cancelled'
  /** At the limit on an answer's length. */
  | 'cutOff'
  | 'refused'
  /** The server answered, but had dropped part of the prompt. */
  | 'truncated'
  | 'windowFull'
  | 'stepLimit'
  | 'capReached'
  /** The answer did not fit the schema that was asked for. */
  | 'malformed'
  | 'failed';

/** `memory`: typed in on a machine with no keychain, and gone at exit. */
export type KeySource = 'environment' | 'keychain' | 'command' | 'memory';

export interface ProviderInfo {
  id: string;
  label: string;
  /** Null until the user gives one. */
  baseUrl: string | null;
  /** The variable that sets the address, which then wins over the settings. */
  baseUrlVariable: string | null;
  needsKey: boolean;
  /** The variable that holds the key, or would. */
  keyVariable: string;
  /** Where the key comes from; the key itself never leaves the engine. */
  keySource: KeySource | null;
  /** The one that this provider is, or would be, used with. */
  model: ModelInfo | null;
}

export interface AgentInfo {
  id: string;
  label: string;
  /** `agent/ID`. */
  model: string;
  /** Of its program. Null where there is none on the PATH. */
  path: string | null;
  /** Set where the agent may use tools of its own. Show it before the agent is chosen. */
  warning: string | null;
  /** For the user to run. Null for an agent that only the settings define. */
  commands: { install: string; connect: string } | null;
}

export interface ListedModel {
  id: string;
  /** As the provider gives them; null where it does not. */
  contextWindow: number | null;
}

export type ConnectionTest =
  { kind: 'ok'; model: string; usage: Usage } | { kind: 'failed'; problem: Problem };

const ofProvider = z.object({ provider: providerIdSchema });

export const modelsContract = {
  /** The model that chat and reviews use, or why there is none. */
  active: oc.output(type<ActiveModel>()),
  providers: oc.output(type<ProviderInfo[]>()),
  /** The known coding agents, installed or not, and those in the settings. None is started. */
  agents: oc.output(type<AgentInfo[]>()),
  /** Starts an agent and sends it no prompt. Gives what keeps it from working, such as a missing sign-in. */
  checkAgent: oc.input(z.object({ id: providerIdSchema })).output(type<Problem | null>()),
  setKey: oc.input(ofProvider.extend({ key: z.string() })).output(type<ProviderInfo>()),
  clearKey: oc.input(ofProvider).output(type<ProviderInfo>()),
  /** Asks the provider which models it offers. */
  list: oc.input(ofProvider).output(type<ListedModel[]>()),
  /** Sends `model` (`PROVIDER/ID`) a one-line prompt that holds no code. */
  test: oc.input(z.object({ model: z.string() })).output(type<ConnectionTest>()),
};

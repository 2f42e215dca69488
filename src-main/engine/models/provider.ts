import type { ListedModel, ModelInfo, Usage } from '#contract/models.ts';
import type { AgentModel } from './agents/model.ts';
import type { JsonSchema, Section, ToolSpec } from './prompt.ts';

export type Protocol = 'anthropic' | 'openai' | 'google' | 'compatible';

export interface Endpoint {
  baseUrl: string;
  key: string | null;
  fetch: typeof fetch;
  /** For an Anthropic key that spans workspaces. */
  workspaceId?: string | undefined;
  /** The longest silence that `fetch` allows. */
  timeoutMs?: number;
}

/** A model and the way to reach it. Only `info` may leave the engine. */
export type Model = ApiModel | AgentModel;

export interface ApiModel {
  info: ModelInfo;
  protocol: Protocol;
  /** The provider's name, for messages. */
  label: string;
  retries: number;
  /** Fetches the key. Fails with an `AssayError` where the key or the address is missing. */
  connect(): Promise<Endpoint>;
  /** The key if it can be had without running a command, so that a preview masks it too. */
  storedKey(): Promise<string | null>;
}

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
}

export interface ToolResult {
  id: string;
  name: string;
  text: string;
  isError: boolean;
}

/** One round within a turn. `replay` is the reply in the provider's own form, thinking included. */
export type Exchange =
  | { kind: 'tools'; replay: unknown; results: ToolResult[] }
  | { kind: 'correction'; answer: string; note: string };

/** Already masked: only `outgoing.ts` makes its parts. */
export interface Request {
  providerId: string;
  modelId: string;
  cacheBreakpoints: number;
  sections: Section[];
  tools: ToolSpec[];
  outputSchema: JsonSchema | null;
  exchanges: Exchange[];
  maxOutputTokens: number;
}

export type Tokens = Omit<Usage, 'requests' | 'costUsd'>;

export interface Reply {
  finish: 'done' | 'tools' | 'cutOff' | 'refused' | 'windowFull' | 'malformed';
  /** Why it refused, where the provider says. */
  detail?: string | undefined;
  calls: ToolCall[];
  replay: unknown;
  /** Null where the server does not count. */
  tokens: Tokens | null;
}

/** `start` has the prompt's size where the provider gives it early: it is billed even if the stream dies. */
export type ReplyEvent = { type: 'start'; tokens: Tokens | null } | { type: 'text'; text: string };

/** One vendor's API. Failures are thrown as `ProviderError`; nothing is retried. */
export interface Provider {
  send(request: Request, signal: AbortSignal | undefined): AsyncGenerator<ReplyEvent, Reply>;
  listModels(signal: AbortSignal | undefined): Promise<ListedModel[]>;
}

/** Neighbouring sections of one role, as messages. */
export function groupByRole(sections: readonly Section[]): { role: Section['role']; sections: Section[] }[] {
  const groups: { role: Section['role']; sections: Section[] }[] = [];
  for (const section of sections) {
    const last = groups.at(-1);
    if (last?.role === section.role) last.sections.push(section);
    else groups.push({ role: section.role, sections: [section] });
  }
  return groups;
}

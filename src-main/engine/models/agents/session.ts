import type { ToolSpec } from '../prompt.ts';
import type { Tokens, ToolResult } from '../provider.ts';
import type { AgentError } from './failures.ts';
import type { AgentProcess } from './process.ts';

/** The name under which an agent sees Assay's tools. */
export const TOOL_SERVER = 'assay';

export type SessionEvent =
  /** The model has begun a new message, or is thinking before one. */
  | { type: 'message' }
  | { type: 'text'; text: string }
  | { type: 'tokens'; tokens: Tokens }
  /** A request failed, and the agent is about to send it again. */
  | { type: 'retry'; error: AgentError; waitMs: number };

export interface SessionContext {
  /** Not yet started. */
  process: AgentProcess;
  instructions: string;
  tools: readonly ToolSpec[];
  callTool(name: string, input: unknown): Promise<ToolResult>;
  report(event: SessionEvent): void;
}

export type Finish = 'done' | 'cutOff' | 'refused' | 'stepLimit';

export interface AgentSession {
  /** Sends a prompt, and resolves when the agent has finished with it. Failures are `AgentError`s. */
  ask(text: string): Promise<Finish>;
  /** False if the agent has ignored the tools that it was offered. */
  hasLoadedTools(): boolean;
}

/** One agent's protocol. It starts the process, and gives the agent no prompt yet. */
export type Driver = (context: SessionContext) => Promise<AgentSession>;

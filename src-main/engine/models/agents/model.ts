import { AssayError } from '#contract/errors.ts';
import type { ModelInfo } from '#contract/models.ts';
import type { ModelFacts } from '#contract/settings.ts';
import type { AgentDefinition, AgentLimits } from './catalog.ts';
import { findProgram } from './environment.ts';

/** What stands before the slash in an agent's model name. */
export const AGENT = 'agent';
const ANSWER_TOKENS = 32_000;

export interface AgentModel {
  info: ModelInfo;
  protocol: 'agent';
  agent: AgentDefinition;
  env: NodeJS.ProcessEnv;
  limits: AgentLimits;
  /** How many of the agent's own retries to wait for. */
  retries: number;
  silenceMs: number;
  /** Always null: an agent's credentials are its own. */
  storedKey(): Promise<null>;
}

/** It has no price, since a plan is not billed by the token. */
export function describeAgent(agent: AgentDefinition, own: ModelFacts): ModelInfo {
  const contextWindow = own.contextWindow ?? agent.contextWindow;
  return {
    name: `${AGENT}/${agent.id}`,
    provider: AGENT,
    id: agent.id,
    isAgent: true,
    contextWindow,
    isWindowAssumed: false,
    maxOutputTokens: Math.min(ANSWER_TOKENS, Math.floor(contextWindow / 4)),
    cacheBreakpoints: 0,
    price: null,
  };
}

/** The program's full path, or the error that says how to get it. */
export function locateAgent({
  agent: { id, label, program, commands },
  env,
}: AgentModel): string | AssayError {
  const hint = commands
    ? `Install it with \`${commands.install}\`.`
    : `Install it, or give its full path in agents.${id}.command in the settings.`;
  const message = `${label} was not found: there is no program "${program}" on the PATH.`;
  return findProgram(program, env) ?? new AssayError('AGENT_MISSING', message, { hint });
}

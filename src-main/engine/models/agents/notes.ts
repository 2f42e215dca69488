import { count } from '#contract/wording.ts';
import type { Model } from '../provider.ts';
import type { AgentDefinition } from './catalog.ts';

export function describeRisk({ label, isConfined }: AgentDefinition): string | null {
  return isConfined
    ? null
    : `${label} is not confined: a branch could talk it into reading files or running commands with tools of its own. Use it only on branches that you trust.`;
}

/** One sentence for each agent among `models` that is not confined. */
export function warnIfUnconfined(models: readonly Model[]): string[] {
  return [
    ...new Set(models.flatMap((model) => (model.protocol === 'agent' && describeRisk(model.agent)) || [])),
  ];
}

/** What limits a review in place of its spending cap. Empty if none of `models` is an agent. */
export function describeAgentLimits(models: readonly Model[]): string[] {
  const agents = models.filter((model) => model.protocol === 'agent');
  const [first] = agents;
  if (!first) return [];
  const labels = [...new Set(agents.map(({ agent }) => agent.label))].join(' or ');
  const { sessions, minutes } = first.limits;
  return [
    `The spending cap does not apply to ${labels}. The review may start at most ${count(sessions, 'session')}, of up to ${count(minutes, 'minute')} each.`,
  ];
}

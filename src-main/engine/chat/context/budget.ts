import type { ModelInfo } from '#contract/models.ts';
import { promptRoom } from '../../models/index.ts';

const TOOL_RESULTS_SHARE = 0.15;
const MOST_FOR_TOOL_RESULTS = 60_000;

/** Of the target. They do not depend on the ticks, so that ticking a file leaves the cached maps as they are. */
export const SHARES = { symbolMap: 0.1, preChangeMap: 0.1, fileTree: 0.025, summary: 0.05, history: 0.2 };

export interface Budget {
  model: ModelInfo;
  /** The most that a prompt may take, leaving room for tool results and the answer. */
  limit: number;
  /** The size to aim for. The user's own ticks may go past it, up to the limit. */
  target: number;
}

export function budgetFor(model: ModelInfo, wantedTokens: number): Budget {
  const room = promptRoom(model);
  const limit = room - Math.min(Math.ceil(room * TOOL_RESULTS_SHARE), MOST_FOR_TOOL_RESULTS);
  return { model, limit, target: Math.min(limit, wantedTokens) };
}

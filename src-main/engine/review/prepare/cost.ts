import type { Symbols } from '../../code/symbols/index.ts';
import { costOf, estimatePromptTokens, type Prompt } from '../../models/index.ts';
import { describeEarlier } from '../passes/earlier.ts';
import type { PlannedPass, PlanSetting } from '../passes/plan.ts';
import { givesFindings, type Job } from '../passes/read-group.ts';
import { questionFor, turnsOf } from '../passes/shared-turn.ts';
import { promptOf } from '../runs/model-session.ts';
import { sizeOf } from './material.ts';

/** Guesses at what a pass does: how many requests it makes, what it looks up and writes, and what verifying adds. */
const TYPICAL = { steps: 3, lookupTokens: 3000, shareOfDiff: 0.3, outputTokens: 2000, verifying: 1.3 };

interface Turn {
  jobs: [Job, ...Job[]];
  prompt: Prompt;
}

/** Each turn's first prompt, before any pass has found something. */
export function firstTurns(
  symbols: Symbols,
  { material, config }: PlanSetting,
  plan: readonly PlannedPass[],
): Turn[] {
  const jobs = plan.flatMap((planned) =>
    planned.groups.map((group) => ({
      planned,
      group,
      earlier: describeEarlier(material, planned.pass, group, []),
    })),
  );
  return turnsOf(jobs).map((some) => ({
    jobs: some,
    prompt: promptOf(material, symbols, questionFor(config, some)),
  }));
}

/** Rough, since nobody knows beforehand how much a model will read. `costUsd` is null where a price is unknown. */
export function guessUsage(
  turns: readonly Turn[],
  isVerified: boolean,
): { inputTokens: number; outputTokens: number; costUsd: number | null } {
  const factor = isVerified ? TYPICAL.verifying : 1;
  const cachedGroups = new Set<Job['group']>();
  const total = { inputTokens: 0, outputTokens: 0, costUsd: 0 as number | null };
  for (const { jobs, prompt } of turns) {
    const [{ planned, group }] = jobs;
    const first = estimatePromptTokens(prompt);
    // Passes that give findings on one group share all of their prompt but the task.
    const isShared = givesFindings(planned.pass);
    const cached =
      isShared && cachedGroups.has(group)
        ? estimatePromptTokens({ ...prompt, sections: prompt.sections.slice(0, -1) })
        : 0;
    if (isShared) cachedGroups.add(group);

    const unseen = Math.max(0, sizeOf(group.files) - group.manifest.length) / 3;
    const read = TYPICAL.lookupTokens + unseen * (planned.pass.reads === 'all' ? 1 : TYPICAL.shareOfDiff);
    const inputTokens = Math.round((first * TYPICAL.steps + read * (TYPICAL.steps - 1)) * factor);
    const cacheWriteTokens = (first - cached + read) * factor;
    const outputTokens = Math.round(TYPICAL.outputTokens * jobs.length * factor);
    const cost = costOf(planned.model.info.price, {
      inputTokens,
      cacheWriteTokens,
      cacheReadTokens: inputTokens - cacheWriteTokens,
      outputTokens,
    });
    total.inputTokens += inputTokens;
    total.outputTokens += outputTokens;
    total.costUsd = cost === null || total.costUsd === null ? null : total.costUsd + cost;
  }
  return total;
}

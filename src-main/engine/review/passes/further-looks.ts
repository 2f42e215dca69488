import { isRequired } from '#contract/finding.ts';
import type { Model, SpendingCap } from '../../models/index.ts';
import { haveLikeTitles } from '../../triage/index.ts';
import type { Claim } from './answers.ts';
import { lookPass } from './passes.ts';
import { planPasses, type PlannedPass, type PlanSetting } from './plan.ts';
import { runWave, type PassOutcome, type RunContext } from './run-passes.ts';

/** The numbers of the looks that may follow the second. */
export const FURTHER_LOOKS = [3, 4, 5, 6, 7, 8];
/** This part of the cap is kept for verifying what the looks found. */
const KEPT_FOR_VERIFYING = 0.25;

interface LookSetting extends PlanSetting {
  /** The other providers' models, which take turns. With none, `model` takes every look. */
  others: readonly Model[];
  cap: SpendingCap;
  estimateUsd(plan: readonly PlannedPass[]): number | null;
}

const claimsOf = (outcomes: readonly PassOutcome[]): Claim[] =>
  outcomes.flatMap(({ answers }) => answers).flatMap(({ claims }) => claims);

/** Small things never run out, so only a new warning or critical finding calls for another look. */
function foundMore(look: readonly PassOutcome[], before: readonly PassOutcome[]): boolean {
  const known = claimsOf(before);
  return claimsOf(look).some(
    (claim) =>
      isRequired(claim) && !known.some((other) => other.path === claim.path && haveLikeTitles(other, claim)),
  );
}

/** A thorough review's looks after the second. `notes` says why they stopped, unless the last found nothing new. */
export async function lookFurther(
  context: RunContext,
  setting: LookSetting,
  done: readonly PassOutcome[],
): Promise<{ outcomes: PassOutcome[]; notes: string[] }> {
  const { others, cap } = setting;
  const outcomes: PassOutcome[] = [];
  for (const [turn, number] of FURTHER_LOOKS.entries()) {
    const before = [...done, ...outcomes];
    if (before.some(({ result }) => result.status === 'failed')) return { outcomes, notes: [] };
    const model = others[turn % others.length] ?? setting.model;
    const plan = await planPasses({ ...setting, model }, (passSetting) => [lookPass(number, passSetting)]);
    const costUsd = setting.estimateUsd(plan) ?? 0;
    if (costUsd > 0 && cap.spentUsd + costUsd > cap.limitUsd * (1 - KEPT_FOR_VERIFYING))
      return {
        outcomes,
        notes: [`The review stopped after ${number - 1} looks, to stay within the spending cap.`],
      };
    const look = await runWave(context, plan, before);
    outcomes.push(...look);
    if (!foundMore(look, before)) return { outcomes, notes: [] };
  }
  return {
    outcomes,
    notes: [`The review stopped after ${FURTHER_LOOKS.at(-1)} looks, though the last still found something.`],
  };
}

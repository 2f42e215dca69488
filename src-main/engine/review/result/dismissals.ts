import { asFound, type Dismissal, type Finding } from '#contract/finding.ts';
import type { ReviewResult, Verdict } from '#contract/review.ts';
import type { Change } from '../../change/index.ts';
import { bySeverityThenPlace, Comments, findFinish, Triage } from '../../triage/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { relayered } from './layers.ts';
import { ruleOutcome } from './result.ts';
import { decide } from './verdict.ts';

/** Those that stand and those that were dismissed. */
function everyFinding({ findings, dismissed }: ReviewResult): Finding[] {
  const restored = dismissed.map(({ reason, who, at, mutedIn, ...finding }) => finding);
  return [...findings, ...restored].sort(bySeverityThenPlace);
}

/**
 * The panel saw every finding. A vote that only agreed with them falls with them. One that went further stands,
 * until the reviewer has dismissed all that it had to go on.
 */
function standingVote(result: ReviewResult, all: Finding[], standing: Finding[]): Verdict | undefined {
  const record = result.consensus.find(({ decisionType }) => decisionType === 'final-decision');
  const voted = record?.finalVerdict as Verdict | undefined;
  const computed = decide({ ...result, findings: all.map(asFound) }).verdict;
  const hasLostItsGrounds = all.length > 0 && standing.length === 0;
  return voted === computed || hasLostItsGrounds ? undefined : voted;
}

function settled(result: ReviewResult, all: Finding[], dismissals: readonly Dismissal[]): ReviewResult {
  const byId = new Map(dismissals.map(({ findingId, ...dismissal }) => [findingId, dismissal]));
  const findings = all.filter(({ id }) => !byId.has(id));
  const grounds = {
    ...result,
    findings,
    dismissed: all.flatMap((finding) => {
      const dismissal = byId.get(finding.id);
      return dismissal ? { ...finding, ...dismissal } : [];
    }),
    rules: result.rules.map((rule) => ({ ...rule, ...ruleOutcome(rule.id, { ...result, findings }) })),
    layers: relayered(result, findings),
  };
  return { ...grounds, ...decide(grounds, standingVote(result, all, findings)) };
}

/**
 * The result with exactly these findings dismissed: any that it had dismissed before stand again. A failed gate
 * or a gap is never lifted.
 */
export function applyDismissals(result: ReviewResult, dismissals: readonly Dismissal[]): ReviewResult {
  const isUntouched = dismissals.length === 0 && result.dismissed.length === 0;
  return isUntouched ? result : settled(result, everyFinding(result), dismissals);
}

/** They leave the verdict alone, and can only hold `mergeReady` or let it go again. */
async function withComments(db: Database, change: Change, result: ReviewResult): Promise<ReviewResult> {
  const comments = await new Comments(db, change).listOpen();
  const finished = findFinish(db, change);
  const next = { ...result, comments, decision: finished?.isCurrent ? finished.decision : null, finished };
  return { ...next, mergeReady: decide(next, result.verdict).mergeReady };
}

/** `reviewed`, which is of this change's code, under the reviewer's decisions and comments as they stand now. */
export async function triaged(db: Database, change: Change, reviewed: ReviewResult): Promise<ReviewResult> {
  const result = await withComments(db, change, reviewed);
  const before = everyFinding(result);
  const rulings = await new Triage(db, change).rulingsOn(before.map(asFound));
  if (rulings.size === 0 && !before.some(({ accepted, original }) => accepted ?? original))
    return applyDismissals(result, []);
  const all = before.map(asFound).map((found): Finding => {
    const { accepted, wording } = rulings.get(found.id) ?? {};
    const { severity, title, body } = found;
    return {
      ...found,
      ...(accepted && { accepted }),
      ...(wording && { ...wording, original: { severity, title, body } }),
    };
  });
  const dismissals = [...rulings].flatMap(([findingId, { dismissal }]) =>
    dismissal ? { findingId, ...dismissal } : [],
  );
  return settled(result, all.sort(bySeverityThenPlace), dismissals);
}

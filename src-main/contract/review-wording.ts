import { costLabel, estimateLabel, shortTokens } from './amounts.ts';
import { countBySeverity, SEVERITIES, type Finding, type Layer } from './finding.ts';
import type { CoverageSummary, GateResult } from './gates.ts';
import { EFFORTS, type Effort } from './review-details.ts';
import {
  allPassed,
  hasGaps,
  leftToAPerson,
  requiredFixes,
  reviewerHolds,
  stricterVote,
} from './review-outcome.ts';
import type { ReviewEstimate, RunStage } from './review-run.ts';
import type { ReviewResult } from './review.ts';
import { capitalised, count } from './wording.ts';

// How a review is put into words, the same in reports, in the terminal and in the app.

export const LAYER_NAMES: Record<Layer, string> = {
  requirements: 'Requirements',
  architecture: 'Architecture',
  quality: 'Quality',
  testing: 'Testing',
  security: 'Security',
};

export const EFFORT_CHOICES = EFFORTS.map((value) => ({ value, label: capitalised(value) }));

export const EFFORT_MEANINGS: Record<Effort, string> = {
  quick: 'One pass and your rules, at under a third of the cost. It cannot call the branch ready to merge.',
  standard: 'Every layer and reviewer, then a second look for what they missed.',
  thorough: 'Also more looks, by your other providers if you have any, until one finds nothing new.',
};

export const ASIDE_HEADING = 'Minor, or there before';

export const STAGE_NAMES: Record<RunStage, string> = {
  static: 'Running the static checks',
  gates: 'Running the gates',
  reading: 'Reading the change',
  looking: 'Looking for what was missed',
  verifying: 'Trying to refute the findings',
  consensus: 'Seeking consensus',
};

/** "not-assessed" as "not assessed". */
export function statusWords(status: string): string {
  return status.replaceAll('-', ' ');
}

export function scopeWords({
  scope,
  source,
  paths,
  effort,
}: Pick<ReviewResult, 'scope' | 'source' | 'paths' | 'effort'>): string {
  if (scope === 'static') return 'static checks only';
  if (scope === 'full') return 'full review';
  if (paths) return 'part of the change only';
  if (source.startsWith('agent:')) return `partial review by ${source.slice('agent:'.length)}`;
  return effort === 'quick' ? 'quick review' : 'chosen rules only';
}

/** For the window, where "pass" would read as approval of code that was only partly looked at. */
export function outcomeWords({ verdict, scope }: Pick<ReviewResult, 'verdict' | 'scope'>): string {
  return verdict === 'pass' && scope !== 'full' ? 'nothing blocking' : verdict;
}

export function placeOf({ path, line }: { path: string; line: number | null }): string {
  return line === null ? path : `${path}:${line}`;
}

/** "a.ts", "a.ts:3" or "a.ts:3-5". */
export function rangeOf(place: Pick<Finding, 'path' | 'line' | 'endLine'>): string {
  const { line, endLine } = place;
  return placeOf(place) + (line !== null && endLine !== null && endLine > line ? `-${endLine}` : '');
}

/** "model: security", "static check", "scanner ruff", "agent codex" or a person's name. */
export function sourceWords({ source, reviewers = [] }: Finding): string {
  if (source === 'static') return 'static check';
  if (source.startsWith('person:')) return source.slice('person:'.length);
  if (source !== 'model') return source.replace(':', ' ');
  return reviewers.length > 0 ? `model: ${reviewers.join(', ')}` : 'model';
}

/** What sets a model's finding apart, such as "there before this change". Empty for most. */
export function standingWords({ aside, doubted, unplaced }: Finding): string {
  return [
    aside === 'pre-existing' && 'there before this change',
    doubted && `lowered from ${doubted} on a doubt`,
    unplaced && 'the quoted code was not found',
  ]
    .filter(Boolean)
    .join(', ');
}

/** "accepted, edited from critical". Empty where the reviewer has left it alone. */
export function triageWords({ accepted, original, severity }: Finding): string {
  const edited = original && (original.severity === severity ? 'edited' : `edited from ${original.severity}`);
  return [accepted && 'accepted', edited].filter(Boolean).join(', ');
}

/** "1 critical, 2 warnings". Empty with none. */
export function tallyFindings(findings: readonly Finding[]): string {
  const counts = countBySeverity(findings);
  return SEVERITIES.filter((severity) => counts[severity] > 0)
    .map((severity) => count(counts[severity], severity, severity === 'critical' ? severity : undefined))
    .join(', ');
}

/** "3 met, 1 partly met". */
export function tallyStatuses(items: readonly { status: string }[]): string {
  const groups = Map.groupBy(items, ({ status }) => status);
  return [...groups].map(([status, some]) => `${some.length} ${statusWords(status)}`).join(', ');
}

/** "fail (1 critical; 8 of 9 hunks checked; static checks only)". */
export function verdictSummary(result: ReviewResult): string {
  const { verdict, findings, coverage, scope } = result;
  const failedGates = requiredFixes(result).gates.length;
  const parts = [
    ...reviewerHolds(result),
    tallyFindings(findings) || (hasGaps(result) ? 'no findings so far' : 'no findings'),
    result.dismissed.length > 0 && `${result.dismissed.length} dismissed`,
    failedGates > 0 && `${count(failedGates, 'gate')} failed`,
    stricterVote(result) !== undefined && 'by the final vote',
    `${coverage.reviewed} of ${count(coverage.hunks, 'hunk')} checked`,
    hasGaps(result) && 'not everything could be checked',
    scope !== 'full' && scopeWords(result),
  ];
  return `${verdict} (${parts.filter(Boolean).join('; ')})`;
}

export function readinessWords(result: ReviewResult): string {
  const { mergeReady, verdict, scope, gates, scanners } = result;
  if (mergeReady) return 'Ready to merge.';
  const holds = reviewerHolds(result);
  if (holds.length > 0) return `Not ready to merge: ${holds.join(', and ')}.`;
  const left = verdict === 'pass' && scope === 'full' ? leftToAPerson(result) : [];
  if (left.length > 0) return `Not marked ready to merge. ${left.join(' ')}`;
  // On a pull request, a fix from an earlier review can still block a complete pass.
  if (verdict !== 'pass' || (scope === 'full' && allPassed({ gates, scanners })))
    return 'Not ready to merge.';
  return `Not marked ready to merge: that takes ${scope === 'full' ? 'passed gates' : 'a full review and passed gates'}.`;
}

export function gateStatusWords({ status, failure }: GateResult): string {
  return statusWords(status) + (failure && failure !== 'unknown' ? ` (${failure})` : '');
}

export function coverageWords({ covered, measured }: CoverageSummary): string {
  return `Tests ran ${covered} of ${count(measured, 'changed line')}.`;
}

export function lineRuns(runs: readonly { line: number; endLine: number }[]): string {
  return runs.map(({ line, endLine }) => (endLine > line ? `${line}-${endLine}` : line)).join(', ');
}

/** "about $0.42 (60k tokens in, 8k out), with a cap of $5.00". */
export function estimateWords(estimate: ReviewEstimate): string {
  const { costUsd, maxCostUsd, inputTokens, outputTokens, sessions, isCapped } = estimate;
  const tokens = `${shortTokens(inputTokens)} tokens in, ${shortTokens(outputTokens)} out`;
  const cap = `cap of ${costLabel(maxCostUsd)}`;
  if (sessions !== null)
    return `about ${count(sessions, 'session')} (${tokens})${isCapped ? `, with a ${cap} on the other models` : ''}`;
  return `${estimateLabel(costUsd)} (${tokens}), ${costUsd === null ? `so the ${cap} cannot hold` : `with a ${cap}`}`;
}

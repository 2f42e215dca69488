import { isRequired, type Finding } from './finding.ts';
import type { GateResult } from './gates.ts';
import type { ConsensusRecord, ModelVerdict } from './review-details.ts';
import type { ReviewResult } from './review.ts';
import { capitalised, count } from './wording.ts';

// What follows from a review's result, the same in reports, in the terminal and in the app.

export function dissents({ outcome, finalVerdict }: ConsensusRecord, { verdict }: ModelVerdict): boolean {
  return outcome === 'split' && verdict !== null && verdict !== finalVerdict;
}

/** The findings and gates that must be fixed before the review can pass. */
export function requiredFixes({ findings, gates }: ReviewResult): {
  findings: Finding[];
  gates: GateResult[];
} {
  return {
    findings: findings.filter(isRequired),
    gates: gates.filter(({ status }) => status === 'failed'),
  };
}

/** Something in scope went unchecked. The verdict alone does not tell, since `fail` comes before `incomplete`. */
export function hasGaps({ verdict, incomplete, coverage }: ReviewResult): boolean {
  return (
    verdict === 'incomplete' ||
    incomplete.length > 0 ||
    coverage.skipped.some(({ kind }) => kind === 'failed')
  );
}

/** The changed files of which nothing was skipped. */
export function countCheckedFiles({ files, coverage }: ReviewResult): number {
  const skipped = new Set(coverage.skipped.map(({ path }) => path));
  return files.filter(({ path }) => !skipped.has(path)).length;
}

/** The final vote may have made the verdict stricter than its findings and gates would. */
export function stricterVote(result: ReviewResult): string | undefined {
  const { findings, gates } = requiredFixes(result);
  const isExplained =
    result.verdict === 'fail'
      ? gates.length > 0 || findings.some(({ severity }) => severity === 'critical')
      : result.verdict !== 'conditional' || findings.length > 0;
  return isExplained
    ? undefined
    : result.consensus.find(({ decisionType }) => decisionType === 'final-decision')?.rationale;
}

/** How the person holds a merge, in phrases that quote nothing. Requested changes stand until they decide again. */
export function reviewerHolds({
  comments = [],
  finished,
}: Pick<ReviewResult, 'comments' | 'finished'>): string[] {
  const critical = comments.filter(({ severity }) => severity === 'critical').length;
  return [
    finished?.decision === 'request-changes' && 'the reviewer requested changes',
    critical > 0 && `${count(critical, 'critical comment is', 'critical comments are')} open`,
  ].filter((part) => typeof part === 'string');
}

/** What a full review left to a person, in sentences that quote nothing. Each keeps a pass from being merge-ready. */
export function leftToAPerson({
  coverage,
  findings,
  passes,
  requirements,
  ...person
}: Pick<
  ReviewResult,
  'coverage' | 'findings' | 'passes' | 'requirements' | 'comments' | 'finished'
>): string[] {
  const hadRequirements = passes.some(({ layer }) => layer === 'requirements');
  return [
    ...reviewerHolds(person).map((hold) => `${capitalised(hold)}.`),
    coverage.reviewed === 0 && 'The review read none of the change.',
    coverage.unchecked && `${count(coverage.unchecked.length, 'file')} could be neither read nor checked.`,
    coverage.withheldRequirements &&
      `${count(coverage.withheldRequirements.length, 'requirements document')} could not be sent to a model.`,
    hadRequirements && requirements.length === 0 && 'Requirements were given, but none was traced.',
    findings.some(({ doubted }) => doubted === 'critical') &&
      'A critical finding was doubted, but not disproved.',
  ].filter((part) => typeof part === 'string');
}

export function allPassed({ gates, scanners }: Pick<ReviewResult, 'gates' | 'scanners'>): boolean {
  return (
    gates.every(({ status }) => status === 'passed') && scanners.every(({ status }) => status === 'completed')
  );
}

import { allPassed, leftToAPerson } from '#contract/review-outcome.ts';
import type { ReviewResult, Verdict } from '#contract/review.ts';

const BY_STRICTNESS: readonly Verdict[] = ['pass', 'conditional', 'incomplete', 'fail'];

export const stricter = (a: Verdict, b: Verdict): Verdict =>
  BY_STRICTNESS.indexOf(b) > BY_STRICTNESS.indexOf(a) ? b : a;

type VerdictInput = Omit<ReviewResult, 'verdict' | 'mergeReady'>;

function verdictOf({ findings, gates, coverage, incomplete }: VerdictInput): Verdict {
  const has = (severity: string): boolean => findings.some((finding) => finding.severity === severity);
  if (has('critical') || gates.some(({ status }) => status === 'failed')) return 'fail';
  if (incomplete.length > 0 || coverage.skipped.some(({ kind }) => kind === 'failed')) return 'incomplete';
  return has('warning') ? 'conditional' : 'pass';
}

/** `voted` is the panel's verdict, which counts only where it is stricter. */
export function decide(
  result: VerdictInput,
  voted: Verdict = 'pass',
): Pick<ReviewResult, 'verdict' | 'mergeReady'> {
  const verdict = stricter(verdictOf(result), voted);
  const isWhole = result.scope === 'full' && leftToAPerson(result).length === 0;
  return { verdict, mergeReady: verdict === 'pass' && isWhole && allPassed(result) };
}

import { rankOf, type Finding, type Severity } from '#contract/finding.ts';
import type { ReviewResult } from '#contract/review.ts';

export const reachesSeverity = (findings: readonly Finding[], severity: Severity): boolean =>
  findings.some((finding) => rankOf(finding) <= rankOf({ severity }));

/** `failOn` moves the line between 0 and 1, and nothing else. */
export function exitCodeOf({ verdict, findings }: ReviewResult, failOn: Severity): number {
  if (verdict === 'fail') return 1;
  if (verdict === 'incomplete') return 3;
  if (failOn === 'critical') return 0;
  return verdict === 'conditional' || reachesSeverity(findings, failOn) ? 1 : 0;
}

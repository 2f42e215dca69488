import { brokenReference } from './broken-reference.ts';
import type { Check, CheckContext, CheckResult } from './check.ts';
import { conflictMarker } from './conflict-marker.ts';
import { missingTests } from './missing-tests.ts';
import { secret } from './secret.ts';
import { syntaxError } from './syntax-error.ts';

export { standingBreaks, wordBreak } from './broken-reference.ts';
export type { CheckContext };

const CHECKS: readonly Check[] = [brokenReference, syntaxError, missingTests, conflictMarker, secret];

export async function runStaticChecks(context: CheckContext): Promise<Required<CheckResult>> {
  const results = await Promise.all(CHECKS.map((check) => check(context)));
  return {
    findings: results.flatMap((result) => result.findings),
    skipped: results.flatMap((result) => result.skipped ?? []),
  };
}

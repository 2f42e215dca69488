import type { SkippedFile } from '#contract/finding.ts';
import { byPath } from '#contract/order.ts';
import type { LedgerEntry } from '#contract/review-details.ts';
import type { Coverage } from '#contract/review.ts';
import { count } from '#contract/wording.ts';
import type { StaticResults } from '../prepare/static-results.ts';

/** Lists each file once. An `outOfScope` entry wins, then a failure, then any other. */
function listOnce(outOfScope: readonly SkippedFile[], others: readonly SkippedFile[]): SkippedFile[] {
  const failures = others.filter(({ kind }) => kind === 'failed');
  const listed = new Map<string, SkippedFile>();
  for (const skipped of [...outOfScope, ...failures, ...others]) {
    if (!listed.has(skipped.path)) listed.set(skipped.path, skipped);
  }
  return [...listed.values()].sort(byPath);
}

export function staticCoverage({ change, excluded, unparsed }: StaticResults): Coverage {
  const skipped = listOnce(excluded, unparsed);
  const paths = new Set(skipped.map(({ path }) => path));
  const hunksIn = (files: typeof change.files): number =>
    files.reduce((sum, file) => sum + file.hunks.length, 0);
  return {
    hunks: hunksIn(change.files),
    reviewed: hunksIn(change.files.filter(({ path }) => !paths.has(path))),
    skipped,
  };
}

/** A reviewer reads files that have no parser, so of the static gaps only failures remain. */
export function ledgerCoverage(
  { excluded, excused, unparsed, withheldRequirements }: StaticResults,
  ledger: readonly LedgerEntry[],
): Coverage {
  const gaps = [...Map.groupBy(ledger, ({ path }) => path)].flatMap(([path, hunks]): SkippedFile[] => {
    const missed = hunks.filter(({ status }) => status !== 'shown');
    const [first] = missed;
    if (!first) return [];
    if (first.status === 'skipped') return [{ path, kind: 'excluded', reason: first.reason ?? '' }];
    return [
      {
        path,
        kind: 'failed',
        reason: `${missed.length} of ${count(hunks.length, 'hunk')} unread: ${first.reason}`,
      },
    ];
  });
  const skipped = listOnce(excluded, [...gaps, ...unparsed.filter(({ kind }) => kind === 'failed')]);
  const unchecked = skipped.filter(({ path, kind }) => kind === 'excluded' && !excused.has(path));
  return {
    hunks: ledger.length,
    reviewed: ledger.filter(({ status }) => status === 'shown').length,
    skipped,
    ...(unchecked.length > 0 && { unchecked: unchecked.map(({ path }) => path) }),
    ...(withheldRequirements.length > 0 && { withheldRequirements }),
  };
}

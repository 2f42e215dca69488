import { AssayError } from '#contract/errors.ts';
import { rememberUnlessFailed } from '#contract/remember.ts';
import type { ReviewResult } from '#contract/review.ts';
import type { Change } from '../change/index.ts';
import { loadConfig } from '../config/index.ts';
import type { Symbols } from '../code/symbols/index.ts';
import { runStaticStep } from './prepare/static-results.ts';
import type { Database } from '../platform/store/index.ts';
import { triaged } from './result/dismissals.ts';
import { resultOf } from './result/result.ts';

const found = new WeakMap<Change, Promise<ReviewResult>>();

/** A broken configuration is reported, and hides no finding. */
async function findStatically(change: Change, symbols: Symbols, signal?: AbortSignal): Promise<ReviewResult> {
  const { ignored, notes } = await loadConfig(change).catch((error: unknown) => {
    if (!(error instanceof AssayError)) throw error;
    return { ignored: new Map<string, string>(), notes: [`${error.message} ${error.hint}`] };
  });
  return resultOf(await runStaticStep(change, ignored, symbols, signal), { notes });
}

/** What a change shows as soon as it is opened. Callers share one run, so pass a signal only for a change of your own. */
export async function reviewStatically(
  db: Database,
  symbols: Symbols,
  change: Change,
  signal?: AbortSignal,
): Promise<ReviewResult> {
  return triaged(
    db,
    change,
    await rememberUnlessFailed(found, change, () => findStatically(change, symbols, signal)),
  );
}

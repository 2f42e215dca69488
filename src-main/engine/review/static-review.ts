import { AssayError } from '#contract/errors.ts';
import { rememberUnlessFailed } from '#contract/remember.ts';
import type { ReviewResult } from '#contract/review.ts';
import type { Change } from '../change/index.ts';
import { loadConfig, type ReviewConfig } from '../config/index.ts';
import type { Symbols } from '../code/symbols/index.ts';
import { runStaticStep, type StaticResults } from './prepare/static-results.ts';
import { withTypes, type TypeServices } from './prepare/type-results.ts';
import type { Database } from '../platform/store/index.ts';
import { triaged } from './result/dismissals.ts';
import { resultOf } from './result/result.ts';

interface QuickResults {
  statics: StaticResults;
  ignored: ReviewConfig['ignored'];
  notes: string[];
  result: ReviewResult;
}

const quickRuns = new WeakMap<Change, Promise<QuickResults>>();
const typedRuns = new WeakMap<Change, Promise<ReviewResult>>();

/** A broken configuration is reported, and hides no finding. */
async function runQuickRules(change: Change, symbols: Symbols, signal?: AbortSignal): Promise<QuickResults> {
  const { ignored, notes } = await loadConfig(change).catch((error: unknown) => {
    if (!(error instanceof AssayError)) throw error;
    return { ignored: new Map<string, string>(), notes: [`${error.message} ${error.hint}`] };
  });
  const statics = await runStaticStep(change, ignored, symbols, signal);
  return { statics, ignored, notes, result: await resultOf(statics, { notes }) };
}

/**
 * What a change shows as soon as it is opened, and with `types`, a little later. Callers share each run, so pass a
 * `signal` only for a change of your own. `typesSignal` stops the type checkers alone, which the next caller restarts.
 */
export async function reviewStatically(
  { db, ...services }: TypeServices & { db: Database },
  change: Change,
  {
    types,
    signal,
    typesSignal = signal,
  }: { types?: boolean; signal?: AbortSignal; typesSignal?: AbortSignal } = {},
): Promise<ReviewResult> {
  const quick = await rememberUnlessFailed(quickRuns, change, () =>
    runQuickRules(change, services.symbols, signal),
  );
  if (!types) return triaged(db, change, quick.result);
  const typed = rememberUnlessFailed(typedRuns, change, async () =>
    resultOf(await withTypes(quick.statics, quick.ignored, services, typesSignal), { notes: quick.notes }),
  );
  return triaged(db, change, await typed);
}

import { AssayError } from '#contract/errors.ts';
import type { ReviewResult } from '#contract/review.ts';
import type { Change } from '../change/index.ts';
import { loadConfig } from '../config/index.ts';
import type { Symbols } from '../code/symbols/index.ts';
import { runStaticStep } from './prepare/static-results.ts';
import { resultOf } from './result/result.ts';

/** What a change shows as soon as it is opened. A broken configuration is reported, and hides no finding. */
export async function reviewStatically(
  change: Change,
  symbols: Symbols,
  signal?: AbortSignal,
): Promise<ReviewResult> {
  const { ignored, notes } = await loadConfig(change).catch((error: unknown) => {
    if (!(error instanceof AssayError)) throw error;
    return { ignored: new Map<string, string>(), notes: [`${error.message} ${error.hint}`] };
  });
  return resultOf(await runStaticStep(change, ignored, symbols, signal), { notes });
}

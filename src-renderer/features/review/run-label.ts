import type { RunSummary } from '#contract/review-run.ts';
import { outcomeWords, scopeWords } from '#contract/review-wording.ts';

/** "fail, full review", or "interrupted". */
export function runLabel({ status, source, outcome, options }: RunSummary): string {
  if (outcome && status === 'finished')
    return `${outcomeWords(outcome)}, ${scopeWords({ scope: outcome.scope, source, paths: options.paths })}`;
  return source.startsWith('agent:') ? `${status}, ${source.replace(':', ' ')}` : status;
}

import type { Problem } from '#contract/errors.ts';
import { finishReview, type ReviewRequest } from '#contract/review-run.ts';
import type { ReviewResult } from '#contract/review.ts';
import { printNote } from '../output.ts';
import type { Session } from '../session.ts';

/** The run, with its estimate and progress. Ctrl-C still gives a result: incomplete, with the findings so far. */
export async function runReview({ client, signal }: Session, request: ReviewRequest): Promise<ReviewResult> {
  // The static checks alone are over in a moment, and hooks that run them want no chatter.
  const display = request.useModel || request.runGates ? await import('./progress.ts') : undefined;
  signal.throwIfAborted();

  let runId: string | undefined;
  let unnotified: Problem | undefined;
  const beforeStart = new AbortController();
  const cancel = (): void => {
    if (runId === undefined) beforeStart.abort(signal.reason);
    else client.review.cancel({ runId }).catch((error: unknown) => beforeStart.abort(error));
  };
  signal.addEventListener('abort', cancel, { once: true });

  const progress = display && new display.Progress();
  const events = await client.review.run(request, { signal: beforeStart.signal });
  const result = await finishReview(events, (event) => {
    if (event.type === 'started') runId = event.runId;
    if (event.type === 'unnotified') unnotified = event.problem;
    progress?.show(event);
  }).finally(() => {
    signal.removeEventListener('abort', cancel);
    progress?.stop();
  });
  if (unnotified) printNote(`${unnotified.message} ${unnotified.hint}`);
  if (signal.aborted) printNote('Cancelled. Run the same command to resume: finished answers are reused.');
  return result;
}

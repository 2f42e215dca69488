import { pullName } from '#contract/forges.ts';
import type { PullRunEvent, PullRunRequest } from '#contract/pulls.ts';
import {
  finishReview,
  type ReviewEvent,
  type ReviewOptions,
  type ReviewRequest,
} from '#contract/review-run.ts';
import type { ReviewResult } from '#contract/review.ts';
import { printNote } from '../output.ts';
import type { Session } from '../session.ts';
import type { Progress } from './progress.ts';

/** Passes a run's events on and shows its progress. Ctrl-C still gives a result, with the findings so far. */
async function* followRun<Event extends PullRunEvent>(
  { client, signal }: Session,
  { useModel, runGates }: ReviewOptions,
  start: (signal: AbortSignal) => Promise<AsyncIterable<Event>>,
): AsyncGenerator<Event, void> {
  // Static checks take a moment, and the hooks that run them want no progress lines.
  const display = useModel || runGates ? await import('./progress.ts') : undefined;
  signal.throwIfAborted();

  let runId: string | undefined;
  let progress: Progress | undefined;
  const stop = new AbortController();
  const cancel = (): void => {
    if (runId === undefined) stop.abort(signal.reason);
    else client.review.cancel({ runId }).catch((error: unknown) => stop.abort(error));
  };
  signal.addEventListener('abort', cancel, { once: true });
  try {
    for await (const event of await start(stop.signal)) {
      if (event.type === 'started') [runId, progress] = [event.runId, display && new display.Progress()];
      if (event.type === 'result' || event.type === 'unnotified') {
        progress?.stop();
        [runId, progress] = [undefined, undefined];
      }
      if (event.type === 'unnotified') printNote(`${event.problem.message} ${event.problem.hint}`);
      if (event.type === 'fetched') {
        const { forge, number } = event.pull;
        [`Fetched ${pullName(forge, number)} from ${forge.name}.`, ...event.notes].forEach(printNote);
      }
      if (event.type === 'result' && signal.aborted) {
        printNote('Cancelled. Run the same command to resume: finished answers are reused.');
        cancel();
      }
      progress?.show(event);
      yield event;
    }
  } finally {
    signal.removeEventListener('abort', cancel);
    progress?.stop();
  }
}

export function runReview(session: Session, request: ReviewRequest): Promise<ReviewResult> {
  return finishReview(
    followRun<ReviewEvent>(session, request, (signal) => session.client.review.run(request, { signal })),
  );
}

export function runPullReview(session: Session, request: PullRunRequest): AsyncIterable<PullRunEvent> {
  return followRun(session, request.options, (signal) => session.client.pulls.review(request, { signal }));
}

import type { ReviewEvent } from '#contract/review-run.ts';
import { streamEvents } from '../../platform/events/index.ts';
import type { ReviewSetup, Services } from '../prepare/setup.ts';
import { review } from '../review.ts';
import { RunLog } from './run-log.ts';

/** The reviews that this process is running. */
export class Runner {
  readonly #running = new Map<string, { stop: AbortController; ended: Promise<unknown> }>();

  /** The work does not wait on the reader. A reader that goes away cancels it, and the run is still stored. */
  async *run(
    services: Services,
    setup: ReviewSetup,
    notes: string[],
    abandoned?: AbortSignal,
  ): AsyncGenerator<ReviewEvent, void> {
    const log = new RunLog(services.db);
    const id = log.begin(setup.change, 'assay', setup.options);
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, ...(abandoned ? [abandoned] : [])]);
    const { events, result: work } = streamEvents((emit: (event: ReviewEvent) => void) =>
      review(services, setup, { id, notes, signal, abandoned, emit }).then(
        (result) => log.finish(id, signal.aborted ? 'cancelled' : 'finished', setup.change, result),
        (error: unknown) => {
          log.stop(id, signal.aborted ? 'cancelled' : 'interrupted');
          throw error;
        },
      ),
    );
    const end = (): boolean => this.#running.delete(id);
    const ended = work.then(end, end);
    this.#running.set(id, { stop, ended });
    try {
      yield { type: 'started', runId: id };
      yield* events;
      yield { type: 'result', result: await work };
    } finally {
      stop.abort();
      await ended;
    }
  }

  /** A run that has ended already is left as it is. */
  cancel(id: string): void {
    this.#running.get(id)?.stop.abort();
  }

  async cancelAll(): Promise<void> {
    const runs = [...this.#running.values()];
    for (const { stop } of runs) stop.abort();
    await Promise.all(runs.map(({ ended }) => ended));
  }
}

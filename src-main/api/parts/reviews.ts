import type { ReviewEvent, ReviewOptions } from '#contract/review-run.ts';
import type { Change } from '../../engine/change/index.ts';
import { Runner, setUpReview, type Services } from '../../engine/review/index.ts';
import { appPart, type App } from '../app.ts';
import { modelsOf } from './models.ts';
import { openRunStore } from './store.ts';
import { symbolsOf } from './symbols.ts';

export function servicesOf(app: App): Services {
  const settings = app.settings.read();
  return { db: openRunStore(app).db, symbols: symbolsOf(app), models: modelsOf(app), settings, env: app.env };
}

/** The parts that a run uses start first, so that they close after it has stopped. */
export const runnerOf = appPart(
  (app) => (servicesOf(app), new Runner()),
  (runner) => runner.cancelAll(),
);

export async function* runReview(
  app: App,
  change: Change,
  options: ReviewOptions,
  signal?: AbortSignal,
  notes: string[] = [],
): AsyncGenerator<ReviewEvent, void> {
  const services = servicesOf(app);
  const setup = await setUpReview(services, change, options);
  yield* runnerOf(app).run(services, setup, [...notes, ...openRunStore(app).notes], signal);
}

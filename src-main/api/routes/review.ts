import { pullNumberOf } from '#contract/pulls.ts';
import { rememberUnlessFailed } from '#contract/remember.ts';
import { reviewOptionsSchema } from '#contract/review-run.ts';
import type { ReviewResult } from '#contract/review.ts';
import { count, listSome } from '#contract/wording.ts';
import type { Change } from '../../engine/change/index.ts';
import { uncommittedOn } from '../../engine/review-mode/index.ts';
import {
  setUpReview,
  dryRun,
  estimateReview,
  reviewStatically,
  RunLog,
  triaged,
} from '../../engine/review/index.ts';
import { withNotification } from '../parts/notify.ts';
import { openChangesOf } from '../parts/open-changes.ts';
import { changeAt, runnerOf, openRunStore, servicesOf } from '../parts/reviews.ts';
import { symbolsOf } from '../parts/symbols.ts';
import { procedure } from '../procedure.ts';

const staticReviews = new WeakMap<Change, Promise<ReviewResult>>();

/** Work on disk belongs to the checked-out commit, so a review of any other leaves nothing out. */
async function leftOutNotes({ repo, range }: Change): Promise<string[]> {
  if (range.uncommitted || pullNumberOf(range.branch) !== null) return [];
  const paths = await uncommittedOn(repo, range.head);
  if (paths.length === 0) return [];
  return [
    `Uncommitted changes to ${count(paths.length, 'file')} were left out (${listSome(paths)}). Add --uncommitted to include them.`,
  ];
}

export default {
  static: procedure.review.static.handler(async ({ context: { app }, input }) => {
    const { change } = openChangesOf(app).get(input.changeId);
    // Callers share the run, so no one caller's signal may cancel it.
    const review = rememberUnlessFailed(staticReviews, change, () =>
      reviewStatically(change, symbolsOf(app)),
    );
    return triaged(openRunStore(app).db, change, await review);
  }),

  run: procedure.review.run.handler(async function* ({ context, input, signal }) {
    const { app } = context;
    await using change = await changeAt(app, input, signal);
    const services = servicesOf(app);
    const [setup, notes] = await Promise.all([
      setUpReview(services, change, reviewOptionsSchema.parse(input)),
      leftOutNotes(change),
    ]);
    const events = runnerOf(app).run(services, setup, [...notes, ...openRunStore(app).notes], signal);
    yield* input.notify === false ? events : withNotification(events, context, { root: change.repo.root });
  }),

  cancel: procedure.review.cancel.handler(({ context: { app }, input }) => runnerOf(app).cancel(input.runId)),

  estimate: procedure.review.estimate.handler(async ({ context: { app }, input, signal }) => {
    await using change = await changeAt(app, input, signal);
    const services = servicesOf(app);
    return await estimateReview(services, await setUpReview(services, change, input), signal);
  }),

  dryRun: procedure.review.dryRun.handler(async ({ context: { app }, input, signal }) => {
    await using change = await changeAt(app, input, signal);
    const services = servicesOf(app);
    return await dryRun(services, await setUpReview(services, change, input), signal);
  }),

  runs: procedure.review.runs.handler(async ({ context: { app }, input, signal }) => {
    await using change = await changeAt(app, input, signal);
    return new RunLog(openRunStore(app).db).list(change);
  }),

  get: procedure.review.get.handler(async ({ context: { app }, input: { runId, changeId } }) => {
    const { db } = openRunStore(app);
    const log = new RunLog(db);
    const run = log.get(runId);
    if (!run.result || changeId === undefined) return run;
    const { change } = openChangesOf(app).get(changeId);
    const isCurrent = log.list(change).some(({ id, isCurrent }) => id === runId && isCurrent);
    return isCurrent ? { ...run, result: await triaged(db, change, run.result) } : run;
  }),
};

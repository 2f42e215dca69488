import { pullNumberOf } from '#contract/pulls.ts';
import { reviewOptionsSchema } from '#contract/review-run.ts';
import { count, listSome } from '#contract/wording.ts';
import type { Change } from '../../engine/change/index.ts';
import { uncommittedOn } from '../../engine/review-mode/index.ts';
import { setUpReview, dryRun, estimateReview, reviewStatically, RunLog } from '../../engine/review/index.ts';
import { withNotification } from '../parts/notify.ts';
import { modelsOf } from '../parts/models.ts';
import { openChangesOf } from '../parts/open-changes.ts';
import { runnerOf, runReview, servicesOf } from '../parts/reviews.ts';
import { openRunStore } from '../parts/store.ts';
import { changeAt } from '../parts/snapshots.ts';
import { symbolsOf } from '../parts/symbols.ts';
import { procedure } from '../procedure.ts';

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
  static: procedure.review.static.handler(async ({ context: { app }, input, signal }) => {
    const { change } = openChangesOf(app).get(input.changeId);
    return reviewStatically(
      { db: openRunStore(app).db, symbols: symbolsOf(app), models: modelsOf(app) },
      change,
      {
        types: input.types,
        typesSignal: signal,
      },
    );
  }),

  run: procedure.review.run.handler(async function* ({ context, input, signal }) {
    const { app } = context;
    await using change = await changeAt(app, input, signal);
    const events = runReview(
      app,
      change,
      reviewOptionsSchema.parse(input),
      signal,
      await leftOutNotes(change),
    );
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
    const change = changeId === undefined ? undefined : openChangesOf(app).get(changeId).change;
    return new RunLog(openRunStore(app).db).get(runId, change);
  }),
};

import { reviewBasisSchema } from '#contract/review-run.ts';
import type { Change } from '../../engine/change/index.ts';
import { AgentReview, runNotFound } from '../../engine/review/index.ts';
import { appPart, type App } from '../app.ts';
import { notifyOf } from '../parts/notify.ts';
import { changeAt, servicesOf } from '../parts/reviews.ts';
import { procedure } from '../procedure.ts';

interface Held {
  review: AgentReview;
  change: Change;
}

const unfinishedOf = appPart(
  () => new Map<string, Held>(),
  async (unfinished) => {
    for (const { review, change } of unfinished.values()) {
      review.abandon();
      await change[Symbol.asyncDispose]();
    }
  },
);

function heldIn(app: App, runId: string): Held {
  const held = unfinishedOf(app).get(runId);
  if (!held) throw runNotFound(runId);
  return held;
}

export default {
  start: procedure.agentReview.start.handler(async ({ context: { app }, input, signal }) => {
    const change = await changeAt(app, input, signal);
    try {
      const review = await AgentReview.start(
        servicesOf(app),
        change,
        input.agent,
        reviewBasisSchema.parse(input),
      );
      unfinishedOf(app).set(review.runId, { review, change });
      return await review.briefing();
    } catch (error) {
      await change[Symbol.asyncDispose]();
      throw error;
    }
  }),

  callTool: procedure.agentReview.callTool.handler(({ context: { app }, input, signal }) =>
    heldIn(app, input.runId).review.callTool(input.name, input.input, signal),
  ),

  submit: procedure.agentReview.submit.handler(({ context: { app }, input }) =>
    heldIn(app, input.runId).review.submit(input.reviewer ?? 'correctness', input.findings),
  ),

  finish: procedure.agentReview.finish.handler(async ({ context, input }) => {
    const { app } = context;
    const { review, change } = heldIn(app, input.runId);
    const result = await review.finish();
    unfinishedOf(app).delete(input.runId);
    await change[Symbol.asyncDispose]();
    const problem = await notifyOf(context, result, { root: change.repo.root });
    return problem ? { ...result, notes: [...result.notes, `${problem.message} ${problem.hint}`] } : result;
  }),
};

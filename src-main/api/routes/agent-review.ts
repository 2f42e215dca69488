import { reviewBasisSchema } from '#contract/review-run.ts';
import { agentReviewsOf } from '../parts/agent-reviews.ts';
import { notifyOf } from '../parts/notify.ts';
import { changeAt } from '../parts/snapshots.ts';
import { callTool } from '../parts/tools.ts';
import { procedure } from '../procedure.ts';

export default {
  start: procedure.agentReview.start.handler(async ({ context: { app }, input, signal }) => {
    const reviews = agentReviewsOf(app);
    const agent = { name: input.agent, isPaged: input.paged ?? false };
    const basis = reviewBasisSchema.parse(input);
    return (await reviews.start(await changeAt(app, input, signal), agent, basis)).briefing();
  }),

  prompt: procedure.agentReview.prompt.handler(async ({ context: { app }, input }) =>
    (await agentReviewsOf(app).find(input.runId)).prompt(input),
  ),

  callTool: procedure.agentReview.callTool.handler(async ({ context: { app }, input, signal }) => {
    const review = await agentReviewsOf(app).find(input.runId);
    return (
      (await review.callTool(input.name, input.input, signal)) ?? callTool(app, review.change, input, signal)
    );
  }),

  submit: procedure.agentReview.submit.handler(async ({ context: { app }, input }) =>
    (await agentReviewsOf(app).find(input.runId)).submit(input.reviewer, input.findings),
  ),

  finish: procedure.agentReview.finish.handler(async ({ context, input }) => {
    const reviews = agentReviewsOf(context.app);
    const review = await reviews.find(input.runId);
    const result = await review.finish();
    await reviews.forget(input.runId);
    const problem = await notifyOf(context, result, { root: review.change.repo.root });
    return problem ? { ...result, notes: [...result.notes, `${problem.message} ${problem.hint}`] } : result;
  }),
};

import { rememberUnlessFailed } from '#contract/remember.ts';
import { reviewBasisSchema } from '#contract/review-run.ts';
import type { Change } from '../../engine/change/index.ts';
import { AgentReview, findSavedRun, runNotFound } from '../../engine/review/index.ts';
import { appPart, type App } from '../app.ts';
import { notifyOf } from '../parts/notify.ts';
import { repoAt } from '../parts/repos.ts';
import { changeAt, servicesOf } from '../parts/reviews.ts';
import { callTool } from '../parts/tools.ts';
import { loadChangeIn } from '../parts/snapshots.ts';
import { procedure } from '../procedure.ts';

interface Unfinished {
  review: AgentReview;
  change: Change;
}

/** The parts that a review uses start first, so that they close after it. */
const unfinishedOf = appPart(
  (app) => (servicesOf(app), new Map<string, Promise<Unfinished>>()),
  async (unfinished) => {
    for (const opening of unfinished.values()) {
      const opened = await opening.catch(() => null);
      opened?.review.suspend();
      await opened?.change[Symbol.asyncDispose]();
    }
  },
);

async function open(change: Change, opening: () => Promise<AgentReview>): Promise<Unfinished> {
  try {
    return { review: await opening(), change };
  } catch (error) {
    await change[Symbol.asyncDispose]();
    throw error;
  }
}

/** One that this process holds, or else one that another process saved. */
async function findUnfinished(app: App, runId: string): Promise<Unfinished> {
  const unfinished = await rememberUnlessFailed(unfinishedOf(app), runId, async () => {
    const services = servicesOf(app);
    const saved = findSavedRun(services.db, runId);
    if (!saved) throw runNotFound(runId);
    const change = await loadChangeIn(await repoAt(app, saved.root), saved.range);
    return open(change, () => AgentReview.resume(services, change, saved));
  });
  await unfinished.review.catchUp();
  return unfinished;
}

export default {
  start: procedure.agentReview.start.handler(async ({ context: { app }, input, signal }) => {
    const change = await changeAt(app, input, signal);
    const agent = { name: input.agent, isPaged: input.paged ?? false };
    const started = await open(change, () =>
      AgentReview.start(servicesOf(app), change, agent, reviewBasisSchema.parse(input)),
    );
    unfinishedOf(app).set(started.review.runId, Promise.resolve(started));
    return started.review.briefing();
  }),

  prompt: procedure.agentReview.prompt.handler(async ({ context: { app }, input }) =>
    (await findUnfinished(app, input.runId)).review.prompt(input),
  ),

  callTool: procedure.agentReview.callTool.handler(async ({ context: { app }, input, signal }) => {
    const { review, change } = await findUnfinished(app, input.runId);
    return (await review.callTool(input.name, input.input, signal)) ?? callTool(app, change, input, signal);
  }),

  submit: procedure.agentReview.submit.handler(async ({ context: { app }, input }) =>
    (await findUnfinished(app, input.runId)).review.submit(input.reviewer, input.findings),
  ),

  finish: procedure.agentReview.finish.handler(async ({ context, input }) => {
    const { app } = context;
    const { review, change } = await findUnfinished(app, input.runId);
    const result = await review.finish();
    unfinishedOf(app).delete(input.runId);
    await change[Symbol.asyncDispose]();
    const problem = await notifyOf(context, result, { root: change.repo.root });
    return problem ? { ...result, notes: [...result.notes, `${problem.message} ${problem.hint}`] } : result;
  }),
};

import type { PostOutcome, PostPlan, PullReport, PullRunEvent, PullRunRequest } from '#contract/pulls.ts';
import type { ReviewResult } from '#contract/review.ts';
import { isFault } from '../../engine/pulls/index.ts';
import type { Context } from '../procedure.ts';
import { modelsOf } from './models.ts';
import { notifyOf } from './notify.ts';
import { postInTurn, previewPost } from './posting.ts';
import { fetchPull, withPull } from './pulls.ts';
import { runReview } from './reviews.ts';
import { changeAt } from './snapshots.ts';

function reportOf(
  { result, pull, viewer, events, ...plan }: PostPlan,
  outcome: PostOutcome | null,
): PullReport {
  const posted = outcome && {
    reviewUrl: outcome.reviewUrl,
    summaryUrls: outcome.summaryUrls,
    merge: outcome.merge,
  };
  return { number: pull.number, url: pull.url, ...plan, posted };
}

export async function* reviewPull(
  context: Context,
  request: PullRunRequest,
  signal?: AbortSignal,
): AsyncGenerator<PullRunEvent, void> {
  const { app } = context;
  const fetched = await withPull(app, request, signal, (at) => fetchPull(app, at, request.post));
  yield { type: 'fetched', ...fetched };

  const { pull, range, requirements } = fetched;
  const isRestricted = request.restricted === 'always' || (request.restricted === 'if-fork' && pull.isFork);
  let options = {
    ...request.options,
    requirements: [...requirements, ...(request.options.requirements ?? [])],
  };
  // Anywhere else a missing key is a mistake, and leaves the review incomplete.
  if (isRestricted && options.useModel && (await modelsOf(app).choose(options.model)).kind === 'none') {
    options = { ...options, useModel: false, model: undefined, rules: undefined };
    yield { type: 'fallback', to: 'static' };
  }

  let result: ReviewResult | undefined;
  await using change = await changeAt(app, { repo: request.repo, range }, signal);
  for await (const event of runReview(app, change, options, signal)) {
    if (event.type === 'result') result = { ...event.result, mergeReady: false };
    yield result ? { type: 'result', result } : event;
  }
  if (!result) return;

  const target = {
    repo: request.repo,
    pull: pull.url,
    runId: result.runId,
    allComments: request.allComments,
  };
  let report: PullReport;
  try {
    signal?.throwIfAborted();
    const posting = { ...target, autoMerge: request.autoMerge };
    const outcome = request.post
      ? await withPull(app, target, signal, (at) => postInTurn(app, at, posting)).catch((error: unknown) => {
          if (isRestricted && isFault(error, 'READ_ONLY')) return null;
          throw error;
        })
      : null;
    if (request.post && !outcome) yield { type: 'fallback', to: 'preview' };
    const plan = outcome?.plan ?? (await withPull(app, target, signal, (at) => previewPost(app, at, target)));
    result = plan.result ?? result;
    report = reportOf(plan, outcome);
  } finally {
    const problem = await notifyOf(context, result, { root: change.repo.root, link: pull.url });
    if (problem) yield { type: 'unnotified', problem };
  }
  yield { type: 'finished', result, report };
}

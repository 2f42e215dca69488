import { LRUCache } from 'lru-cache';
import { isOwnComment } from '#contract/comment.ts';
import { AssayError } from '#contract/errors.ts';
import { addUsage, NO_USAGE, type Usage } from '#contract/models.ts';
import {
  pullBranch,
  type PostOutcome,
  type PostPlan,
  type PostRequest,
  type PreviewRequest,
  type ThreadComment,
} from '#contract/pulls.ts';
import { remember } from '#contract/remember.ts';
import type { ReviewOptions } from '#contract/review-run.ts';
import { reviewUsageOf, type ReviewResult } from '#contract/review.ts';
import { takeTurns, type InTurn } from '#contract/turns.ts';
import { loadChange, type Change } from '../../engine/change/index.ts';
import { tryWriting } from '../../engine/platform/store/index.ts';
import { Comments, Threads } from '../../engine/triage/index.ts';
import {
  draftPost,
  fetchMergeBase,
  createRepeatMatcher,
  noToken,
  post,
  postReply,
  previewOf,
  requireHead,
  requireOpen,
  type Draft,
  type OwnComments,
} from '../../engine/pulls/index.ts';
import { SpendingCap } from '../../engine/models/index.ts';
import { Source, subjectOfChange } from '../../engine/models/tools/index.ts';
import { RunLog } from '../../engine/review/index.ts';
import { appPart, type App } from '../app.ts';
import { modelsOf } from './models.ts';
import { autoMergeOf, type PullContext } from './pulls.ts';
import { openRunStore } from './store.ts';

const repeatAnswersOf = appPart(() => new LRUCache<string, { thread: number | null }>({ max: 1000 }));
/** By pull request. Two posts at once would each miss the other's comments. */
const postsOf = appPart(() => new Map<string, InTurn>());

async function finishedRun(
  app: App,
  runId: string,
  change?: Change,
): Promise<{ result: ReviewResult; options: ReviewOptions }> {
  const { result, options } = await new RunLog(openRunStore(app).db).get(runId, change);
  if (result) return { result, options };
  throw new AssayError('RUN_INTERRUPTED', 'That review has no result to post.', {
    hint: 'Wait for it to end, or run it again.',
  });
}

function withUsage(result: ReviewResult, more: Usage): ReviewResult {
  return { ...result, usage: reviewUsageOf(addUsage({ ...NO_USAGE, ...result.usage }, more)) };
}

/** `pull` is as `pullBranch` names it. */
async function readOwnComments(
  app: App,
  change: Change,
  pull: string,
  { allComments }: PreviewRequest,
): Promise<OwnComments> {
  const { db } = openRunStore(app);
  const comments = new Comments(db, change);
  const open = (await comments.listOpen()).filter(isOwnComment);
  const [onPull, threads] = [comments.writtenOn(pull), new Threads(db, change).all()];
  const sentToAgent = new Set(open.flatMap(({ id }) => (threads.get(id)?.wasEverSentToAgent ? id : [])));
  const { toPost = [], withheld = [] } = Object.groupBy(open, ({ id }) =>
    allComments || (onPull.has(id) && !sentToAgent.has(id)) ? 'toPost' : 'withheld',
  );
  return { toPost, withheld, sentToAgent };
}

async function prepareDraft(
  app: App,
  { repo, forge, number }: PullContext,
  request: PreviewRequest,
  toPost: boolean,
): Promise<Draft> {
  const stored = request.runId === null ? null : await finishedRun(app, request.runId);
  const pull = await forge.getPull(number);
  if (toPost) requireOpen(pull);
  for (const reviewed of [request.head, stored?.result.tip]) if (reviewed) requireHead(pull, reviewed);
  const base = await fetchMergeBase(repo, forge, pull);
  if (stored && (stored.result.tip === null || stored.result.base !== base)) {
    throw new AssayError(
      'PULL_RANGE_DIFFERS',
      `That review is not of the commits that ${pull.forge.sign}${number} would merge into ${pull.baseRef}.`,
      { hint: `Open the ${pull.forge.pull} again, and review all of it.` },
    );
  }
  const branch = stored?.result.branch ?? pullBranch(number, forge.hosted);
  // A change between commits holds nothing to dispose of.
  const change = await loadChange(
    repo,
    { branch, baseRef: pull.baseRef, base, head: pull.head, uncommitted: false },
    forge.signal,
  );
  const run = request.runId === null ? null : await finishedRun(app, request.runId, change);

  let spent = NO_USAGE;
  const limitUsd = run?.options.maxCostUsd ?? app.settings.read().reviewMaxCostUsd;
  const matcher = run?.result.model
    ? createRepeatMatcher({
        models: modelsOf(app),
        source: new Source(subjectOfChange(change), modelsOf(app).withheldPaths()),
        model: run.result.model,
        cap: new SpendingCap(Math.max(0, limitUsd - (run.result.usage.costUsd ?? 0))),
        answers: repeatAnswersOf(app),
        signal: forge.signal,
        onUsage: (usage) => void (spent = addUsage(spent, usage)),
      })
    : null;
  const comments = await readOwnComments(app, change, pullBranch(number, forge.hosted), request);
  const isAutoMergeOn = request.autoMerge ?? autoMergeOf(app, repo).isOn;
  const draft = await draftPost(forge, { pull, change, run, comments, matcher, isAutoMergeOn });
  const { result } = draft.plan;
  return { ...draft, plan: { ...draft.plan, result: result && withUsage(result, spent) } };
}

export async function previewPost(app: App, at: PullContext, request: PreviewRequest): Promise<PostPlan> {
  return previewOf(await prepareDraft(app, at, request, false));
}

function inTurn<Result>(
  app: App,
  { forge, number }: PullContext,
  write: () => Promise<Result>,
): Promise<Result> {
  if (forge.token === null) throw noToken(forge.hosted);
  const key = [forge.hosted.host.name, forge.hosted.owner, forge.hosted.name, number].join('/').toLowerCase();
  return remember(postsOf(app), key, takeTurns)(write);
}

export function postInTurn(app: App, at: PullContext, request: PostRequest): Promise<PostOutcome> {
  return inTurn(app, at, async () => {
    const draft = await prepareDraft(app, at, request, true);
    const outcome = await post(at.forge, draft, request, autoMergeOf(app, at.repo).method);
    const { comments, repeats } = outcome.plan;
    const ids = [...comments, ...repeats].flatMap(({ origin, key }) => (origin === 'reviewer' ? key : []));
    tryWriting(() => new Threads(openRunStore(app).db, draft.change).markSent(ids, 'pull'));
    return outcome;
  });
}

export function replyInTurn(
  app: App,
  at: PullContext,
  reply: Parameters<typeof postReply>[2],
): Promise<ThreadComment> {
  return inTurn(app, at, () => postReply(at.forge, at.number, reply));
}

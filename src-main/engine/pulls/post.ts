import { AssayError, problemOf } from '#contract/errors.ts';
import type {
  MergeOutcome,
  PlannedComment,
  PostOutcome,
  PostPlan,
  PostRequest,
  ThreadMark,
} from '#contract/pulls.ts';
import { placeOf } from '#contract/review-wording.ts';
import { maskSecrets } from '../platform/secrets/index.ts';
import type { MergeMethod } from './auto-merge-setting.ts';
import { ifAllowed, type GitHub } from './github/client.ts';
import { markedText } from './comment-text.ts';
import type { Draft } from './draft.ts';
import { withMarker } from './markers.ts';
import { getPull } from './github/pulls.ts';
import {
  editLineComment,
  isAnchorFault,
  merge,
  savePullComment,
  setResolved,
  setStatus,
} from './github/writes.ts';
import { requireHead, requireOpen } from './preconditions.ts';
import { postReview, type Decision } from './review.ts';
import { requirePostable } from './size.ts';
import { summariesOf, type Summary } from './summaries.ts';

type Choices = Pick<PostRequest, 'event' | 'message' | 'comments'>;

function planOf({ plan }: Draft, comments: PlannedComment[], summaries: Summary[]): PostPlan {
  return {
    ...plan,
    comments,
    summaries: summaries.map(({ name, action, body }) => ({ name, action, body })),
  };
}

export const previewOf = (draft: Draft): PostPlan =>
  planOf(draft, draft.plan.comments, summariesOf(draft, draft.plan.comments));

/** A key that the plan no longer has was posted by an earlier try. */
async function applyEdits({ plan }: Draft, edits: Choices['comments']): Promise<PlannedComment[]> {
  const kept: PlannedComment[] = [];
  for (const comment of plan.comments) {
    const body = edits ? edits.find(({ key }) => key === comment.key)?.body : comment.body;
    if (body === undefined) continue;
    requirePostable(body, `The comment on ${placeOf(comment)}`);
    kept.push(body === comment.body ? comment : { ...comment, body: await maskSecrets(body) });
  }
  return kept;
}

async function readDecision(
  { plan }: Draft,
  { event = 'comment', message = '' }: Choices,
): Promise<Decision> {
  if (plan.events.includes(event)) return { event, message: await maskSecrets(message.trim()) };
  throw new AssayError(
    'PULL_IS_OWN',
    'GitHub does not let you approve, or request changes on, your own pull request.',
    { hint: 'Post the review as a comment.' },
  );
}

/** The marker is written last, so a rerun repeats a step that was cut short. */
async function applyMark(
  github: GitHub,
  { plan, conversation }: Draft,
  { threadId, state }: ThreadMark,
): Promise<boolean> {
  const thread = conversation.threads.find(({ id }) => id === threadId);
  if (!thread?.marker?.finding) return false;
  const { name, finding } = thread.marker;
  const isResolved = state === 'fixed';
  // A thread that a person resolved stays so, unless its finding was fixed and has come back.
  if (thread.canResolve && thread.isResolved !== isResolved && (isResolved || finding.state === 'fixed'))
    await ifAllowed(setResolved(github, thread, isResolved));
  const body = withMarker(markedText(thread.comments[0].body, state, plan.pull.head), 'comment', {
    name,
    finding: { ...finding, state },
  });
  return (await ifAllowed(editLineComment(github, threadId, body))) !== null;
}

/** Each step leaves its own record on GitHub, so whichever one fails, a new draft holds only what is missing. */
export async function post(
  github: GitHub,
  draft: Draft,
  choices: Choices,
  method: MergeMethod,
): Promise<PostOutcome> {
  const { pull, notes, marks, status, autoMerge } = draft.plan;
  const decision = await readDecision(draft, choices);
  let kept = await applyEdits(draft, choices.comments);
  const requireUnchanged = async (): Promise<void> => {
    const now = await getPull(github, pull.number);
    requireOpen(now);
    requireHead(now, pull.head);
  };

  await requireUnchanged();
  const reviewUrl = await postReview(github, draft, kept, decision).catch(async (error: unknown) => {
    if (!isAnchorFault(error)) throw error;
    await requireUnchanged();
    notes.push(`No comment could be placed in the diff. ${problemOf(error).message}`);
    kept = kept.map((comment) => ({
      ...comment,
      anchor: null,
      body: comment.body.replace(/^(`{3,})suggestion$/m, '$1'),
    }));
    return postReview(github, draft, kept, decision);
  });
  for (const mark of marks) {
    if (!(await applyMark(github, draft, mark)))
      notes.push(`GitHub would not let the thread "${mark.title}" be marked as ${mark.state}.`);
  }
  const summaries = summariesOf(draft, kept);
  const summaryUrls: string[] = [];
  for (const { existing, posted } of summaries)
    summaryUrls.push(await savePullComment(github, pull.number, posted, existing));
  const statusFault = status && (await setStatus(github, pull.head, status, summaryUrls[0]));
  if (statusFault) notes.push(statusFault);

  const reasons = [
    ...autoMerge.obstacles,
    ...(decision.event === 'request-changes' ? ['This review requests changes.'] : []),
  ];
  let outcome: MergeOutcome = { kind: 'off' };
  if (autoMerge.isOn)
    outcome = reasons.length > 0 ? { kind: 'refused', reasons } : await merge(github, pull, method);
  const plan = { ...planOf(draft, kept, summaries), ...(statusFault && { status: null }) };
  return {
    plan,
    reviewUrl,
    inlineComments: kept.filter(({ anchor }) => anchor).length,
    summaryUrls,
    merge: outcome,
  };
}

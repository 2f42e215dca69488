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
import { findPosted } from './conversation.ts';
import { plannedEdit, type Draft } from './draft.ts';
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
import { hasText, postReview, threadBody, type Decision } from './review.ts';
import { requirePostable } from './size.ts';
import { summariesOf, type Summary } from './summaries.ts';

type Choices = Pick<PostRequest, 'event' | 'message' | 'comments'>;

const isThreadEdit = (
  comment: PlannedComment,
): comment is PlannedComment & { replaces: { threadId: number } } =>
  typeof comment.replaces?.threadId === 'number';

function planOf({ plan }: Draft, comments: PlannedComment[], summaries: Summary[]): PostPlan {
  return {
    ...plan,
    comments,
    summaries: summaries.map(({ name, action, body }) => ({ name, action, body })),
  };
}

export const previewOf = (draft: Draft): PostPlan =>
  planOf(draft, draft.plan.comments, summariesOf(draft, draft.plan.comments));

/** The comments that go out, as they were edited. */
async function applyEdits(
  { plan, conversation }: Draft,
  edits: Choices['comments'],
): Promise<PlannedComment[]> {
  const kept: PlannedComment[] = [];
  const editOf = (key: string): string | undefined => edits?.find((edit) => edit.key === key)?.body;
  for (const comment of plan.comments) {
    const body = edits ? editOf(comment.key) : comment.body;
    if (body !== undefined)
      kept.push(body === comment.body ? comment : { ...comment, body: await maskSecrets(body) });
  }
  // An earlier try posted these, and they may have been edited again before this one.
  for (const { reason, url, ...item } of plan.repeats) {
    const [edit, posted] = [editOf(item.key), findPosted(conversation, item.key)];
    if (edit === undefined || posted?.comment.author !== plan.viewer) continue;
    const comment = plannedEdit(item, await maskSecrets(edit), posted);
    if (!hasText(posted, comment)) kept.push(comment);
  }
  for (const comment of kept) requirePostable(comment.body, `The comment on ${placeOf(comment)}`);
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

/** Returns a note for what GitHub refused. The marker is written last, so a rerun repeats a step that was cut short. */
async function applyMark(
  github: GitHub,
  { plan, conversation }: Draft,
  { threadId, title, state }: ThreadMark,
): Promise<string | null> {
  const thread = conversation.threads.find(({ id }) => id === threadId);
  const refusal = `GitHub would not let the thread "${title}" be marked as ${state}.`;
  if (!thread?.marker?.finding) return refusal;
  const { name, finding } = thread.marker;
  const isResolved = state === 'fixed';
  // A thread that a person resolved stays so, unless its finding was fixed and has come back.
  const mustToggle = thread.isResolved !== isResolved && (isResolved || finding.state === 'fixed');
  const isStuck =
    mustToggle && (!thread.canResolve || (await ifAllowed(setResolved(github, thread, isResolved))) === null);
  const body = withMarker(markedText(thread.comments[0].body, state, plan.pull.head), 'comment', {
    name,
    finding: { ...finding, state },
  });
  if ((await ifAllowed(editLineComment(github, threadId, body))) === null) return refusal;
  return isStuck
    ? 'Threads were marked, but not resolved or reopened: that takes write access to contents.'
    : null;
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
  const chosen = await applyEdits(draft, choices.comments);
  let kept = chosen.filter((comment) => !isThreadEdit(comment));
  const requireUnchanged = async (): Promise<void> => {
    const now = await getPull(github, pull.number);
    requireOpen(now);
    requireHead(now, pull.head);
  };

  await requireUnchanged();
  const review = await postReview(github, draft, kept, decision).catch(async (error: unknown) => {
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
    const note = await applyMark(github, draft, mark);
    if (note && !notes.includes(note)) notes.push(note);
  }
  const threadEdits = chosen.filter(isThreadEdit);
  for (const comment of threadEdits)
    await editLineComment(github, comment.replaces.threadId, await threadBody(draft, comment));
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
  const plan = {
    ...planOf(draft, [...kept, ...threadEdits], summaries),
    ...(statusFault && { status: null }),
  };
  return {
    plan,
    ...review,
    inlineComments: kept.filter(({ anchor }) => anchor).length,
    summaryUrls,
    merge: outcome,
  };
}

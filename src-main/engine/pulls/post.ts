import { AssayError, problemOf } from '#contract/errors.ts';
import type {
  CommitStatus,
  PullRequest,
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
import { STATUS_NAME } from './approval.ts';
import { markedText } from './comment-text.ts';
import { findPosted } from './conversation.ts';
import { plannedEdit, type Draft } from './draft.ts';
import type { Forge } from './forge.ts';
import { withMarker } from './markers.ts';
import { merge } from './merge.ts';
import { requireHead, requireOpen } from './preconditions.ts';
import { hasText, postReview, threadBody, type Decision } from './review.ts';
import { requirePostable } from './size.ts';
import { summariesOf, type Summary } from './summaries.ts';
import { withoutSuggestion } from './suggestion.ts';
import { ifAllowed, isFault } from './transport/failures.ts';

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
  forge: Forge,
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
    if (!hasText(forge, posted, comment)) kept.push(comment);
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
    `${plan.pull.forge.name} does not let you approve, or request changes on, your own ${plan.pull.forge.pull}.`,
    { hint: 'Post the review as a comment.' },
  );
}

/** Returns a note for what the forge refused. The marker is written last, so a rerun repeats a step that was cut short. */
async function applyMark(
  forge: Forge,
  { plan, conversation }: Draft,
  { threadId, title, state }: ThreadMark,
): Promise<string | null> {
  const thread = conversation.threads.find(({ id }) => id === threadId);
  const refusal = `${forge.kind.words.name} would not let the thread "${title}" be marked as ${state}.`;
  if (!thread?.marker?.finding) return refusal;
  const { number } = plan.pull;
  const { name, finding } = thread.marker;
  const isResolved = state === 'fixed';
  // A thread that a person resolved stays so, unless its finding was fixed and has come back.
  const mustToggle = thread.isResolved !== isResolved && (isResolved || finding.state === 'fixed');
  const isStuck =
    mustToggle &&
    (!thread.canResolve ||
      !forge.setResolved ||
      (await ifAllowed(forge.setResolved(number, thread, isResolved))) === null);
  const body = withMarker(markedText(thread.comments[0].body, state, plan.pull.head), 'comment', {
    name,
    finding: { ...finding, state },
  });
  if ((await ifAllowed(forge.editThread(number, thread, body))) === null) return refusal;
  if (!isStuck) return null;
  const why = forge.setResolved
    ? 'that takes write access to contents'
    : `${forge.kind.words.name} lets no other program do that`;
  return `Threads were marked, but not resolved or reopened: ${why}.`;
}

/** Returns its URL. */
async function saveSummary(forge: Forge, number: number, { existing, posted }: Summary): Promise<string> {
  if (!existing) return forge.createNote(number, posted);
  if (existing.body !== forge.makeSafe(posted)) await forge.editNote(number, existing.id, posted);
  return existing.url;
}

/** Returns null, or the reason where the token may comment but not set a status. */
async function setStatus(
  forge: Forge,
  pull: PullRequest,
  status: CommitStatus,
  url?: string,
): Promise<string | null> {
  try {
    await forge.setStatus(pull, { ...status, name: STATUS_NAME, url });
    return null;
  } catch (error) {
    if (!isFault(error, 'READ_ONLY', 'NOT_FOUND')) throw error;
    return `The commit status was not set, since that takes write access to statuses. ${problemOf(error).message}`;
  }
}

/** Each step leaves its own record on the forge, so whichever one fails, a new draft holds only what is missing. */
export async function post(
  forge: Forge,
  draft: Draft,
  choices: Choices,
  method: MergeMethod,
): Promise<PostOutcome> {
  const { pull, notes, marks, status, autoMerge } = draft.plan;
  const decision = await readDecision(draft, choices);
  const chosen = await applyEdits(forge, draft, choices.comments);
  let kept = chosen.filter((comment) => !isThreadEdit(comment));
  const requireUnchanged = async (): Promise<void> => {
    const now = await forge.getPull(pull.number);
    requireOpen(now);
    requireHead(now, pull.head);
  };

  await requireUnchanged();
  const review = await postReview(forge, draft, kept, decision).catch(async (error: unknown) => {
    if (!forge.isAnchorFault(error)) throw error;
    await requireUnchanged();
    notes.push(`No comment could be placed in the diff. ${problemOf(error).message}`);
    kept = kept.map((comment) => ({
      ...comment,
      anchor: null,
      body: withoutSuggestion(comment.body),
    }));
    return postReview(forge, draft, kept, decision);
  });
  if (decision.event === 'request-changes' && forge.kind.cannot.includes('request-changes'))
    notes.push(
      `${pull.forge.name} lets no other program request changes, so the review’s text asks for them.`,
    );
  for (const mark of marks) {
    const note = await applyMark(forge, draft, mark);
    if (note && !notes.includes(note)) notes.push(note);
  }
  const threadEdits = chosen.filter(isThreadEdit);
  for (const comment of threadEdits) {
    const thread = draft.conversation.threads.find(({ id }) => id === comment.replaces.threadId);
    if (thread) await forge.editThread(pull.number, thread, await threadBody(draft, comment));
  }
  const summaries = summariesOf(draft, kept);
  const summaryUrls: string[] = [];
  for (const summary of summaries) summaryUrls.push(await saveSummary(forge, pull.number, summary));
  const statusFault = status && (await setStatus(forge, pull, status, summaryUrls[0]));
  if (statusFault) notes.push(statusFault);

  const reasons = [
    ...autoMerge.obstacles,
    ...(decision.event === 'request-changes' ? ['This review requests changes.'] : []),
  ];
  let outcome: MergeOutcome = { kind: 'off' };
  if (autoMerge.isOn)
    outcome = reasons.length > 0 ? { kind: 'refused', reasons } : await merge(forge, pull, method);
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

import { AssayError, problemOf } from '#contract/errors.ts';
import type {
  CommentAnchor,
  CommitStatus,
  MergeOutcome,
  PullRequest,
  PullReviewEvent,
} from '#contract/pulls.ts';
import type { MergeMethod } from '../auto-merge-setting.ts';
import type { PostedComment, PullComment, Thread } from '../conversation.ts';
import type { GitHub } from './client.ts';
import { toPostedComment } from './conversation.ts';
import { statusOf } from './failures.ts';
import { getPull } from './pulls.ts';

const EVENTS = { comment: 'COMMENT', approve: 'APPROVE', 'request-changes': 'REQUEST_CHANGES' } as const;
const SIDES = { base: 'LEFT', tip: 'RIGHT' } as const;
const ANCHOR_FAULT =
  /could not be resolved|part of the (diff|same hunk)|diff is too large|diff too large|diff_hunk/i;

export interface LineComment {
  anchor: CommentAnchor;
  body: string;
}

/** GitHub does not say which anchor it refused. */
export const isAnchorFault = (error: unknown): boolean =>
  statusOf(error) === 422 && ANCHOR_FAULT.test(problemOf(error).message);

/** Returns the review's URL. */
export async function createReview(
  { api, at }: GitHub,
  { number, head }: PullRequest,
  event: PullReviewEvent,
  body: string,
  lineComments: readonly LineComment[],
): Promise<string> {
  const comments = lineComments.map(({ anchor: { path, side, line, endLine }, body }) => ({
    path,
    body,
    line: endLine,
    side: SIDES[side],
    ...(line < endLine && { start_line: line, start_side: SIDES[side] }),
  }));
  const review = { pull_number: number, commit_id: head, event: EVENTS[event], body, comments };
  return (await api.rest.pulls.createReview({ ...at, ...review })).data.html_url;
}

export async function editLineComment({ api, at }: GitHub, id: number, body: string): Promise<void> {
  await api.rest.pulls.updateReviewComment({ ...at, comment_id: id, body });
}

/** Creates the comment, or updates `existing`. Returns its URL. */
export async function savePullComment(
  { api, at }: GitHub,
  number: number,
  body: string,
  existing?: PullComment,
): Promise<string> {
  if (!existing)
    return (await api.rest.issues.createComment({ ...at, issue_number: number, body })).data.html_url;
  if (existing.body !== body) await api.rest.issues.updateComment({ ...at, comment_id: existing.id, body });
  return existing.url;
}

/** Returns null, or the reason where the token may comment but not set a status. */
export async function setStatus(
  { api, at }: GitHub,
  sha: string,
  status: CommitStatus,
  url?: string,
): Promise<string | null> {
  try {
    await api.rest.repos.createCommitStatus({ ...at, sha, context: 'assay', target_url: url, ...status });
    return null;
  } catch (error) {
    const { code, message } = problemOf(error);
    if (code !== 'GITHUB_READ_ONLY' && code !== 'GITHUB_NOT_FOUND') throw error;
    return `The commit status was not set, since that takes write access to statuses. ${message}`;
  }
}

export async function createReply(
  { api, at }: GitHub,
  number: number,
  threadId: number,
  body: string,
): Promise<PostedComment> {
  const reply = { pull_number: number, comment_id: threadId, body };
  return toPostedComment((await api.rest.pulls.createReplyForReviewComment({ ...at, ...reply })).data);
}

export async function setResolved(
  github: GitHub,
  thread: Thread | undefined,
  isResolved: boolean,
): Promise<void> {
  if (!thread?.nodeId) {
    throw new AssayError(
      'THREAD_NOT_FOUND',
      'GitHub does not show this thread to the token, or it was deleted.',
      { hint: 'Check the token in Settings, then load the threads again.' },
    );
  }
  const change = isResolved ? 'resolveReviewThread' : 'unresolveReviewThread';
  const mutation = `mutation ($id: ID!) { ${change}(input: { threadId: $id }) { thread { id } } }`;
  await github.graphql(
    mutation,
    { id: thread.nodeId },
    'Resolving a thread takes write access to the repository’s contents. Give the token that.',
  );
}

/** GitHub itself checks `sha`, so a push at the last instant is refused too. Branch rules still apply. */
export async function merge(
  github: GitHub,
  reviewed: PullRequest,
  method: MergeMethod,
): Promise<MergeOutcome> {
  const refused = (reason: string): MergeOutcome => ({ kind: 'refused', reasons: [reason] });
  const moved = refused('The head moved after the review.');
  const { head, baseRef } = await getPull(github, reviewed.number);
  if (head !== reviewed.head) return moved;
  if (baseRef !== reviewed.baseRef) return refused('The base branch was changed after the review.');
  try {
    const { data } = await github.api.rest.pulls.merge({
      ...github.at,
      pull_number: reviewed.number,
      sha: reviewed.head,
      merge_method: method,
    });
    return { kind: 'merged', commit: data.sha };
  } catch (error) {
    const status = statusOf(error);
    if (status === 409) return moved;
    if (status === 405) return refused(problemOf(error).message);
    throw error;
  }
}

import { problemOf } from '#contract/errors.ts';
import type { ThreadComment } from '#contract/pulls.ts';
import { maskSecrets } from '../platform/secrets/index.ts';
import { shownComment, type PostedComment } from './conversation.ts';
import type { GitHub } from './github/client.ts';
import { readThreads } from './github/conversation.ts';
import { Permissions, readViewer } from './github/permissions.ts';
import { createReply } from './github/writes.ts';
import { requirePostable } from './size.ts';

interface Reply {
  threadId: number;
  body: string;
  /** The id of the last comment that its author had seen when they first sent it. */
  after?: number | undefined;
}

/** A reply may reach GitHub although its connection is lost, so the thread is read before it and after a failure. */
export async function postReply(
  github: GitHub,
  number: number,
  { threadId, after, ...reply }: Reply,
): Promise<ThreadComment> {
  const body = await maskSecrets(reply.body);
  requirePostable(body, 'The reply');
  const permissions = new Permissions(github, await readViewer(github));
  const readReplies = async (): Promise<PostedComment[]> =>
    (await readThreads(github, number, permissions)).find(({ id }) => id === threadId)?.comments.slice(1) ??
    [];
  const isSame = (comment: PostedComment): boolean =>
    comment.author === permissions.viewer && comment.body.trim() === body.trim();

  const before = await readReplies();
  const isRetry = (comment: PostedComment): boolean =>
    after === undefined ? comment === before.at(-1) : comment.id > after;
  const earlier = before.find((comment) => isSame(comment) && isRetry(comment));
  if (earlier) return shownComment(earlier);
  try {
    return shownComment(await createReply(github, number, threadId, body));
  } catch (error) {
    if (!/^GITHUB_(UNREACHABLE|UNAVAILABLE)$/.test(problemOf(error).code)) throw error;
    const replies = await readReplies().catch(() => []);
    const arrived = replies.find((comment) => isSame(comment) && !before.some(({ id }) => id === comment.id));
    if (!arrived) throw error;
    return shownComment(arrived);
  }
}

import type { ThreadComment } from '#contract/pulls.ts';
import { maskSecrets } from '../platform/secrets/index.ts';
import { shownComment } from './conversation.ts';
import type { Forge, PostedComment, PostedThread } from './forge.ts';
import { threadNotFound } from './resolve.ts';
import { requirePostable } from './size.ts';
import { isFault } from './transport/failures.ts';

interface Reply {
  threadId: number;
  body: string;
  /** The id of the last comment that its author had seen when they first sent it. */
  after?: number | undefined;
}

/** A reply may reach the forge although its connection is lost, so the thread is read before it and after a failure. */
export async function postReply(
  forge: Forge,
  number: number,
  { threadId, after, ...reply }: Reply,
): Promise<ThreadComment> {
  const body = await maskSecrets(reply.body);
  requirePostable(body, 'The reply');
  const viewer = await forge.readViewer();
  const readThread = async (): Promise<PostedThread | undefined> =>
    (await forge.readThreads(number)).find(({ id }) => id === threadId);
  const isSame = (comment: PostedComment): boolean =>
    comment.author === viewer && comment.body.trim() === forge.makeSafe(body).trim();

  const thread = await readThread();
  if (!thread) throw threadNotFound(forge.kind.words);
  const before = thread.comments.slice(1);
  const isRetry = (comment: PostedComment): boolean =>
    after === undefined ? comment === before.at(-1) : comment.id > after;
  const earlier = before.find((comment) => isSame(comment) && isRetry(comment));
  if (earlier) return shownComment(earlier);
  try {
    return shownComment(await forge.createReply(number, thread, body));
  } catch (error) {
    if (!isFault(error, 'UNREACHABLE', 'UNAVAILABLE')) throw error;
    const replies = (await readThread().catch(() => undefined))?.comments.slice(1) ?? [];
    const arrived = replies.find((comment) => isSame(comment) && !before.some(({ id }) => id === comment.id));
    if (!arrived) throw error;
    return shownComment(arrived);
  }
}

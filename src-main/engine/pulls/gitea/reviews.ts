import type { PullReview, PullReviewComment, User } from 'gitea-js';
import type { PostedComment } from '../forge.ts';
import { loginOf, type Gitea, type Sent } from './client.ts';

export type RawReview = Sent<PullReview, 'id' | 'state' | 'html_url'>;
export type RawLineComment = Sent<PullReviewComment, 'id' | 'path' | 'body'>;

/** Gitea has no route for a reply, so one is a new comment on the same line that ends in a link to the thread. */
const REPLY_LINK = /\n\n<sub>In reply to \[this comment\]\(\S*#issuecomment-(\d+)\)\.<\/sub>\s*$/;

export const asReply = (body: string, { url }: PostedComment): string =>
  `${body}\n\n<sub>In reply to [this comment](${url}).</sub>`;

export const repliedTo = (body: string): number | null => Number(REPLY_LINK.exec(body)?.[1]) || null;

export function toPostedComment(raw: {
  id?: number;
  user?: User;
  body?: string;
  created_at?: string;
  html_url?: string;
}): PostedComment {
  const { id = 0, user, body = '', created_at: createdAt = '', html_url: url = '' } = raw;
  return { id, author: loginOf(user), body: body.replace(REPLY_LINK, ''), createdAt, url };
}

/** With requests for a review, and the token's own unsent one. */
export const listReviews = (gitea: Gitea, number: number): Promise<RawReview[]> =>
  gitea.pages(`pulls/${number}/reviews`);

export const listLineComments = (
  gitea: Gitea,
  number: number,
  { id }: RawReview,
): Promise<RawLineComment[]> => gitea.json('GET', `pulls/${number}/reviews/${id}/comments`);

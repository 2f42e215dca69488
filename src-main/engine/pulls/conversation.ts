import type { PullThread, ThreadComment } from '#contract/pulls.ts';
import { withoutMarker, type Marker } from './markers.ts';

/** A comment as it was posted, with its marker. `association` is the author's relation to the repository. */
export type PostedComment = ThreadComment & { association: string };

export interface Thread extends Omit<PullThread, 'comments' | 'key'> {
  /** The id that resolves it. Null where the token may not read that. */
  nodeId: string | null;
  /** Its line when it was written. */
  originalLine: number | null;
  marker: Marker<'comment'> | null;
  comments: [PostedComment, ...PostedComment[]];
}

/** A comment on the pull request as a whole. */
export type PullComment = PostedComment & { marker: Marker<'summary'> | null };

/** Everything posted on a pull request, oldest first. A `marker` is null unless its author is trusted. */
export interface Conversation {
  permissions: { viewer: string | null; canWrite(comment: PostedComment): Promise<boolean> };
  threads: Thread[];
  notes: PullComment[];
  reviews: (PostedComment & { state: string; marker: Marker<'review'> | null })[];
}

/** By name, what the last run to write each summary left in it, whoever posted that run. */
export function latestSummaries({ notes }: Conversation): Map<string, Marker<'summary'>> {
  const writtenAt = ({ log }: Marker<'summary'>): number => Date.parse(log[0]?.at ?? '') || 0;
  const markers = notes.flatMap(({ marker }) => marker ?? []).sort((a, b) => writtenAt(a) - writtenAt(b));
  return new Map(markers.map((marker) => [marker.name, marker]));
}

export function shownComment({ id, author, body, createdAt, url }: PostedComment): ThreadComment {
  return { id, author, body: withoutMarker(body), createdAt, url };
}

export function shownThread({ nodeId, originalLine, marker, comments, ...thread }: Thread): PullThread {
  return { ...thread, key: marker?.name ?? null, comments: comments.map(shownComment) };
}

/** A finding or a reviewer's comment that Assay has posted: in a thread, or else in a review's text. */
export interface PostedItem {
  comment: PostedComment;
  thread: Thread | undefined;
  textHash: string | undefined;
}

export function findPosted({ threads, reviews }: Conversation, key: string): PostedItem | undefined {
  const thread = threads.findLast(({ marker }) => marker?.name === key);
  if (thread) return { comment: thread.comments[0], thread, textHash: thread.marker?.textHash };
  const review = reviews.findLast(({ marker }) => marker?.keys.includes(key));
  return review && { comment: review, thread: undefined, textHash: review.marker?.textHashes?.[key] };
}

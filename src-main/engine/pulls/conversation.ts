import type { PullThread, ThreadComment } from '#contract/pulls.ts';
import type { Forge, PostedComment, PostedReview, PostedThread } from './forge.ts';
import { readMarker, withoutMarker, type Marker, type MarkerKind } from './markers.ts';
import { readPermissions, type Permissions } from './permissions.ts';

export type Thread = PostedThread & { marker: Marker<'comment'> | null };

/** A comment on the pull request as a whole. */
export type PullComment = PostedComment & { marker: Marker<'summary'> | null };

/** Everything posted on a pull request, oldest first. A `marker` is null unless its author is trusted. */
export interface Conversation {
  permissions: Permissions;
  threads: Thread[];
  notes: PullComment[];
  reviews: (PostedReview & { marker: Marker<'review'> | null })[];
}

function withMarkers<Item extends PostedComment | PostedThread, Of extends MarkerKind>(
  items: Item[],
  kind: Of,
  permissions: Permissions,
): Promise<(Item & { marker: Marker<Of> | null })[]> {
  return Promise.all(
    items.map(async (item) => {
      const comment: PostedComment = 'comments' in item ? item.comments[0] : item;
      const marker = readMarker(comment.body, kind);
      return { ...item, marker: marker && (await permissions.isMarkerTrusted(comment)) ? marker : null };
    }),
  );
}

export async function readThreads(forge: Forge, number: number): Promise<Thread[]> {
  const permissions = await readPermissions(forge);
  return withMarkers(await forge.readThreads(number), 'comment', permissions);
}

export async function readConversation(forge: Forge, number: number): Promise<Conversation> {
  const permissions = await readPermissions(forge);
  const [threads, notes, reviews] = await Promise.all([
    forge.readThreads(number),
    forge.readNotes(number),
    forge.readReviews(number),
  ]);
  return {
    permissions,
    threads: await withMarkers(threads, 'comment', permissions),
    notes: await withMarkers(notes, 'summary', permissions),
    reviews: await withMarkers(reviews, 'review', permissions),
  };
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

export function shownThread({ handle, originalLine, marker, comments, ...thread }: Thread): PullThread {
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

import type { Comment } from '#contract/comment.ts';
import type { Finding } from '#contract/finding.ts';
import { byPlace } from '#contract/order.ts';
import type { ReviewResult } from '#contract/review.ts';

/** Something that the review has to say about the code: a finding that stands, or an open comment. */
export type Note = Finding & Partial<Comment>;

/** The comments, then the findings that did not become one. Each by path, then by line. */
export function notesOf({ findings, comments = [] }: ReviewResult): Note[] {
  const sent = new Set(comments.map(({ findingId }) => findingId));
  return [...comments, ...findings.filter(({ id }) => !sent.has(id)).sort(byPlace)];
}

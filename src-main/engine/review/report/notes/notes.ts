import type { Finding } from '#contract/finding.ts';
import { byPlace } from '#contract/order.ts';
import type { ReviewResult } from '#contract/review.ts';
import type { Comment } from '#contract/triage.ts';

/** Something that the review has to say about the code: a finding that stands, or the reviewer's comment. */
export type Note = Finding & { outdated?: boolean };

/** By path, then by line. */
export function notesOf({ findings }: ReviewResult, comments: readonly Comment[]): Note[] {
  return [...findings, ...comments].sort(byPlace);
}

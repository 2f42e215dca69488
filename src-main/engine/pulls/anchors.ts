import type { Side } from '#contract/change.ts';
import type { Finding } from '#contract/finding.ts';
import type { CommentAnchor } from '#contract/pulls.ts';

type Span = Pick<CommentAnchor, 'line' | 'endLine'>;
export type FindingPlace = Pick<Finding, 'path' | 'side' | 'line' | 'endLine'>;
/** By path, the hunks of GitHub's own patch. It has none for a huge file, or past 3,000 files. */
export type Patches = ReadonlyMap<string, readonly Record<Side, Span>[]>;

/** The part of `place` that lies in the first hunk it touches. One anchor outside the diff fails the whole review. */
export function anchorIn(
  patches: Patches,
  { path, side, line: first, endLine: last }: FindingPlace,
): CommentAnchor | null {
  if (first === null) return null;
  for (const { [side]: hunk } of patches.get(path) ?? []) {
    const [line, endLine] = [Math.max(first, hunk.line), Math.min(last ?? first, hunk.endLine)];
    if (line <= endLine) return { path, side, line, endLine };
  }
  return null;
}

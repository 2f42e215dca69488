import type { Side } from '#contract/change.ts';
import type { Finding } from '#contract/finding.ts';
import type { CommentAnchor } from '#contract/pulls.ts';

type Span = Pick<CommentAnchor, 'line' | 'endLine'>;
export type FindingPlace = Pick<Finding, 'path' | 'side' | 'line' | 'endLine'>;
/** By path, the hunks of the forge's own patch. It may have none for a huge file, and leave files out. */
export type Patches = ReadonlyMap<string, readonly Record<Side, Span>[]>;

const HUNK_HEADER = /(?:^|\n)@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g;

const spanOf = (start = '0', length = '1'): Span => ({
  line: Number(start),
  endLine: Number(start) + Number(length) - 1,
});

/** The lines on each side of one file's unified diff. */
export function hunksOf(patch: string): Record<Side, Span>[] {
  return [...patch.matchAll(HUNK_HEADER)].map(([, baseStart, baseLength, tipStart, tipLength]) => ({
    base: spanOf(baseStart, baseLength),
    tip: spanOf(tipStart, tipLength),
  }));
}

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

import type { Side } from '#contract/change.ts';
import type { Finding } from '#contract/finding.ts';
import type { CommentAnchor } from '#contract/pulls.ts';
import type { GitHub } from './client.ts';

type Span = Pick<CommentAnchor, 'line' | 'endLine'>;
export type Spot = Pick<Finding, 'path' | 'side' | 'line' | 'endLine'>;
/** By path, the hunks of GitHub's own patch. It has none for a huge file, or past 3,000 files. */
export type Patches = ReadonlyMap<string, readonly Record<Side, Span>[]>;

const HUNK_HEADER = /(?:^|\n)@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g;

const spanOf = (start = '0', length = '1'): Span => ({
  line: Number(start),
  endLine: Number(start) + Number(length) - 1,
});

export async function readPatches({ api, at }: GitHub, number: number): Promise<Patches> {
  const files = await api.paginate(api.rest.pulls.listFiles, { ...at, pull_number: number, per_page: 100 });
  return new Map(
    files.map(({ filename, patch }) => [
      filename,
      [...(patch ?? '').matchAll(HUNK_HEADER)].map(([, baseStart, baseLength, tipStart, tipLength]) => ({
        base: spanOf(baseStart, baseLength),
        tip: spanOf(tipStart, tipLength),
      })),
    ]),
  );
}

/** The part of `spot` that lies in the first hunk it touches. One bad anchor would sink the whole review. */
export function anchorIn(
  patches: Patches,
  { path, side, line: first, endLine: last }: Spot,
): CommentAnchor | null {
  if (first === null) return null;
  for (const { [side]: hunk } of patches.get(path) ?? []) {
    const [line, endLine] = [Math.max(first, hunk.line), Math.min(last ?? first, hunk.endLine)];
    if (line <= endLine) return { path, side, line, endLine };
  }
  return null;
}

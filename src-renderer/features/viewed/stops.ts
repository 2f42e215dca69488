import type { LineSpan, Side } from '#contract/change.ts';
import type { FileViewed } from '#contract/viewed.ts';

export interface Point {
  side: Side;
  line: number;
}

/** An unviewed hunk's first changed line, or a file whose unviewed part has no lines, such as a rename. */
export type Stop = { path: string } & Partial<Point>;

/** 1 where the hunk is below the point, -1 where it is above, and 0 where it holds it. */
export function bearingOf(hunk: LineSpan, { side, line }: Point): -1 | 0 | 1 {
  const start = hunk[`${side}Start`];
  if (line < start) return 1;
  return line < start + hunk[`${side}Count`] ? 0 : -1;
}

/** The next thing to view after `from`, round the end of the list if need be. Undefined when nothing is left. */
export function nextStop(
  files: readonly FileViewed[],
  from: Stop | null,
  direction: 1 | -1,
): Stop | undefined {
  const inOrder = <Item>(items: readonly Item[]): readonly Item[] =>
    direction > 0 ? items : items.toReversed();
  const ordered = inOrder(files);
  const at = ordered.findIndex(({ path }) => path === from?.path);

  const point = { side: from?.side ?? 'tip', line: from?.line ?? 0 };
  const ahead = inOrder(ordered[at]?.hunks ?? []).find(
    (hunk) => !hunk.viewed && bearingOf(hunk, point) === direction,
  );
  if (from && ahead) return { path: from.path, ...ahead.start };

  const file = [...ordered.slice(at + 1), ...ordered.slice(0, at + 1)].find(({ viewed }) => !viewed);
  return file && { path: file.path, ...inOrder(file.hunks).find(({ viewed }) => !viewed)?.start };
}

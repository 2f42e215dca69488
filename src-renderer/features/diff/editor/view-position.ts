import type { Side } from '#contract/change.ts';
import { placeOf, type Comparison } from '../model/comparison.ts';
import { followLines } from '../model/follow-lines.ts';
import type { RowRange } from '../model/folds.ts';
import type { CodePoint } from './pane.ts';
import type { ScrollAnchor } from './scrolling.ts';

interface Line {
  side: Side;
  line: number;
}

/** Where the reader was in a file. It names lines, since ignoring whitespace numbers the rows afresh. */
export interface ViewPosition {
  unfolded: { first: Line; last: Line }[];
  anchor: (Line & { offsetPx: number }) | null;
  cursor: CodePoint | null;
}

export function placeByLines(
  { rows }: Comparison,
  unfolded: readonly RowRange[],
  anchor: ScrollAnchor | null,
): Omit<ViewPosition, 'cursor'> {
  const lineAt = (index: number): Line => {
    const row = rows[Math.max(0, Math.min(index, rows.length - 1))];
    return row ? placeOf(row) : { side: 'tip', line: 1 };
  };
  return {
    unfolded: unfolded.map(({ first, last }) => ({ first: lineAt(first), last: lineAt(last) })),
    anchor: anchor && { ...lineAt(anchor.row), offsetPx: anchor.offsetPx },
  };
}

export function placeByRows(
  comparison: Comparison,
  { unfolded, anchor }: ViewPosition,
): { unfolded: RowRange[]; anchor: ScrollAnchor | null } {
  const indexOf = ({ side, line }: Line): number => comparison.rowAt(side, line)?.index ?? 0;
  return {
    unfolded: unfolded.map(({ first, last }) => ({ first: indexOf(first), last: indexOf(last) })),
    anchor: anchor && { row: indexOf(anchor), offsetPx: anchor.offsetPx },
  };
}

/** The same code in a newer version of the file. */
export function placeInNewer(place: ViewPosition, older: Comparison, newer: Comparison): ViewPosition {
  const lines = {
    base: followLines(older.base.lines, newer.base.lines),
    tip: followLines(older.tip.lines, newer.tip.lines),
  };
  const follow = <Point extends Line>(point: Point): Point => ({
    ...point,
    line: lines[point.side](point.line),
  });
  return {
    unfolded: place.unfolded.map(({ first, last }) => ({ first: follow(first), last: follow(last) })),
    anchor: place.anchor && follow(place.anchor),
    cursor: place.cursor && follow(place.cursor),
  };
}

import type { LineSpan, Side } from '#contract/change.ts';
import type { MovedDefinition, SideLines } from '#contract/file-kinds.ts';
import type { DiffedFile } from '../../change/index.ts';

export const SIDES = ['base', 'tip'] as const;

export const editsOf = ({ hunks }: DiffedFile): LineSpan[] => hunks.flatMap(({ edits }) => edits);

/** Where there are none, `endLine` is the line before `line`. */
export function linesOf(edit: LineSpan, side: Side): SideLines {
  const [line, count] = side === 'base' ? [edit.baseStart, edit.baseCount] : [edit.tipStart, edit.tipCount];
  return { side, line, endLine: line + count - 1 };
}

/**
 * The edits that remove or add any of these lines, or that have none on this side and fall between two of them.
 * By bisection, since a generated table can have thousands of both edits and definitions.
 */
export function editsOver(edits: readonly LineSpan[], { side, line, endLine }: SideLines): LineSpan[] {
  const firstWhere = (isPast: (lines: SideLines) => boolean): number => {
    let [low, high] = [0, edits.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isPast(linesOf(edits[middle] as LineSpan, side))) high = middle;
      else low = middle + 1;
    }
    return low;
  };
  return edits.slice(
    firstWhere((lines) => lines.endLine >= line),
    firstWhere((lines) => lines.line > endLine),
  );
}

/** The edit that removes or adds this line. */
export const editAt = (edits: readonly LineSpan[], side: Side, line: number): LineSpan | undefined =>
  editsOver(edits, { side, line, endLine: line })[0];

/** How many of the lines that these edits of a file remove and add are of moved definitions. */
export function countMovedLines(
  path: string,
  edits: readonly LineSpan[],
  moved: readonly MovedDefinition[],
): Record<Side, number> {
  const counts = { base: 0, tip: 0 };
  for (const side of SIDES) {
    for (const { line, endLine } of moved.map((one) => one[side]).filter((end) => end.path === path)) {
      for (const edit of editsOver(edits, { side, line, endLine })) {
        const changed = linesOf(edit, side);
        counts[side] += Math.max(0, Math.min(endLine, changed.endLine) - Math.max(line, changed.line) + 1);
      }
    }
  }
  return counts;
}

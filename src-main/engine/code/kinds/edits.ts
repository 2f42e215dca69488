import type { LineSpan, Side } from '#contract/change.ts';
import type { SideLines } from '#contract/file-kinds.ts';
import type { DiffedFile } from '../../change/index.ts';

export const SIDES = ['base', 'tip'] as const;

export const editsOf = ({ hunks }: DiffedFile): LineSpan[] => hunks.flatMap(({ edits }) => edits);

/** Where there are none, `endLine` is the line before `line`. */
export function linesOf(edit: LineSpan, side: Side): SideLines {
  const line = edit[`${side}Start`];
  return { side, line, endLine: line + edit[`${side}Count`] - 1 };
}

/** The edit that removes or adds this line. */
export function editAt(edits: readonly LineSpan[], side: Side, line: number): LineSpan | undefined {
  const [start, count] = [`${side}Start`, `${side}Count`] as const;
  return edits.find((edit) => edit[start] <= line && line < edit[start] + edit[count]);
}

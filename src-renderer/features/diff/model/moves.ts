import type { Side } from '#contract/change.ts';
import type { Move, MoveEdit } from '#contract/diff-aids.ts';
import { placeOf, type Comparison, type Row } from './comparison.ts';
import { changedInBlock, changedInLine, type Span } from './words.ts';

/** A changed row's part in a move. */
export interface MovedRow {
  move: Move;
  /** The end that the row is in. */
  side: Side;
  isFirst: boolean;
  /** Set where the row was altered on the way. */
  edit: MoveEdit | undefined;
  /** The other end's lines that would follow this row, and that this end lacks. */
  lacking: readonly string[];
}

export type MovedRows = ReadonlyMap<Row, MovedRow>;

export const otherSide = (side: Side): Side => (side === 'base' ? 'tip' : 'base');

export function movedRows(comparison: Comparison, path: string, moves: readonly Move[]): MovedRows {
  const moved = new Map<Row, MovedRow>();
  for (const move of moves) {
    for (const side of (['base', 'tip'] as const).filter((side) => move[side].path === path)) {
      const rows = comparison.rowsOn(side).slice(move[side].line - 1, move[side].endLine);
      const changed = rows.filter(({ kind }) => kind !== 'context');
      for (const row of changed) {
        moved.set(row, { move, side, isFirst: row === changed[0], edit: undefined, lacking: [] });
      }
      for (const edit of move.edits) {
        const [start, size] = [edit[`${side}Start`] - move[side].line, edit[`${side}Count`]];
        const amend = (row: Row | undefined, changes: Partial<MovedRow>): void =>
          void Object.assign((row && moved.get(row)) ?? {}, changes);
        for (const row of rows.slice(start, start + size)) amend(row, { edit });
        if (size > 0) continue;
        const above = rows.slice(0, start).findLast((row) => moved.has(row));
        amend(above, { lacking: edit.text[otherSide(side)] });
      }
    }
  }
  return moved;
}

/** The words of a moved row that differ from the other end. */
export function wordsChangedInMove(row: Row, { side, edit }: MovedRow): Span[] {
  if (!edit?.baseCount || !edit.tipCount) return [];
  const { base, tip } = edit.text;
  const [index, offset] = [side === 'base' ? 0 : 1, placeOf(row).line - edit[`${side}Start`]];
  const spans =
    base.length === tip.length
      ? changedInLine(base[offset] ?? '', tip[offset] ?? '')[index]
      : changedInBlock(base, tip)[index]?.[offset];
  return spans ?? [];
}

export interface MovePlace {
  path: string;
  side: Side;
  line: number;
}

/** The same line at the other end. For a line that is only at this end, the nearest one. */
export function otherEnd(row: Row, { move, side }: MovedRow): MovePlace {
  const [other, { line }] = [otherSide(side), placeOf(row)];
  const placeAt = (line: number): MovePlace => ({ path: move[other].path, side: other, line });
  const edit = move.edits.findLast((edit) => edit[`${side}Start`] <= line);
  if (!edit) return placeAt(move[other].line + line - move[side].line);
  const [offset, size, otherSize] = [
    line - edit[`${side}Start`],
    edit[`${side}Count`],
    edit[`${other}Count`],
  ];
  const otherOffset =
    offset < size ? Math.min(offset, Math.max(0, otherSize - 1)) : offset - size + otherSize;
  return placeAt(edit[`${other}Start`] + otherOffset);
}

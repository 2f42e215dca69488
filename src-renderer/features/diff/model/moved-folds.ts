import type { MovedDefinition } from '#contract/file-kinds.ts';
import type { Comparison, Row } from './comparison.ts';
import { withoutContext, type RowRange } from './folds.ts';

/** Removed rows, or added ones, that hold nothing but definitions which moved unchanged. */
export interface MovedFold extends RowRange {
  definitions: MovedDefinition[];
  side: 'base' | 'tip';
}

const SHORTEST_FOLD = 3;

export function movedFoldsOf(
  comparison: Comparison,
  path: string,
  moved: readonly MovedDefinition[],
): MovedFold[] {
  const folds: MovedFold[] = [];
  for (const side of ['base', 'tip'] as const) {
    const isChanged = (row: Row | undefined): boolean =>
      row?.kind === (side === 'base' ? 'removed' : 'added');
    const isBlank = (row: Row | undefined): boolean =>
      row !== undefined && isChanged(row) && comparison.textOf(row).trim() === '';
    const own = moved.filter((one) => one[side].path === path).sort((a, b) => a[side].line - b[side].line);
    for (const definition of own) {
      const rows = comparison.rowsOn(side).slice(definition[side].line - 1, definition[side].endLine);
      const changed = rows.filter(isChanged);
      let [first, last] = [changed[0]?.index ?? 0, changed.at(-1)?.index ?? -1];
      // Git may have paired some of its lines with other code, which must stay in view.
      if (changed.length === 0 || last - first + 1 !== changed.length) continue;
      const previous = folds.at(-1);
      const floor = previous?.side === side ? previous.last : -1;
      while (first - 1 > floor && isBlank(comparison.rows[first - 1])) first -= 1;
      while (isBlank(comparison.rows[last + 1])) last += 1;
      if (previous?.side === side && first <= previous.last + 1) {
        previous.last = last;
        previous.definitions.push(definition);
      } else folds.push({ first, last, side, definitions: [definition] });
    }
  }
  return folds
    .filter(({ first, last }) => last - first + 1 >= SHORTEST_FOLD)
    .sort((a, b) => a.first - b.first);
}

/** A fold opens whole when a row of it is asked for, and not for being near one that is. */
export function stillFolded(folds: readonly MovedFold[], shown: readonly RowRange[]): MovedFold[] {
  const opens = (fold: RowRange, range: RowRange): boolean => {
    const { first, last } = withoutContext(range);
    const isWhole = range.first <= fold.first && range.last >= fold.last;
    return isWhole || (first <= last && first <= fold.last && last >= fold.first);
  };
  return folds.filter((fold) => !shown.some((range) => opens(fold, range)));
}

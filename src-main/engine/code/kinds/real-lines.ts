import type { LineSpan, Side } from '#contract/change.ts';
import type { ClassifiedFile, SideLines } from '#contract/file-kinds.ts';
import type { DiffedFile } from '../../change/index.ts';
import { editsOf, linesOf, SIDES } from './edits.ts';
import type { Unit } from './syntax/unit.ts';

type RealChanges = Pick<ClassifiedFile, 'realHunks' | 'realLines'>;

const isEmpty = ({ line, endLine }: SideLines): boolean => endLine < line;

function collect({ hunks }: DiffedFile, realIn: (edit: LineSpan) => SideLines[]): RealChanges {
  const byHunk = hunks.map(({ edits }) => edits.flatMap(realIn));
  return {
    realHunks: byHunk.flatMap(({ length }, index) => (length > 0 ? [index] : [])),
    realLines: byHunk.flat(),
  };
}

export const everyChange = (file: DiffedFile): RealChanges =>
  collect(file, (edit) => SIDES.map((side) => linesOf(edit, side)).filter((lines) => !isEmpty(lines)));

/** The changed lines of the units for which there is no proof. */
export function changesIn(file: DiffedFile, units: Record<Side, Unit[]>): RealChanges {
  const realIn = (edit: LineSpan): SideLines[] =>
    SIDES.flatMap((side) => {
      const { line, endLine } = linesOf(edit, side);
      return units[side]
        .map((unit) => ({ side, line: Math.max(line, unit.line), endLine: Math.min(endLine, unit.endLine) }))
        .filter((lines) => !isEmpty(lines))
        .sort((a, b) => a.line - b.line);
    });
  const real = editsOf(file).filter((edit) => realIn(edit).length > 0);
  const isAccountedFor = (side: Side, unit: Unit): boolean =>
    real.some((edit) => {
      const { line, endLine } = linesOf(edit, side);
      return line <= unit.endLine + 1 && unit.line - 1 <= endLine;
    });
  // An edit elsewhere can change a unit: by opening a comment above it, for one.
  return SIDES.every((side) => units[side].every((unit) => isAccountedFor(side, unit)))
    ? collect(file, realIn)
    : everyChange(file);
}

import type { LineSpan, Side } from '#contract/change.ts';
import type { ClassifiedFile, SideLines } from '#contract/file-kinds.ts';
import { remember } from '#contract/remember.ts';
import type { DiffedFile } from '../../change/index.ts';
import { editsOf, editsOver, linesOf, SIDES } from './edits.ts';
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
  const edits = editsOf(file);
  const real = new Map<LineSpan, SideLines[]>();
  for (const side of SIDES) {
    for (const { line, endLine } of units[side].toSorted((a, b) => a.line - b.line)) {
      for (const edit of editsOver(edits, { side, line, endLine })) {
        const changed = linesOf(edit, side);
        const lines = {
          side,
          line: Math.max(line, changed.line),
          endLine: Math.min(endLine, changed.endLine),
        };
        if (!isEmpty(lines)) remember(real, edit, () => []).push(lines);
      }
    }
  }
  const isAccountedFor = (side: Side, { line, endLine }: Unit): boolean =>
    editsOver(edits, { side, line: line - 1, endLine: endLine + 1 }).some((edit) => real.has(edit));
  // An edit elsewhere can change a unit: by opening a comment above it, for one.
  return SIDES.every((side) => units[side].every((unit) => isAccountedFor(side, unit)))
    ? collect(file, (edit) => real.get(edit) ?? [])
    : everyChange(file);
}

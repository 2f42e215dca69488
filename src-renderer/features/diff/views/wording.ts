import type { ClassifiedFile, PackageChange } from '#contract/file-kinds.ts';
import { count } from '#contract/wording.ts';
import type { ViewChoice } from './view-choice.svelte.ts';
import { isChanged, type CellChange } from './notebook.ts';

const movedUnchanged = ({ moved }: ClassifiedFile): string =>
  `${count(moved.length, 'definition')} moved unchanged`;

/** Why a file is folded, and what that rests on. */
export function describeFolded(file: ClassifiedFile): { title: string; detail: string } {
  switch (file.kind) {
    case 'comments':
      return {
        title: 'Only comments changed',
        detail: 'The code is the same on both sides, apart from its layout.',
      };
    case 'formatting':
      return {
        title: 'Only formatting changed',
        detail: 'The code and its comments are the same on both sides.',
      };
    case 'moved':
      return file.moved.length > 0
        ? {
            title: movedUnchanged(file),
            detail: 'No other code changed here, apart from the imports that go with them.',
          }
        : { title: 'Only follows moved code', detail: 'Every name here means what it did before.' };
    default:
      return { title: 'Generated file', detail: 'A tool writes it. Review what it is made from.' };
  }
}

const tally = (counts: [number, string][]): string =>
  counts
    .flatMap(([number, what]) => (number > 0 ? `${number.toLocaleString('en-US')} ${what}` : []))
    .join(', ');

function describePackages(changes: readonly PackageChange[], resourced: readonly string[]): string {
  const where = (test: (change: PackageChange) => boolean): number => changes.filter(test).length;
  const majors = where(({ step }) => step === 'major');
  const counts = tally([
    [where(({ from }) => from === null), 'added'],
    [where(({ to }) => to === null), 'removed'],
    [
      where(({ from, to }) => from !== null && to !== null),
      majors > 0 ? `changed (${majors} major)` : 'changed',
    ],
    [resourced.length, 'with another source or hash'],
  ]);
  return counts ? `Packages: ${counts}` : 'No package was added, removed or changed';
}

function describeCells(cells: readonly CellChange[]): string {
  const where = (test: (cell: CellChange) => boolean): number => cells.filter(test).length;
  const isEdited = ({ differs }: CellChange): boolean => differs.some((part) => part !== 'outputs');
  const counts = tally([
    [where(isEdited), 'edited'],
    [where(({ base }) => !base), 'added'],
    [where(({ tip }) => !tip), 'removed'],
    [where((cell) => !isEdited(cell) && cell.differs.length > 0), 'with other output'],
  ]);
  return cells.some(isChanged) ? `Cells: ${counts}` : count(cells.length, 'unchanged cell');
}

/** One line on what the file holds, or on why it can only be shown as text. Null where there is nothing to say. */
export function summaryOf({
  file: { packages, notebook, diff },
  classified,
  other,
}: ViewChoice): string | null {
  const unreadable = [packages, notebook].find((one) => one?.kind === 'unreadable');
  if (unreadable) return `Shown as text. ${unreadable.reason}`;
  if (packages?.kind === 'packages') return describePackages(packages.changes, packages.resourced);
  if (notebook?.kind === 'cells')
    return diff ? describeCells(notebook.cells) : count(notebook.cells.length, 'cell');
  if (!classified) return null;
  if (other === 'folded') return describeFolded(classified).title;
  return classified.moved.length > 0 ? `${movedUnchanged(classified)}, and other lines were edited` : null;
}

import type { Change, DiffedFile } from '../../change/index.ts';
import { lineReader } from './new-errors.ts';

/**
 * The changed files, among those that `isSource` picks, that differ in more than `isInert` lines. Edits to blank lines
 * and plain comments cannot alter a type.
 */
export async function findCodeChanges(
  { base, tip, files }: Change,
  isSource: (path: string) => boolean,
  isInert: (line: string) => boolean,
): Promise<DiffedFile[]> {
  const found: DiffedFile[] = [];
  for (const file of files) {
    if (file.kind !== 'text' || !(isSource(file.path) || isSource(file.oldPath ?? ''))) continue;
    if (file.status === 'modified') {
      const [before, after] = await Promise.all([lineReader(base)(file.path), lineReader(tip)(file.path)]);
      const edited = file.hunks
        .flatMap(({ edits }) => edits)
        .flatMap(({ baseStart, baseCount, tipStart, tipCount }) => [
          ...before.slice(baseStart - 1, baseStart - 1 + baseCount),
          ...after.slice(tipStart - 1, tipStart - 1 + tipCount),
        ]);
      if (edited.flatMap((line) => line.split('\r')).every((line) => isInert(line.trim()))) continue;
    }
    found.push(file);
  }
  return found;
}

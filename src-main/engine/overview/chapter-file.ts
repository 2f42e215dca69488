import type { ClassifiedFile } from '#contract/file-kinds.ts';
import type { Chapter, ChapterFile } from '#contract/overview.ts';
import type { DiffedFile } from '../change/index.ts';
import { countMovedLines } from '../code/kinds/index.ts';

export const everyHunkOf = ({ hunks }: DiffedFile): number[] => hunks.map((_, index) => index);

/** A file's entry in a chapter that has these hunks of it. */
export function chapterFile(file: DiffedFile, hunks: readonly number[], note: string): ChapterFile {
  const { path, additions, deletions } = file;
  if (hunks.length === file.hunks.length) return { path, additions, deletions, note };
  const edits = hunks.flatMap((index) => file.hunks[index]?.edits ?? []);
  return {
    path,
    hunks: hunks.toSorted((a, b) => a - b),
    additions: edits.reduce((sum, { tipCount }) => sum + tipCount, 0),
    deletions: edits.reduce((sum, { baseCount }) => sum + baseCount, 0),
    note,
  };
}

/** Says how many lines only moved, in each file that has other changes too. */
export function withMovedLines(
  chapters: readonly Chapter[],
  files: readonly DiffedFile[],
  kinds: ReadonlyMap<string, ClassifiedFile>,
): Chapter[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const counted = (entry: ChapterFile): ChapterFile => {
    const [file, classified] = [byPath.get(entry.path), kinds.get(entry.path)];
    if (!file || !classified || classified.kind === 'moved') return entry;
    const edits = (entry.hunks ?? everyHunkOf(file)).flatMap((index) => file.hunks[index]?.edits ?? []);
    const { base, tip } = countMovedLines(file.path, edits, classified.moved);
    return base + tip > 0 ? { ...entry, movedLines: base + tip } : entry;
  };
  return chapters.map((chapter) => ({ ...chapter, files: chapter.files.map(counted) }));
}

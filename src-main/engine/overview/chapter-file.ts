import type { ClassifiedFile } from '#contract/file-kinds.ts';
import type { Chapter, ChapterFile } from '#contract/overview.ts';
import type { DiffedFile } from '../change/index.ts';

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

function countMovedLines(file: DiffedFile, hunks: readonly number[], { moved }: ClassifiedFile): number {
  const edits = hunks.flatMap((index) => file.hunks[index]?.edits ?? []);
  let lines = 0;
  for (const side of ['base', 'tip'] as const) {
    const ends = moved.map((one) => one[side]).filter(({ path }) => path === file.path);
    for (const edit of edits) {
      const [start, length] = [edit[`${side}Start`], edit[`${side}Count`]];
      for (const { line, endLine } of ends)
        lines += Math.max(0, Math.min(endLine + 1, start + length) - Math.max(line, start));
    }
  }
  return lines;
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
    const movedLines = countMovedLines(file, entry.hunks ?? everyHunkOf(file), classified);
    return movedLines ? { ...entry, movedLines } : entry;
  };
  return chapters.map((chapter) => ({ ...chapter, files: chapter.files.map(counted) }));
}

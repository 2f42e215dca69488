import type { ChapterFile } from '#contract/overview.ts';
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

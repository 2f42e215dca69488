import type { ChangedFile } from '#contract/change.ts';
import { inChapterOrder, type Chapter, type ChapterFile, type ChapterRole } from '#contract/overview.ts';
import type { Page } from '../diff/index.ts';

/** One chapter's diffs, or all the change's. It keeps the chapters that it was opened with. */
export interface ScrollPage extends Page {
  view: 'scroll';
  chapters: readonly Chapter[];
  /** Null for the whole change, which has each file once, and whole. */
  index: number | null;
  files: ChapterFile[];
}

export const SUMMARY: Page & { view: 'summary' } = { view: 'summary' };
export const GRAPH: Page & { view: 'graph' } = { view: 'graph' };

export type OverviewPage = typeof SUMMARY | typeof GRAPH | ScrollPage;

export const ROLE_NAMES: Record<ChapterRole, string> = {
  core: 'Core',
  follows: 'What follows',
  separate: 'Other code',
  tests: 'Tests',
  support: 'Supporting',
  mechanical: 'Mechanical',
};

function scrollPage(chapters: readonly Chapter[], index: number | null, files: ChapterFile[]): ScrollPage {
  return { view: 'scroll', chapters, index, files, paths: new Set(files.map(({ path }) => path)) };
}

export function chapterPage(chapters: readonly Chapter[], index: number): ScrollPage | undefined {
  const chapter = chapters[index];
  return chapter && scrollPage(chapters, index, chapter.files);
}

export function wholeChangePage(changed: readonly ChangedFile[], chapters: readonly Chapter[]): ScrollPage {
  const entries = Map.groupBy(
    chapters.flatMap(({ files }) => files),
    ({ path }) => path,
  );
  const files = inChapterOrder(changed, chapters).map(({ path, additions, deletions }) => {
    const own = entries.get(path) ?? [];
    const notes = own.map(({ note }) => note).filter(Boolean);
    const movedLines = own.reduce((sum, entry) => sum + (entry.movedLines ?? 0), 0);
    return { path, additions, deletions, note: notes.join('; '), ...(movedLines > 0 && { movedLines }) };
  });
  return scrollPage(chapters, null, files);
}

import type { FileViewed } from '#contract/viewed.ts';
import { lineRuns } from '#contract/review-wording.ts';
import { count } from '#contract/wording.ts';
import { undoHistory, useCommands } from '../../commands/index.ts';
import type { Chat } from '../chat/index.ts';
import type { Runs } from '../review/index.ts';
import { getWorkspace } from '../workspace/index.ts';
import type { ViewedMarks } from './marks.svelte.ts';

function questionAbout(files: readonly FileViewed[]): string {
  const begun = files.flatMap(({ path, hunks }) => {
    const left = hunks.filter(({ viewed }) => !viewed);
    const lines = left.map(({ tipStart, tipCount }) => ({
      line: tipStart,
      endLine: tipStart + tipCount - 1,
    }));
    return left.length > 0 && left.length < hunks.length ? `In ${path}, only lines ${lineRuns(lines)}.` : [];
  });
  return ['Review what I have not viewed yet: the changes in the ticked files.', ...begun].join('\n');
}

/** Points a model at what is unviewed. Neither command sends anything before the reviewer says so. */
export function useRestCommands(marks: ViewedMarks, chat: Chat, runs: Runs): void {
  const { ticked } = getWorkspace();
  const unviewedPaths = (): string[] => marks.unviewed.map(({ path }) => path);

  function ask(): Promise<void> {
    const paths = unviewedPaths();
    const name = `Ticked the ${count(paths.length, 'unviewed file')} for the chat`;
    const tickOnlyThese = (): void => {
      ticked.clear();
      ticked.set(paths, true);
    };
    undoHistory.announce(ticked.undoably(name, tickOnlyThese));
    return chat.insert(questionAbout(marks.unviewed));
  }

  function propose(): void {
    const isAll = marks.unviewed.length === marks.files.length;
    runs.proposal = { useModel: true, paths: isAll ? undefined : unviewedPaths() };
  }

  const hasRest = (): boolean => marks.unviewed.length > 0;
  useCommands({
    'viewed.askAboutRest': { run: ask, enabled: hasRest },
    'viewed.reviewRest': { run: propose, enabled: () => hasRest() && runs.canStart },
  });
}

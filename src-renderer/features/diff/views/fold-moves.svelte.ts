import { untrack } from 'svelte';
import type { DiffEditor } from '../editor/diff-editor.ts';
import { movedFoldsOf } from '../model/moved-folds.ts';
import type { ViewChoice } from './view-choice.svelte.ts';

/** Folds the definitions that moved unchanged, in a file that has other changes to read. */
export function useMovedFolds(view: ViewChoice, shownIn: () => DiffEditor | undefined): void {
  $effect(() => {
    const [editor, { classified, file }] = [shownIn(), view];
    if (!editor || editor.comparison !== file.comparison || !classified || classified.kind === 'moved')
      return;
    const folds = movedFoldsOf(editor.comparison, file.path, classified.moved);
    if (folds.length > 0) untrack(() => editor.setMovedFolds(folds));
  });
}

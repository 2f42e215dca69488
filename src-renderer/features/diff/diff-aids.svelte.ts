import { untrack } from 'svelte';
import { client, Resource } from '../../client/index.ts';
import { useCommands } from '../../commands/index.ts';
import type { Workspace } from '../workspace/index.ts';
import { placeOf, type Row } from './model/comparison.ts';
import { movedRows, otherEnd, type MovePlace } from './model/moves.ts';
import type { OpenFile } from './open-file.ts';
import type { Reader } from './reader.svelte.ts';

/** Draws the moves in the file that is showing. The diff is complete without them, so it never waits. */
export function useMoves(
  workspace: Workspace,
  reader: Pick<Reader, 'editor' | 'jumpTo'>,
  shown: () => OpenFile,
): void {
  const loaded = new Resource((signal) => {
    const { path, diff, comparison } = shown();
    if (!workspace.change || !diff || !comparison?.edits.length) return null;
    return client.reading
      .moves({ changeId: workspace.change.id, path }, { signal })
      .then((moves) => ({ comparison, rows: movedRows(comparison, path, moves) }));
  });
  const moved = $derived(
    loaded.value?.comparison === reader.editor?.comparison ? loaded.value?.rows : undefined,
  );

  $effect(() => {
    const [{ editor }, rows] = [reader, moved];
    if (rows?.size) untrack(() => editor?.setMoves(rows));
  });

  /** From the cursor's row, or else from the first moved row of the run of changed lines that it is in. */
  function target(): MovePlace | undefined {
    const [{ cursor }, comparison] = [workspace, reader.editor?.comparison];
    const at = cursor?.path === shown().path ? comparison?.rowAt(cursor.side, cursor.line) : undefined;
    if (!moved?.size || !at?.edit || !comparison) return undefined;
    const isMoved = (row: Row): boolean => moved.has(row);
    const row = isMoved(at) ? at : comparison.rows.slice(at.edit.firstRow, at.edit.lastRow + 1).find(isMoved);
    const part = row && moved.get(row);
    return part && otherEnd(row, part);
  }

  function follow(): void {
    const place = target();
    if (place) reader.jumpTo(place);
  }

  useCommands({ 'diff.followMove': { run: follow, enabled: () => target() !== undefined } });
}

export function useInvisibles(
  workspace: Workspace,
  reader: Pick<Reader, 'editor'>,
  shown: () => OpenFile,
): void {
  function next(): void {
    const [{ cursor }, { comparison, invisibles }] = [workspace, shown()];
    const from = (cursor && comparison?.rowAt(cursor.side, cursor.line)?.index) ?? -1;
    const match =
      invisibles?.matches.find(
        ({ row, from: offset }) =>
          row.index > from || (row.index === from && offset >= (cursor?.column ?? 0)),
      ) ?? invisibles?.matches[0];
    if (match)
      reader.editor?.reveal({ ...placeOf(match.row), column: match.from + 1, endColumn: match.to + 1 });
  }

  useCommands({
    'diff.nextInvisible': {
      run: next,
      enabled: () =>
        Boolean(shown().invisibles?.matches.length) &&
        (workspace.pair !== undefined || workspace.location?.path === shown().path),
    },
  });
}

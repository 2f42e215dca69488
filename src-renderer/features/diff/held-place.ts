import type { Workspace } from '../workspace/index.ts';
import type { DiffEditor } from './editor/diff-editor.ts';
import { placeInNewer, type ViewPosition } from './editor/view-position.ts';
import type { Comparison } from './model/comparison.ts';

/** A file's own tab, or a scroll of several files. */
type View = 'tab' | 'scroll';

interface Held {
  from: Workspace;
  /** The first other workspace that asked. No later one gets the place. */
  to?: Workspace;
  path: string;
  comparison: Comparison;
  place: ViewPosition;
  /** The views that have yet to take it. */
  waiting: Set<View>;
}

/** The place in the file being read, on its way from one version of a change to the next. */
let held: Held | undefined;

export function holdPlace(from: Workspace, view: View, path: string, editor: DiffEditor): void {
  // A scroll comes back only once its chapters are known. Until then the file shows in a tab.
  const waiting = new Set<View>(['tab', view]);
  held = { from, path, comparison: editor.comparison, place: editor.placeAtCursor, waiting };
}

/** Where the held place is in the newer `comparison`. Each view gets it once. */
export function takeHeldPlace(
  workspace: Workspace,
  view: View,
  path: string,
  comparison: Comparison,
): ViewPosition | undefined {
  if (!held || held.from === workspace) return undefined;
  const older = held;
  older.to ??= workspace;
  const isSameFile = [path, workspace.changedFile(path)?.oldPath].includes(older.path);
  const isDue = older.to === workspace && isSameFile && older.waiting.delete(view);
  if (older.to !== workspace || older.waiting.size === 0 || (isDue && view === 'scroll')) held = undefined;
  return isDue ? placeInNewer(older.place, older.comparison, comparison) : undefined;
}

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
  view: View;
}

/** The place in the file being read, on its way from one version of a change to the next. */
let held: Held | undefined;

export function holdPlace(from: Workspace, view: View, path: string, editor: DiffEditor): void {
  held = { from, view, path, comparison: editor.comparison, place: editor.placeAtCursor };
}

/** Where the held place is in the newer `comparison`. It is given once, to the same view of the same file. */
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
  const isDue = older.to === workspace && older.view === view && isSameFile;
  if (isDue || older.to !== workspace) held = undefined;
  return isDue ? placeInNewer(older.place, older.comparison, comparison) : undefined;
}

import type { Workspace } from '../workspace/index.ts';
import type { FileList } from './file-list.svelte.ts';
import type { TreeRow } from './tree.ts';

/** The keys of the ARIA tree pattern. Moving onto a file previews it. */
export function treeKeys(list: FileList, workspace: Workspace, pageRows: number): Record<string, () => void> {
  const { rows, cursorIndex } = list;
  const row = rows[cursorIndex];

  const moveTo = (target: TreeRow | null | undefined): void => {
    if (!target || target === row) return;
    list.cursor = target.node.path;
    if (!target.node.children) workspace.open({ path: target.node.path, preview: true });
  };
  const moveBy = (step: number): void =>
    moveTo(rows[Math.max(0, Math.min(rows.length - 1, cursorIndex + step))]);

  const moves = {
    ArrowDown: () => moveBy(1),
    ArrowUp: () => moveBy(-1),
    PageDown: () => moveBy(pageRows),
    PageUp: () => moveBy(-pageRows),
    Home: () => moveTo(rows[0]),
    End: () => moveTo(rows.at(-1)),
  };
  if (!row) return moves;

  const { path, children } = row.node;
  const expanded = children !== null && list.isExpanded(path);
  return {
    ...moves,
    ArrowRight: () => children && (expanded ? moveBy(1) : list.setExpanded(path, true)),
    ArrowLeft: () => (expanded ? list.setExpanded(path, false) : moveTo(row.parent)),
    Enter: () => (children ? list.setExpanded(path, !expanded) : workspace.open({ path, focus: true })),
    ' ': () =>
      list.showsTicks
        ? list.toggleTicks(row.node)
        : list.marks.stateOf(row.node.files) && list.toggleViewed(row.node),
  };
}

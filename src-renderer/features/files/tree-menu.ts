import { client, desktop } from '../../client/index.ts';
import { copyText, pathInside, type MenuEntry } from '../../ui/index.ts';
import type { Workspace } from '../workspace/index.ts';
import type { FileList } from './file-list.svelte.ts';
import { FOLDED } from './tree.ts';

/** The context menu for the row under the cursor. */
export function treeMenu(list: FileList, workspace: Workspace): MenuEntry[] {
  const collapse = { label: 'Collapse all folders', run: () => list.collapseAll() };
  const node = list.rows[list.cursorIndex]?.node;
  if (!node || node.path === FOLDED) return [collapse];

  const { root, bare } = workspace.repo;
  const path = node.path.replace(/\/$/, '');
  const open = { label: 'Open', keys: 'Enter', run: () => workspace.open({ path, focus: true }) };
  const viewed = list.marks.stateOf(node.files);
  const mark = {
    label: viewed === 'viewed' ? 'Mark as unviewed' : 'Mark as viewed',
    keys: list.showsTicks ? undefined : 'Space',
    run: () => list.toggleViewed(node),
  };
  const reveal = {
    label: 'Show in the file manager',
    run: () => client.app.revealFile({ repo: root, path }),
  };
  return [
    ...(node.children ? [] : [open]),
    ...(viewed ? [mark] : []),
    {
      label: list.tickState(node) === 'all' ? 'Leave out of the chat' : 'Include in the chat',
      keys: list.showsTicks ? 'Space' : undefined,
      run: () => list.toggleTicks(node),
    },
    'separator',
    { label: 'Copy path', run: () => copyText(path, 'Path copied') },
    { label: 'Copy full path', disabled: bare, run: () => copyText(pathInside(root, path), 'Path copied') },
    ...(desktop && !bare ? [reveal] : []),
    'separator',
    collapse,
  ];
}

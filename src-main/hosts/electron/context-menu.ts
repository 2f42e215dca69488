import {
  clipboard,
  Menu,
  type BrowserWindow,
  type ContextMenuParams,
  type MenuItemConstructorOptions,
} from 'electron';

function groupsFor(
  { webContents }: BrowserWindow,
  params: ContextMenuParams,
): MenuItemConstructorOptions[][] {
  const { isEditable, selectionText, editFlags, linkURL, dictionarySuggestions } = params;
  const editing: MenuItemConstructorOptions[] = [
    { role: 'cut', enabled: editFlags.canCut },
    { role: 'copy', enabled: editFlags.canCopy },
    { role: 'paste', enabled: editFlags.canPaste },
    { role: 'selectAll' },
  ];
  return [
    dictionarySuggestions.map((word) => ({ label: word, click: () => webContents.replaceMisspelling(word) })),
    isEditable ? editing : selectionText === '' ? [] : [{ role: 'copy' }],
    /^https?:/.test(linkURL) ? [{ label: 'Copy link', click: () => void clipboard.writeText(linkURL) }] : [],
  ];
}

/** Electron has none of its own. It is not asked for where the page shows a menu itself. */
export function addContextMenu(window: BrowserWindow): void {
  window.webContents.on('context-menu', (_event, params) => {
    const items = groupsFor(window, params)
      .filter((group) => group.length > 0)
      .flatMap((group, at) => (at === 0 ? group : [{ type: 'separator' as const }, ...group]));
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window });
  });
}

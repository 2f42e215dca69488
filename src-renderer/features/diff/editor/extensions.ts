import { standardKeymap } from '@codemirror/commands';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { TAB_SIZE } from '../indent.ts';
import { rowGutter } from './gutter.ts';
import { insetCards } from './insets.ts';
import { lineDecorations } from './lines.ts';
import { overlayField, paneFacet, type Pane } from './pane.ts';
import { caret, cursorToContextMenu } from './selection.ts';
import './editor.css';

const PANE_NAMES = { base: ', before', tip: ', after', both: '' };

export function paneExtensions(pane: Pane, name: string): Extension {
  return [
    paneFacet.of(pane),
    overlayField,
    EditorState.readOnly.of(true),
    EditorState.tabSize.of(TAB_SIZE),
    // Not editable, so that single-letter keys stay commands while the code has focus.
    EditorView.editable.of(false),
    EditorView.contentAttributes.of({ tabindex: '0', 'aria-label': name + PANE_NAMES[pane.shows] }),
    EditorView.lineWrapping,
    EditorView.scrollMargins.of(() => ({ top: 20, bottom: 20 })),
    // Nothing here can be deleted, so those keys are left to commands.
    keymap.of(standardKeymap.filter(({ key }) => key !== 'Delete' && key !== 'Backspace')),
    cursorToContextMenu,
    rowGutter(pane),
    lineDecorations,
    insetCards,
    caret,
  ];
}

import { StateEffect, StateField, type Extension } from '@codemirror/state';
import {
  activateHover,
  closeHoverTooltips,
  Decoration,
  EditorView,
  hoverTooltip,
  keymap,
} from '@codemirror/view';
import type { DecorationSet, Tooltip } from '@codemirror/view';
import { mount, unmount } from 'svelte';
import { client } from '../../client/index.ts';
import { IS_MAC, toastProblem } from '../../ui/index.ts';
import { pointAt } from '../diff/index.ts';
import HoverCard from './HoverCard.svelte';
import type { Symbols } from './symbols.svelte.ts';

const isModHeld = (event: MouseEvent): boolean => (IS_MAC ? event.metaKey : event.ctrlKey);

const setLink = StateEffect.define<DecorationSet>();
const link = Decoration.mark({ attributes: { style: 'text-decoration: underline; cursor: pointer' } });
const linkField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (links, { effects }) => effects.find((effect) => effect.is(setLink))?.value ?? links,
  provide: (field) => EditorView.decorations.from(field),
});

function underline(view: EditorView, position: number | null): void {
  const word = position === null ? null : view.state.wordAt(position);
  const shown = view.state.field(linkField).iter();
  if (shown.value ? shown.from === word?.from : !word) return;
  view.dispatch({ effects: setLink.of(Decoration.set(word ? link.range(word.from, word.to) : [])) });
}

function modClick(symbols: Symbols, path: string): Extension {
  return EditorView.domEventHandlers({
    mousemove: (event, view) => underline(view, isModHeld(event) ? view.posAtCoords(event) : null),
    mouseleave: (_event, view) => underline(view, null),
    keyup: (_event, view) => underline(view, null),
    mousedown(event, view) {
      const position = event.button === 0 && isModHeld(event) ? view.posAtCoords(event) : null;
      const point = position !== null && view.state.wordAt(position) && pointAt(view.state, position);
      if (!point) return false;
      view.dispatch({ selection: { anchor: position } });
      symbols.goToDefinition({ path, ...point }).catch(toastProblem);
      return true;
    },
  });
}

function signatures(symbols: Symbols, path: string): Extension {
  async function describe({ state }: EditorView, position: number): Promise<Tooltip | null> {
    const point = state.wordAt(position) && pointAt(state, position);
    // A hover that fails shows nothing, rather than an error.
    const hover =
      point && (await client.symbols.hover(symbols.positionOf({ path, ...point })).catch(() => null));
    if (!hover) return null;
    const { from, to } = state.doc.lineAt(position);
    return {
      pos: Math.min(to, from + hover.column - 1),
      end: Math.min(to, from + hover.endColumn - 1),
      above: true,
      create() {
        const dom = document.createElement('div');
        const card = mount(HoverCard, { target: dom, props: { hover } });
        return { dom, offset: { x: 0, y: 4 }, destroy: () => void unmount(card) };
      },
    };
  }
  const close = (view: EditorView): boolean => {
    view.dispatch({ effects: closeHoverTooltips });
    return false;
  };
  return [
    hoverTooltip(describe, { hoverTime: 350, hideOnChange: true }),
    keymap.of([{ key: 'Escape', run: close }]),
    EditorView.focusChangeEffect.of((_state, focusing) => (focusing ? null : closeHoverTooltips)),
  ];
}

/** Signatures on hover, and Mod+click to go to a definition. */
export function symbolExtension(symbols: Symbols, path: string): Extension {
  return [linkField, modClick(symbols, path), signatures(symbols, path)];
}

/** The keyboard's way to hover. */
export function showSignatureAtCursor(): void {
  const editor = document.activeElement?.closest<HTMLElement>('.cm-editor');
  const view = editor && EditorView.findFromDOM(editor);
  if (view)
    activateHover(view, view.state.selection.main.from, 1, { until: ({ selection }) => Boolean(selection) });
}

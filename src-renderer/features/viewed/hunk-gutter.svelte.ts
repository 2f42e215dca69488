import { StateEffect, StateField, type EditorState, type Extension } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  gutter,
  GutterMarker,
  ViewPlugin,
  type DecorationSet,
} from '@codemirror/view';
import { createContext, untrack } from 'svelte';
import type { HunkViewed } from '#contract/viewed.ts';
import { paneFacet, pointAt, tintAt } from '../diff/index.ts';
import { getWorkspace, type Cursor } from '../workspace/index.ts';
import type { ViewedMarks } from './marks.svelte.ts';
import { bearingOf } from './stops.ts';
import './hunk-gutter.css';

const setHunks = StateEffect.define<readonly HunkViewed[]>();

const hunksField = StateField.define<readonly HunkViewed[]>({
  create: () => [],
  update: (hunks, { effects }) => effects.findLast((effect) => effect.is(setHunks))?.value ?? hunks,
});

/** The index of the hunk that holds a position's line, or -1. */
function hunkAt(state: EditorState, position: number): number {
  const point = position < 0 ? null : pointAt(state, position);
  return point ? state.field(hunksField).findIndex((hunk) => bearingOf(hunk, point) === 0) : -1;
}

/** A piece of the rail beside a hunk. The first piece has the tick. */
class Rail extends GutterMarker {
  override readonly elementClass: string;

  /** With no hunk, it only carries its row's `background` to the editor's edge. */
  constructor(background: string, hunk?: HunkViewed, isFirst = false) {
    super();
    const rail = hunk ? ['hunk-rail', hunk.viewed && 'viewed', isFirst && 'first'] : [];
    this.elementClass = [background, ...rail].filter(Boolean).join(' ');
    if (!hunk || !isFirst) return;
    const title = `Mark this hunk as ${hunk.viewed ? 'unviewed' : 'viewed'}`;
    this.toDOM = () => Object.assign(document.createElement('span'), { className: 'hunk-tick', title });
  }

  override eq(other: Rail): boolean {
    return other.elementClass === this.elementClass;
  }
}

/** For the lines on screen only. `visibleRanges` would leave out a file's one empty line. */
function lineMarks({ state, viewportLineBlocks }: EditorView): DecorationSet {
  return Decoration.set(
    viewportLineBlocks.flatMap(({ from }) => {
      const index = hunkAt(state, from);
      const hunk = state.field(hunksField)[index];
      const attributes = { 'data-hunk': String(index), ...(hunk?.viewed && { 'data-viewed': '' }) };
      return hunk ? Decoration.line({ attributes }).range(from) : [];
    }),
  );
}

function hunksOnScreen(view: EditorView): number[] {
  const frame = (view.dom.closest('.diff-code') ?? view.dom).getBoundingClientRect();
  return [...view.contentDOM.querySelectorAll<HTMLElement>('[data-hunk]')].flatMap((line) => {
    const { top, bottom } = line.getBoundingClientRect();
    return bottom > frame.top && top < frame.bottom ? Number(line.dataset['hunk']) : [];
  });
}

/** Shows in the editor which hunks are viewed, and knows which one is being read. */
export class HunkGutter {
  readonly #workspace = getWorkspace();
  readonly #marks: ViewedMarks;
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- read only when a command runs
  readonly #pathsByView = new Map<EditorView, string>();

  constructor(marks: ViewedMarks) {
    this.#marks = marks;
  }

  extension(path: string): Extension {
    if (!this.#workspace.changedFile(path)) return [];
    const hunksNow = (): readonly HunkViewed[] => this.#marks.of(path)?.hunks ?? [];
    const follow = ViewPlugin.define((view) => {
      this.#pathsByView.set(view, path);
      const stop = $effect.root(() => {
        const hunks = $derived(hunksNow());
        $effect(() => {
          const effects = setHunks.of(hunks);
          untrack(() => view.dispatch({ effects }));
        });
      });
      return { destroy: () => (stop(), this.#pathsByView.delete(view)) };
    });

    return [
      hunksField.init(hunksNow),
      follow,
      ViewPlugin.define(
        (view) => ({
          marks: lineMarks(view),
          update({ viewportChanged, transactions }) {
            if (viewportChanged || transactions.length > 0) this.marks = lineMarks(view);
          },
        }),
        { decorations: ({ marks }) => marks },
      ),
      gutter({
        class: 'hunk-gutter',
        lineMarker({ state }, { from }) {
          const pane = state.facet(paneFacet);
          const index = pane.shows === 'base' ? -1 : hunkAt(state, from);
          const background = tintAt(state, from);
          return new Rail(background, state.field(hunksField)[index], hunkAt(state, from - 1) !== index);
        },
        // Of the widgets, only a fold stands in for lines.
        widgetMarker: (_view, _widget, { length }) => (length > 0 ? new Rail('diff-fold-gutter') : null),
        lineMarkerChange: ({ transactions }) => transactions.length > 0,
        domEventHandlers: {
          click: ({ state }, { from }, { target }) => {
            if (!(target instanceof Element && target.closest('.hunk-rail'))) return false;
            this.#marks.toggleHunk(path, hunkAt(state, from));
            return true;
          },
        },
      }),
    ];
  }

  /** Always one that is on screen: the cursor's, or else the first that is unviewed, or else the first. */
  hunkBeingRead(path: string, cursor: Cursor | null): number | undefined {
    const hunks = this.#marks.of(path)?.hunks ?? [];
    const shown = [...this.#pathsByView]
      .flatMap(([view, shownPath]) => (shownPath === path ? hunksOnScreen(view) : []))
      .sort((one, other) => one - other);
    const atCursor = cursor ? hunks.findIndex((hunk) => bearingOf(hunk, cursor) === 0) : -1;
    if (shown.includes(atCursor)) return atCursor;
    return shown.find((index) => !hunks[index]?.viewed) ?? shown[0];
  }
}

export const [getHunkGutter, setHunkGutter] = createContext<HunkGutter>();

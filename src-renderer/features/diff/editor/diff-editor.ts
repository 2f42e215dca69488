import type { Extension } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import type { LineSpan, Side } from '#contract/change.ts';
import type { Blame } from '#contract/diff-aids.ts';
import { placeOf, type Comparison, type Edit, type Row } from '../model/comparison.ts';
import { foldsOf, withContext, type RowRange } from '../model/folds.ts';
import { stillFolded, type MovedFold } from '../model/moved-folds.ts';
import type { MovedRows, MovePlace } from '../model/moves.ts';
import type { Match } from '../model/search.ts';
import { parseForColours } from '../syntax/colours.ts';
import { blameGutter } from './blame-gutter.ts';
import { paneExtensions } from './extensions.ts';
import { foldBars } from './folds.ts';
import { splitLayout, unifiedLayout, type Layout } from './layouts.ts';
import { onFollowMove } from './move-labels.ts';
import {
  NO_OVERLAY,
  paneFacet,
  pointAt,
  setOverlay,
  type CodePoint,
  type Inset,
  type Overlay,
} from './pane.ts';
import { placeByLines, placeByRows, type ViewPosition } from './view-position.ts';
import { Scrolling, type OuterScroller } from './scrolling.ts';
import { selectedLines, type SelectedLines } from './selection.ts';

export interface DiffEditorOptions {
  parent: HTMLElement;
  comparison: Comparison;
  paths: Record<Side, string>;
  split: boolean;
  /** Leaves room for `setBlame`. */
  blamed: boolean;
  place: ViewPosition | undefined;
  extensions: Extension;
  /** By default the editor scrolls itself. */
  outer?: OuterScroller;
  /** Changes outside these hunks start folded, and stepping passes over them. */
  onlyHunks?: readonly LineSpan[] | undefined;
  onselect(cursor: CodePoint | null, selection: SelectedLines | null): void;
  onjump(place: MovePlace): void;
}

export interface RevealTarget {
  side: Side;
  line: number;
  endLine?: number | undefined;
  column?: number | undefined;
  endColumn?: number | undefined;
}

/** A revealed line keeps this much room below it, for the card that may follow. */
const ROOM_BELOW_PX = 160;

/** One file's diff in CodeMirror, split or unified, addressed by side and line. */
export class DiffEditor {
  readonly comparison: Comparison;
  readonly #edits: Edit[];
  readonly #layout: Layout;
  readonly #scrolling: Scrolling;
  readonly #closed = new AbortController();
  readonly #cardSizes = new ResizeObserver(() => this.#layout.views.forEach((view) => view.requestMeasure()));
  #overlay: Overlay = NO_OVERLAY;
  #unfolded: RowRange[];
  #movedFolds: readonly MovedFold[] = [];
  #cursor: CodePoint | null = null;
  #active: EditorView | undefined;

  constructor({
    parent,
    comparison,
    paths,
    split,
    blamed,
    place: left,
    extensions,
    outer,
    onlyHunks,
    onselect,
    onjump,
  }: DiffEditorOptions) {
    const place = left && { ...left, ...placeByRows(comparison, left) };
    this.comparison = comparison;
    this.#edits = onlyHunks ? comparison.editsIn(onlyHunks) : comparison.edits;
    this.#unfolded = place?.unfolded ?? [];
    const onUpdate = ({ view, state, selectionSet, focusChanged, transactions }: ViewUpdate): void => {
      if (focusChanged && view.hasFocus) this.#active = view;
      if (!selectionSet) return;
      this.#active = view;
      this.#cursor = pointAt(state, state.selection.main.from);
      onselect(this.#cursor, selectedLines(state));
      const byReader = transactions.some((transaction) => transaction.isUserEvent('select'));
      if (byReader && this.#overlay.revealed) this.#update({ revealed: null });
    };
    this.#layout = (split ? splitLayout : unifiedLayout)(parent, comparison, (pane) => [
      blamed && pane.shows !== 'tip' ? blameGutter(pane) : [],
      extensions,
      onFollowMove.of((from, to) => {
        // So that going back returns here.
        this.#moveCursor({ ...placeOf(from), column: 1 });
        onjump(to);
      }),
      paneExtensions(pane, paths[pane.shows === 'base' ? 'base' : 'tip']),
      foldBars((rows) => this.#keepingPlace(() => this.#unfold(rows))),
      EditorView.updateListener.of(onUpdate),
    ]);
    this.#active = this.#layout.views.at(-1);
    this.#scrolling = new Scrolling(this.#layout, this.#closed.signal, outer);
    this.#layout.levelAfter(new Set());
    this.#update({});
    if (place?.cursor) this.#moveCursor(place.cursor);
    if (place?.anchor) this.#scrolling.pin(place.anchor);
    void this.#colour(paths);
  }

  get place(): ViewPosition {
    return {
      ...placeByLines(this.comparison, this.#unfolded, this.#scrolling.anchor()),
      cursor: this.#cursor,
    };
  }

  /** Anchored at the cursor while that is in view, so that lines added above it do not move it. */
  get placeAtCursor(): ViewPosition {
    const row = this.comparison.rows[this.currentRow];
    const cursor = this.#cursor;
    if (!row || !cursor || this.comparison.rowAt(cursor.side, cursor.line) !== row) return this.place;
    const anchor = { row: row.index, offsetPx: this.#scrolling.offsetOf(row) };
    return {
      ...placeByLines(this.comparison, [...this.#unfolded, { first: row.index, last: row.index }], anchor),
      cursor,
    };
  }

  /** The cursor's row while it is in view. Otherwise, just before the first row in view. */
  get currentRow(): number {
    const row = this.#cursor && this.comparison.rowAt(this.#cursor.side, this.#cursor.line);
    const offset = row ? this.#scrolling.offsetOf(row) : -1;
    if (row && offset >= 0 && offset < this.#scrolling.heightPx) return row.index;
    return (this.#scrolling.anchor()?.row ?? 0) - 1;
  }

  /** The cursor while it is in view. Otherwise the first line in view, or at the top, the first change. */
  get currentPoint(): CodePoint | null {
    const [{ rows }, cursor, at] = [this.comparison, this.#cursor, this.currentRow];
    if (cursor && this.comparison.rowAt(cursor.side, cursor.line)?.index === at) return cursor;
    const row = rows[at < 0 ? (this.#edits[0]?.firstRow ?? 0) : at + 1];
    return row ? { ...placeOf(row), column: 1 } : null;
  }

  get hasFocus(): boolean {
    return this.#layout.scroller.contains(document.activeElement);
  }

  get isCursorInView(): boolean {
    const row = this.#cursor && this.comparison.rowAt(this.#cursor.side, this.#cursor.line);
    return row?.index === this.currentRow;
  }

  focus(): void {
    this.#active?.focus();
  }

  /** Unfolds the lines, marks them, puts the cursor there, and scrolls only if they are not in good view. */
  reveal({ side, line, endLine = line, column = 1, endColumn }: RevealTarget): void {
    const [first, last] = [this.comparison.rowAt(side, line), this.comparison.rowAt(side, endLine)];
    if (!first || !last) return;
    const text = endColumn === undefined ? null : { from: column - 1, to: endColumn - 1 };
    this.#keepingPlace(() =>
      this.#unfold(withContext(first.index, last.index), { revealed: { side, line, endLine, text } }),
    );
    this.#moveCursor({ side, line, column });
    this.#bringIntoView(first, column - 1);
  }

  /** False when there is no further change in that direction. */
  stepToChange(direction: 1 | -1, fromRow = this.currentRow): boolean {
    const stops = this.#edits.flatMap(({ firstRow, lastRow }) => {
      let stop = firstRow;
      for (const { first, last } of this.#movedFolds) if (first <= stop && stop <= last) stop = last + 1;
      return stop <= lastRow ? stop : [];
    });
    const stop = direction > 0 ? stops.find((at) => at > fromRow) : stops.findLast((at) => at < fromRow);
    const row = this.comparison.rows[stop ?? -1];
    if (row) this.reveal(placeOf(row));
    return Boolean(row);
  }

  showMatches(matches: readonly Match[], current: Match | undefined): void {
    const search = matches.length > 0 ? { byRow: Map.groupBy(matches, ({ row }) => row), current } : null;
    if (!current) return this.#update({ search });
    this.#keepingPlace(() => this.#unfold(withContext(current.row.index), { search, revealed: null }));
    this.#moveCursor({ ...placeOf(current.row), column: current.from + 1 });
    this.#bringIntoView(current.row, current.from);
  }

  setInsets(insets: readonly Inset[]): void {
    if (insets.length + this.#overlay.insets.length === 0) return;
    this.#cardSizes.disconnect();
    for (const { card } of insets) this.#cardSizes.observe(card);
    const lastRows = insets.flatMap(({ side, endLine }) => this.comparison.rowAt(side, endLine)?.index ?? []);
    this.#keepingPlace(() => {
      this.#layout.levelAfter(new Set(lastRows));
      this.#update({ insets });
    });
  }

  setMoves(moved: MovedRows): void {
    this.#keepingPlace(() => this.#update({ moved }));
  }

  /** In order. Stepping passes over them. */
  setMovedFolds(folds: readonly MovedFold[]): void {
    this.#movedFolds = folds;
    const row = this.#cursor && this.comparison.rowAt(this.#cursor.side, this.#cursor.line);
    if (row && stillFolded(folds, [withContext(row.index)]).length < folds.length)
      this.#unfolded = [...this.#unfolded, withContext(row.index)];
    this.#keepingPlace(() => this.#update({}));
  }

  setBlame(blame: Blame): void {
    this.#update({ blame });
  }

  /** Shows the whole file, or folds it again if it is all shown. */
  toggleFolds(): void {
    this.#keepingPlace(() => {
      this.#unfolded =
        this.#overlay.folds.length > 0 ? [{ first: 0, last: this.comparison.rows.length }] : [];
      this.#update({});
    });
  }

  destroy(): void {
    this.#closed.abort();
    this.#cardSizes.disconnect();
    this.#scrolling.release();
    this.#layout.destroy();
  }

  async #colour(paths: Record<Side, string>): Promise<void> {
    const { signal } = this.#closed;
    for (const side of ['tip', 'base'] as const) {
      if ((await parseForColours(this.comparison[side], paths[side], signal)) && !signal.aborted)
        this.#update({});
    }
  }

  #unfold(rows: RowRange, changes: Partial<Overlay> = {}): void {
    const isHidden = this.#overlay.folds.some(({ first, last }) => first <= rows.last && last >= rows.first);
    if (isHidden) this.#unfolded = [...this.#unfolded, rows];
    this.#update(changes);
  }

  #update(changes: Partial<Overlay>): void {
    const overlay = { ...this.#overlay, ...changes };
    const indexOf = (side: Side, line: number): number => this.comparison.rowAt(side, line)?.index ?? 0;
    const annotated = overlay.insets.map(({ side, line, endLine }) =>
      withContext(indexOf(side, line), indexOf(side, endLine)),
    );
    const shown = { rows: this.comparison.rows, edits: this.#edits };
    const asked = [...this.#unfolded, ...annotated];
    const plain = foldsOf(shown, asked);
    const moved = stillFolded(this.#movedFolds, asked).filter(
      (fold) => !plain.some(({ first, last }) => first <= fold.last && last >= fold.first),
    );
    this.#overlay = { ...overlay, folds: [...plain, ...moved].sort((a, b) => a.first - b.first) };
    for (const view of this.#layout.views) view.dispatch({ effects: setOverlay.of(this.#overlay) });
  }

  #keepingPlace(change: () => void): void {
    const anchor = this.#scrolling.keepsPlace && this.#scrolling.anchor();
    change();
    if (anchor) this.#scrolling.pin(anchor);
  }

  #moveCursor({ side, line, column }: CodePoint): void {
    const view = this.#layout.views.at(side === 'base' ? 0 : -1);
    const extent = view?.state.facet(paneFacet).extentOf(this.comparison.rowAt(side, line));
    if (!view || !extent) return;
    view.dispatch({ selection: { anchor: Math.min(extent.from + column - 1, extent.to) } });
    if (this.hasFocus) view.focus();
  }

  #bringIntoView(row: Row, column = 0): void {
    const { heightPx } = this.#scrolling;
    const view = this.#active;
    // A minified line can be many screens tall.
    if (view && column * view.defaultCharacterWidth > view.contentDOM.clientWidth * 4) {
      this.#scrolling.release();
      return view.dispatch({
        effects: EditorView.scrollIntoView(view.state.selection.main, { y: 'center' }),
      });
    }
    const offset = this.#scrolling.offsetOf(row);
    const inGoodView = offset >= 0 && offset < heightPx - ROOM_BELOW_PX;
    this.#scrolling.pin({ row: row.index, offsetPx: inGoodView ? offset : Math.round(heightPx / 4) });
  }
}

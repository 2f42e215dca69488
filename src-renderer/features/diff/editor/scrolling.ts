import { BlockType, type EditorView } from '@codemirror/view';
import { placeOf, type Row } from '../model/comparison.ts';
import type { Layout } from './layouts.ts';
import { paneFacet } from './pane.ts';

/** A row, and how far its text lies below the top of the window. It holds across layouts and folds. */
export interface ScrollAnchor {
  row: number;
  offsetPx: number;
}

/** An element that scrolls several editors, each as tall as its lines. */
export interface OuterScroller {
  element: HTMLElement;
  /** The height of a header that stays over the top of it. */
  coveredPx: number;
}

/** Lines off screen have estimated heights, and the split layout levels its sides a frame later. */
const SETTLING_FRAMES = 4;
const MOST_CORRECTIONS = 4;
const MOST_HELD_FRAMES = 60;
const TAKING_OVER = ['wheel', 'pointerdown', 'touchstart', 'keydown'];

export class Scrolling {
  readonly #layout: Layout;
  readonly #outer: OuterScroller | undefined;
  readonly #scroller: HTMLElement;
  #pinned: ScrollAnchor | undefined;
  #lastSeen: ScrollAnchor | null = null;
  #lastTop = 0;
  #frame = 0;

  /** It listens to the scroller until `signal` is aborted. */
  constructor(layout: Layout, signal: AbortSignal, outer?: OuterScroller) {
    const scroller = outer?.element ?? layout.scroller;
    this.#layout = layout;
    this.#outer = outer;
    this.#scroller = scroller;
    const onScroll = (): void => {
      if (!this.keepsPlace) return;
      if (layout.views.length > 1) this.#steady();
      this.#lastSeen = this.anchor();
    };
    // Captured, to come before the editors measure the lines that have scrolled into reach.
    scroller.addEventListener('scroll', onScroll, { capture: true, signal });
    for (const type of TAKING_OVER) {
      scroller.addEventListener(type, () => this.release(), { passive: true, capture: true, signal });
    }
    // A field in a card scrolls itself into view as it takes the focus.
    layout.scroller.addEventListener('focusin', ({ target }) => {
      if (target instanceof Element && target.closest('.diff-inset')) this.release();
    });
  }

  get heightPx(): number {
    return this.#scroller.clientHeight - (this.#outer?.coveredPx ?? 0);
  }

  /** Of the editors in an outer scroller, only the one that crosses its top edge may keep the reader's place. */
  get keepsPlace(): boolean {
    if (!this.#outer || this.#pinned) return true;
    const { top, bottom } = this.#layout.scroller.getBoundingClientRect();
    return top < this.#topPx && bottom > this.#topPx;
  }

  get #topPx(): number {
    return this.#scroller.getBoundingClientRect().top + (this.#outer?.coveredPx ?? 0);
  }

  offsetOf(row: Row | undefined): number {
    for (const view of this.#layout.views.toReversed()) {
      const extent = view.state.facet(paneFacet).extentOf(row);
      if (row && extent) return this.#topOf(view, row, extent.from) - this.#topPx;
    }
    return 0;
  }

  /** Null at the very top. */
  anchor(): ScrollAnchor | null {
    if (this.#pinned) return this.#pinned;
    // An editor that is being closed has already left the page.
    if (!this.#layout.scroller.isConnected) return this.#lastSeen;
    return this.#scroller.scrollTop === 0 ? null : this.#anchorAt(0);
  }

  #anchorAt(offsetPx: number): ScrollAnchor | null {
    const anchors = this.#layout.views.flatMap((view) => {
      const height = this.#topPx + offsetPx - view.documentTop;
      // `lineBlockAtHeight` first does any measuring that is due, which would move the lines in question.
      const drawn = view.viewportLineBlocks.find(({ top, bottom }) => top <= height && height < bottom);
      const { from } = drawn ?? view.lineBlockAtHeight(height);
      const row = view.state.facet(paneFacet).rowAt(from);
      return row ? { row: row.index, offsetPx: this.offsetOf(row) } : [];
    });
    return (
      anchors.sort(
        (one, other) => Math.abs(one.offsetPx - offsetPx) - Math.abs(other.offsetPx - offsetPx),
      )[0] ?? null
    );
  }

  /** Scrolls to the anchor and holds it there while the layout settles, unless the reader takes over. */
  pin(anchor: ScrollAnchor): void {
    this.release();
    this.#pinned = anchor;
    const settle = (framesLeft: number): void => {
      this.#scrollTo(anchor);
      if (framesLeft > 0) this.#frame = this.#layout.lastInFrame(() => settle(framesLeft - 1));
      else if (this.#layout.views.length > 1) this.#hold(anchor);
      else this.release();
    };
    settle(SETTLING_FRAMES);
  }

  release(): void {
    cancelAnimationFrame(this.#frame);
    this.#pinned = undefined;
  }

  /** Levelling the sides resizes gaps above the screen, which would jolt the lines on it. */
  #steady(): void {
    const { scrollTop, clientHeight, scrollHeight } = this.#scroller;
    // Anchor at the edge where lines scroll out: those are the lines that the reader has just seen.
    const edgePx = scrollTop < this.#lastTop ? this.heightPx - 1 : 0;
    this.#lastTop = scrollTop;
    if (this.#pinned) return;
    this.release();
    if (scrollTop === 0 || scrollTop + clientHeight >= scrollHeight - 1) return;
    const anchor = this.#anchorAt(edgePx);
    if (anchor) this.#hold(anchor);
  }

  /** Keeps the anchor still until the sides are level. Unlike a pin, it gives way to any scrolling. */
  #hold(anchor: ScrollAnchor, framesLeft = MOST_HELD_FRAMES): void {
    this.release();
    this.#frame = this.#layout.lastInFrame(() => {
      if (!this.#scrollTo(anchor) && framesLeft > 0) this.#hold(anchor, framesLeft - 1);
    });
  }

  /** False if the layout has yet to settle. */
  #scrollTo({ row, offsetPx }: ScrollAnchor): boolean {
    const scroller = this.#scroller;
    const target = this.#layout.views[0]?.state.facet(paneFacet).comparison.rows[row];
    let isSettled = false;
    // Each correction brings lines into reach whose heights were only estimated.
    for (let attempt = 0; attempt < MOST_CORRECTIONS; attempt += 1) {
      isSettled = this.#layout.measureNow();
      const [before, error] = [scroller.scrollTop, this.offsetOf(target) - offsetPx];
      if (Math.abs(error) >= 1) scroller.scrollTop += error;
      if (scroller.scrollTop === before) break;
    }
    this.#lastTop = scroller.scrollTop;
    return isSettled;
  }

  #topOf(view: EditorView, row: Row, position: number): number {
    // While the sides are being levelled, the editor's own figures can be a line or two out.
    const { side, line } = placeOf(row);
    const drawn = view.contentDOM.querySelector(`.cm-line[data-${side}="${line}"]`);
    if (drawn) return drawn.getBoundingClientRect().top;
    const block = view.lineBlockAt(position);
    const parts = Array.isArray(block.type) ? block.type : [];
    const { top } = parts.find((part) => part.type === BlockType.Text) ?? block;
    return view.documentTop + top;
  }
}

import { Facet, StateEffect, StateField, type EditorState, type Text } from '@codemirror/state';
import type { Side } from '#contract/change.ts';
import type { Blame } from '#contract/diff-aids.ts';
import { placeOf, type Comparison, type Row } from '../model/comparison.ts';
import type { RowRange } from '../model/folds.ts';
import type { MovedFold } from '../model/moved-folds.ts';
import type { MovedRows } from '../model/moves.ts';
import type { Match } from '../model/search.ts';
import { docOf } from '../model/source.ts';
import type { Span } from '../model/words.ts';

/**
 * The rows that one editor shows: one side's, or both sides' interleaved. A deleted line is real text in
 * either case, so that selections, search, cards and symbols treat it like any other.
 */
export class Pane {
  readonly comparison: Comparison;
  readonly shows: Side | 'both';
  readonly doc: Text;
  readonly rows: readonly Row[];

  constructor(comparison: Comparison, shows: Side | 'both') {
    this.comparison = comparison;
    this.shows = shows;
    this.rows = shows === 'both' ? comparison.rows : comparison.rowsOn(shows);
    this.doc =
      shows === 'both' ? docOf(this.rows.map((row) => comparison.textOf(row))) : comparison[shows].doc;
  }

  rowAt(position: number): Row | undefined {
    return this.rows[this.doc.lineAt(position).number - 1];
  }

  /** Null for a row that is only on the other side. */
  extentOf(row: Row | undefined): { from: number; to: number } | null {
    const line = row && (this.shows === 'both' ? row.index + 1 : row[this.shows]);
    return line && line <= this.doc.lines ? this.doc.line(line) : null;
  }

  placeOf(row: Row): { side: Side; line: number } {
    return placeOf(row, this.shows === 'base' ? 'base' : 'tip');
  }
}

export const paneFacet = Facet.define<Pane, Pane>({ combine: ([pane]) => pane as Pane });

/** A card under some lines, and its mark beside them. Their owner fills and keeps both elements. */
export interface Inset {
  side: Side;
  line: number;
  endLine: number;
  /** A CSS colour for the bar beside the lines. */
  tone: string;
  mark: HTMLElement;
  card: HTMLElement;
}

/** What changes while a file is being read. Every pane of an editor holds the same one. */
export interface Overlay {
  folds: readonly (RowRange | MovedFold)[];
  insets: readonly Inset[];
  search: { byRow: ReadonlyMap<Row, Match[]>; current: Match | undefined } | null;
  /** The rows that the reader was last sent to, and any text to mark on the first of them. */
  revealed: { side: Side; line: number; endLine: number; text: Span | null } | null;
  moved: MovedRows;
  blame: Blame | null;
}

export const NO_OVERLAY: Overlay = {
  folds: [],
  insets: [],
  search: null,
  revealed: null,
  moved: new Map(),
  blame: null,
};

export const setOverlay = StateEffect.define<Overlay>();

export const overlayField = StateField.define<Overlay>({
  create: () => NO_OVERLAY,
  update: (overlay, { effects }) => effects.findLast((effect) => effect.is(setOverlay))?.value ?? overlay,
});

export function covers(range: Pick<Inset, 'side' | 'line' | 'endLine'>, pane: Pane, row: Row): boolean {
  const line = row[range.side];
  const onThisSide = pane.shows === 'both' || pane.shows === range.side;
  return onThisSide && line !== null && line >= range.line && line <= range.endLine;
}

/** Lines and columns are counted from 1. */
export interface CodePoint {
  side: Side;
  line: number;
  column: number;
}

export function pointAt(state: EditorState, position: number): CodePoint | null {
  const pane = state.facet(paneFacet);
  const row = pane.rowAt(position);
  return row ? { ...pane.placeOf(row), column: position - state.doc.lineAt(position).from + 1 } : null;
}

import type { LineSpan, Side } from '#contract/change.ts';
import { remember } from '#contract/remember.ts';
import { ALIKE, blockAt, blocksOf } from './blocks.ts';
import { Source } from './source.ts';
import { changedInBlock, changedInLine, similarity, wordBag, type Span } from './words.ts';

/** One line of the unified diff of the whole file. */
export interface Row {
  /** Its place among the rows, from 0. */
  index: number;
  kind: 'context' | 'removed' | 'added';
  base: number | null;
  tip: number | null;
  edit: Edit | null;
}

/** One of git's runs of changed lines. */
export interface Edit extends LineSpan {
  firstRow: number;
  lastRow: number;
}

/** Two versions of a text. Git's edits alone decide which lines changed. */
export class Comparison {
  readonly base: Source;
  readonly tip: Source;
  readonly rows: Row[] = [];
  readonly edits: Edit[] = [];
  readonly #rowsBySide: Record<Side, Row[]> = { base: [], tip: [] };
  readonly #blocks = new Map<Edit, LineSpan[]>();
  readonly #words = new Map<LineSpan, [Span[][], Span[][]]>();

  constructor(before: string | Source, after: string | Source, spans: readonly LineSpan[]) {
    const sourceOf = (text: string | Source): Source => (typeof text === 'string' ? new Source(text) : text);
    this.base = sourceOf(before);
    this.tip = before === after ? this.base : sourceOf(after);
    const { base, tip } = this.#rowsBySide;
    for (const span of spans) {
      this.#append('context', span.tipStart - 1 - tip.length, null);
      const firstRow = this.rows.length;
      const edit = { ...span, firstRow, lastRow: firstRow + span.baseCount + span.tipCount - 1 };
      this.edits.push(edit);
      this.#append('removed', span.baseCount, edit);
      this.#append('added', span.tipCount, edit);
    }
    const rest = Math.min(this.base.lines.length - base.length, this.tip.lines.length - tip.length);
    this.#append('context', rest, null);
  }

  #append(kind: Row['kind'], count: number, edit: Edit | null): void {
    for (let made = 0; made < count; made += 1) {
      const row: Row = { index: this.rows.length, kind, base: null, tip: null, edit };
      if (kind !== 'added') row.base = this.#rowsBySide.base.push(row);
      if (kind !== 'removed') row.tip = this.#rowsBySide.tip.push(row);
      this.rows.push(row);
    }
  }

  editsIn(hunks: readonly LineSpan[]): Edit[] {
    return this.edits.filter(({ tipStart }) =>
      hunks.some((hunk) => hunk.tipStart <= tipStart && tipStart <= hunk.tipStart + hunk.tipCount),
    );
  }

  rowsOn(side: Side): readonly Row[] {
    return this.#rowsBySide[side];
  }

  /** Whether a split layout would have something different to show on each side. */
  get hasTwoSides(): boolean {
    return this.edits.length > 0 && this.base.lines.length > 0 && this.tip.lines.length > 0;
  }

  /** The last row, for a line past the end. */
  rowAt(side: Side, line: number): Row | undefined {
    const rows = this.#rowsBySide[side];
    return rows[Math.min(line, rows.length) - 1];
  }

  textOf(row: Row): string {
    const { side, line } = placeOf(row);
    return this[side].line(line);
  }

  /** An unchanged row whose sides differ, as they can only where whitespace is ignored. */
  differsInSpace({ base, tip }: Row): boolean {
    return base !== null && tip !== null && this.base.line(base) !== this.tip.line(tip);
  }

  blocksOf(edit: Edit): LineSpan[] {
    return remember(this.#blocks, edit, () => blocksOf(edit, this.base, this.tip));
  }

  /** Worked out when first asked for, so that a long file pays only for what is on screen. */
  changedWords(row: Row): Span[] {
    if (!row.edit) return [];
    const { side, line } = placeOf(row);
    const block = blockAt(this.blocksOf(row.edit), side, line);
    if (!block?.baseCount || !block.tipCount) return [];
    const words = remember(this.#words, block, () => this.#compareWords(block));
    return words[side === 'base' ? 0 : 1][line - block[`${side}Start`]] ?? [];
  }

  #compareWords({ baseStart, baseCount, tipStart, tipCount }: LineSpan): [Span[][], Span[][]] {
    const [before, after] = [this.base.slice(baseStart, baseCount), this.tip.slice(tipStart, tipCount)];
    const alike = similarity(wordBag(before.join('\n')), wordBag(after.join('\n')));
    if (baseCount * tipCount > 1) return alike < ALIKE ? [[], []] : changedInBlock(before, after);
    // A lone pair has no other candidates, so less likeness will do.
    const [removed, added] = alike < ALIKE / 2 ? [[], []] : changedInLine(before.join(), after.join());
    return [[removed], [added]];
  }
}

/** An unchanged row is on both sides, and counts as being on the preferred one. */
export function placeOf(row: Row, preferred: Side = 'tip'): { side: Side; line: number } {
  const side = row.kind === 'context' ? preferred : row.kind === 'added' ? 'tip' : 'base';
  return { side, line: row[side] ?? 1 };
}

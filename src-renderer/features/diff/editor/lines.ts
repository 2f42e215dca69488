import type { EditorState, Range } from '@codemirror/state';
import { Decoration, EditorView, ViewPlugin, WidgetType, type DecorationSet } from '@codemirror/view';
import { INVISIBLE } from '#contract/invisible.ts';
import { hangingIndent } from '../indent.ts';
import type { Comparison, Row } from '../model/comparison.ts';
import { wordsChangedInMove, type MovedRow } from '../model/moves.ts';
import type { Span } from '../model/words.ts';
import { coloursOf } from '../syntax/colours.ts';
import { invisibleMarker } from './invisible.ts';
import { moveLabels } from './move-labels.ts';
import { covers, overlayField, paneFacet } from './pane.ts';

class EndingWidget extends WidgetType {
  readonly label: string;

  constructor(label: string) {
    super();
    this.label = label;
  }

  override eq(other: EndingWidget): boolean {
    return other.label === this.label;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), {
      className: 'diff-ending',
      textContent: this.label,
    });
  }
}

/** A line's ending is named only on a changed line, and only where it may be what changed. */
function endingLabel(comparison: Comparison, row: Row): string | null {
  if (row.kind === 'context') return null;
  const { base, tip } = comparison;
  const ending = row.tip === null ? base.endingOf(row.base ?? 1) : tip.endingOf(row.tip);
  if (ending === null) return 'No newline at end of file';
  const styles = new Set([base.endings ?? tip.endings, tip.endings ?? base.endings]);
  return styles.size > 1 || styles.has('mixed') ? ending : null;
}

/** A moved row keeps its tint only if it was altered on the way. */
function tintClass(row: Row, moved: MovedRow | undefined): string {
  return `diff-${row.kind}${moved && !moved.edit ? ' diff-moved' : ''}`;
}

export function rowClass(row: Row, moved: MovedRow | undefined): string {
  return tintClass(row, moved) + (moved ? ' diff-in-move' : '');
}

/** The classes that tint a gutter's cell like the line at this position. Any transaction may change them. */
export function tintAt(state: EditorState, position: number): string {
  const row = state.facet(paneFacet).rowAt(position);
  return row ? tintClass(row, state.field(overlayField).moved.get(row)) : '';
}

interface Layers {
  /** Drawn around `colours`, so that a changed word or a match is one unbroken box. */
  boxes: DecorationSet;
  colours: DecorationSet;
}

function decorate({ state, visibleRanges }: EditorView): Layers {
  const pane = state.facet(paneFacet);
  const { comparison } = pane;
  const { search, revealed, moved: movedRows } = state.field(overlayField);
  const boxes: Range<Decoration>[] = [];
  const colours: Range<Decoration>[] = [];

  for (const visible of visibleRanges) {
    for (let position = visible.from; position <= visible.to;) {
      const { from, to, text } = state.doc.lineAt(position);
      const row = pane.rowAt(position);
      const part = { from: position - from, to: Math.min(to, visible.to) - from };
      position = to + 1;
      if (!row) continue;

      const mark = (layer: Range<Decoration>[], span: Span, className: string): void => {
        const [start, end] = [Math.max(span.from, part.from), Math.min(span.to, part.to)];
        if (start < end)
          layer.push(
            Decoration.mark({ class: className, inclusive: layer === boxes }).range(from + start, from + end),
          );
      };
      const { side, line } = pane.placeOf(row);
      for (const span of coloursOf(comparison[side], line, part)) mark(colours, span, span.classes);
      const moved = movedRows.get(row);
      const words = moved ? wordsChangedInMove(row, moved) : comparison.changedWords(row);
      for (const span of words) mark(boxes, span, 'diff-word');
      for (const { 0: char, index } of text.slice(part.from, part.to).matchAll(INVISIBLE)) {
        const start = from + part.from + index;
        colours.push(invisibleMarker(char).range(start, start + char.length));
      }
      const isRevealed = revealed && covers(revealed, pane, row);
      if (isRevealed && revealed.text && row[revealed.side] === revealed.line) {
        mark(boxes, revealed.text, 'diff-match diff-match-current');
      }
      for (const span of search?.byRow.get(row) ?? []) {
        const isCurrent = search?.current === span;
        mark(colours, span, isCurrent ? 'diff-match diff-match-current' : 'diff-match');
      }

      if (part.from === 0) {
        const attributes = {
          class: rowClass(row, moved) + (isRevealed ? ' diff-revealed' : ''),
          style: hangingIndent(text),
          ...(row.kind !== 'context' && { role: row.kind === 'added' ? 'insertion' : 'deletion' }),
          ...(row.base !== null && { 'data-base': String(row.base) }),
          ...(row.tip !== null && { 'data-tip': String(row.tip) }),
        };
        boxes.push(Decoration.line({ attributes }).range(from));
      }
      const ending = from + part.to === to && endingLabel(comparison, row);
      if (ending) boxes.push(Decoration.widget({ widget: new EndingWidget(ending), side: 1 }).range(to));
      if (moved && from + part.to === to)
        boxes.push(...moveLabels(row, moved).map((label) => label.range(to)));
    }
  }
  return { boxes: Decoration.set(boxes, true), colours: Decoration.set(colours, true) };
}

/** Tints, changed words, syntax colours, matches and labels, for the lines on screen only. */
export const lineDecorations = ViewPlugin.define(
  (view) => ({
    layers: decorate(view),
    update({ viewportChanged, startState, state }): void {
      if (viewportChanged || startState.field(overlayField) !== state.field(overlayField)) {
        this.layers = decorate(view);
      }
    },
  }),
  {
    provide: (plugin) => [
      EditorView.decorations.of((view) => view.plugin(plugin)?.layers.colours ?? Decoration.none),
      EditorView.decorations.of((view) => view.plugin(plugin)?.layers.boxes ?? Decoration.none),
    ],
  },
);

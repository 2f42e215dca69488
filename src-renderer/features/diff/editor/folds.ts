import type { Extension } from '@codemirror/state';
import { Decoration, EditorView, WidgetType } from '@codemirror/view';
import { printableName } from '#contract/printable.ts';
import { count, listSome } from '#contract/wording.ts';
import { headingOf, type RowRange } from '../model/folds.ts';
import type { MovedFold } from '../model/moved-folds.ts';
import { overlayField, paneFacet, type Pane } from './pane.ts';

const STEP_LINES = 20;
const FOLD_HEIGHT_PX = 28;

type Unfold = (rows: RowRange) => void;

export class FoldWidget extends WidgetType {
  readonly #pane: Pane;
  readonly #fold: RowRange | MovedFold;
  readonly #unfold: Unfold;

  constructor(pane: Pane, fold: RowRange | MovedFold, unfold: Unfold) {
    super();
    this.#pane = pane;
    this.#fold = fold;
    this.#unfold = unfold;
  }

  override get estimatedHeight(): number {
    return FOLD_HEIGHT_PX;
  }

  override eq(other: FoldWidget): boolean {
    return other.#fold.first === this.#fold.first && other.#fold.last === this.#fold.last;
  }

  toDOM(view: EditorView): HTMLElement {
    const { comparison, shows } = this.#pane;
    const { first, last } = this.#fold;
    const bar = Object.assign(document.createElement('div'), { className: 'diff-fold' });
    const addButton = (className: string, label: string, rows: RowRange): HTMLElement => {
      const button = Object.assign(document.createElement('button'), {
        className,
        title: label,
        ariaLabel: label,
      });
      button.addEventListener('click', () => {
        view.focus();
        this.#unfold(rows);
      });
      return bar.appendChild(button);
    };

    if ('definitions' in this.#fold) {
      const { definitions, side } = this.#fold;
      const label = `${count(definitions.length, 'definition')} moved ${side === 'tip' ? 'here' : 'away'} unchanged`;
      addButton('diff-fold-all diff-fold-moved', `Show ${label}`, { first, last }).append(label);
      const names = listSome(definitions.map(({ name }) => printableName(name)));
      bar.appendChild(document.createElement('code')).append(names);
      return bar;
    }

    // In the split layout the two halves make one bar: controls on the left, the heading on the right.
    if (shows !== 'tip') {
      const size = last - first + 1;
      if (size > STEP_LINES && first > 0) {
        addButton('diff-fold-down', `Show the next ${STEP_LINES} lines`, {
          first,
          last: first + STEP_LINES - 1,
        });
      }
      if (size > STEP_LINES && last < comparison.rows.length - 1) {
        addButton('diff-fold-up', `Show the previous ${STEP_LINES} lines`, {
          first: last - STEP_LINES + 1,
          last,
        });
      }
      const hidesChanges = comparison.edits.some(
        ({ firstRow, lastRow }) => firstRow <= last && lastRow >= first,
      );
      const lines = hidesChanges
        ? `${count(size, 'line')}, with changes from another chapter`
        : count(size, 'unchanged line');
      addButton('diff-fold-all', `Show ${lines}`, this.#fold).append(lines);
    }
    if (shows !== 'base') {
      bar
        .appendChild(document.createElement('code'))
        .append(printableName(headingOf(comparison, this.#fold).replaceAll('\t', ' ')));
    }
    return bar;
  }
}

export function foldBars(unfold: Unfold): Extension {
  return EditorView.decorations.compute([overlayField], (state) => {
    const pane = state.facet(paneFacet);
    const { rows } = pane.comparison;
    return Decoration.set(
      state.field(overlayField).folds.flatMap((fold) => {
        // A fold that hides changes may start or end with a row of the other side.
        let { first, last } = fold;
        while (first < last && !pane.extentOf(rows[first])) first += 1;
        while (first < last && !pane.extentOf(rows[last])) last -= 1;
        const [top, bottom] = [pane.extentOf(rows[first]), pane.extentOf(rows[last])];
        const bar = Decoration.replace({ widget: new FoldWidget(pane, fold, unfold), block: true });
        return top && bottom ? bar.range(top.from, bottom.to) : [];
      }),
    );
  });
}

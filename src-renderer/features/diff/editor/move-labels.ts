import { Facet } from '@codemirror/state';
import { Decoration, WidgetType, type EditorView } from '@codemirror/view';
import { printableName } from '#contract/printable.ts';
import { count } from '#contract/wording.ts';
import { splitPath } from '../../../ui/index.ts';
import type { Row } from '../model/comparison.ts';
import { otherEnd, otherSide, type MovedRow, type MovePlace } from '../model/moves.ts';

export const onFollowMove = Facet.define<(from: Row, to: MovePlace) => void>();

interface Label {
  className: string;
  textContent: string;
  title: string;
}

class MoveLabel extends WidgetType {
  readonly #row: Row;
  readonly #target: MovePlace;
  readonly #label: Label;

  constructor(row: Row, target: MovePlace, label: Label) {
    super();
    this.#row = row;
    this.#target = target;
    this.#label = label;
  }

  override eq(other: MoveLabel): boolean {
    return other.#row === this.#row && other.#label.textContent === this.#label.textContent;
  }

  toDOM(view: EditorView): HTMLElement {
    const button = Object.assign(document.createElement('button'), this.#label);
    button.addEventListener('click', () => {
      for (const follow of view.state.facet(onFollowMove)) follow(this.#row, this.#target);
    });
    return button;
  }
}

function originLabel({ move, side }: MovedRow): Label {
  const { path, line, endLine } = move[otherSide(side)];
  const name = printableName(path);
  const place = path === move[side].path ? `line ${line}` : `${splitPath(name).name}:${line}`;
  const verb = `Moved ${side === 'tip' ? 'from' : 'to'}`;
  const parts = [
    `${verb} ${place}`,
    move.reindented && 're-indented',
    move.edits.length > 0 && count(move.edits.length, 'edit'),
  ];
  return {
    className: 'diff-move-label',
    textContent: parts.filter(Boolean).join(' · '),
    title: `${verb} ${name}:${line}-${endLine}`,
  };
}

/** Lines deleted during a move have no row at its destination, so the label counts them. */
function lackingLabel({ side, lacking }: MovedRow): Label {
  return {
    className: `diff-move-label ${side === 'tip' ? 'diff-removed' : 'diff-added'}`,
    textContent: `${count(lacking.length, 'line')} ${side === 'tip' ? 'dropped' : 'added'} below`,
    title: lacking.map((line) => printableName(line.trim())).join('\n'),
  };
}

/** For the end of a moved row. They float beside the code, so that their arrival seldom moves a line. */
export function moveLabels(row: Row, moved: MovedRow): Decoration[] {
  const labels: [Label, number][] = [];
  if (moved.isFirst) labels.push([originLabel(moved), 0]);
  if (moved.lacking.length > 0) labels.push([lackingLabel(moved), 1]);
  return labels.map(([label, linesBelow]) => {
    const end = otherEnd(row, moved);
    const widget = new MoveLabel(row, { ...end, line: end.line + linesBelow }, label);
    return Decoration.widget({ widget, side: 2 + linesBelow });
  });
}

import type { Extension } from '@codemirror/state';
import { gutter, GutterMarker } from '@codemirror/view';
import { printableName } from '#contract/printable.ts';
import type { Blame } from '#contract/diff-aids.ts';
import { shortId } from '#contract/wording.ts';
import { timeAgo } from '../../../ui/index.ts';
import { cell, foldGutterMarker, selectLines } from './gutter.ts';
import { overlayField, type Pane } from './pane.ts';

type Commit = Blame['commits'][number];

class BlameMarker extends GutterMarker {
  readonly #commit: Commit;
  readonly #startsRun: boolean;

  constructor(commit: Commit, startsRun: boolean) {
    super();
    this.#commit = commit;
    this.#startsRun = startsRun;
  }

  override eq(other: BlameMarker): boolean {
    return other.#commit === this.#commit && other.#startsRun === this.#startsRun;
  }

  override toDOM(): HTMLElement {
    const { id, date } = this.#commit;
    const [subject, author] = [printableName(this.#commit.subject), printableName(this.#commit.author)];
    const marker = cell('diff-blame-row');
    marker.title = `${subject}\n${shortId(id)} · ${author} · ${timeAgo(date)}`;
    if (this.#startsRun) marker.append(cell('diff-blame-subject truncate', subject), cell('', timeAgo(date)));
    return marker;
  }
}

/** Names a commit once for each run of its lines, and again after a fold or a line of the tip's. */
export function blameGutter(pane: Pane): Extension {
  return gutter({
    class: 'diff-blame',
    lineMarker({ state }, { from }) {
      const { blame, folds } = state.field(overlayField);
      const commitOf = (line: number | null | undefined): Commit | undefined =>
        blame?.commits[blame.lines[(line ?? 0) - 1] ?? -1];
      const row = pane.rowAt(from);
      const commit = commitOf(row?.base);
      if (!row || !commit) return null;
      const above = from > 0 ? pane.rowAt(from - 1) : undefined;
      const startsRun = commitOf(above?.base) !== commit || folds.some(({ last }) => last === above?.index);
      return new BlameMarker(commit, startsRun);
    },
    lineMarkerChange: ({ startState, state }) => startState.field(overlayField) !== state.field(overlayField),
    widgetMarker: foldGutterMarker,
    domEventHandlers: { mousedown: selectLines },
  });
}

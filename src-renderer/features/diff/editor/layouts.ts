import { Chunk, MergeView } from '@codemirror/merge';
import type { Extension, Text } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { joinRuns, levelRuns, type LevelRun } from '../model/alignment.ts';
import type { Comparison } from '../model/comparison.ts';
import { Pane } from './pane.ts';

export interface Layout {
  /** The base's first, where there are two. */
  views: EditorView[];
  scroller: HTMLElement;
  /** Keeps the sides level below these rows, which have cards under them. */
  levelAfter(rows: ReadonlySet<number>): void;
  /** Does at once the measuring that would otherwise take the next few frames. False if some is left. */
  measureNow(): boolean;
  /** As `requestAnimationFrame`, but after the layout's own work in that frame. */
  lastInFrame(run: () => void): number;
  destroy(): void;
}

/** About 55 characters a side. */
export const NARROWEST_SPLIT_PX = 960;
/** About 40 characters a side, for a reviewer who has asked for the split layout in less room than that. */
export const NARROWEST_CHOSEN_SPLIT_PX = 740;

/** Levelling costs a measurement for each run at each scroll. Past this many, it is exact only near the screen. */
const MOST_RUNS = 1000;
const NEAR_LINES = 100;
const MOST_LEVELLINGS = 3;

type Configure = (pane: Pane) => Extension;

function measure(view: EditorView): void {
  view.requestMeasure();
  // Reading the layout runs the request.
  view.lineBlockAtHeight(0);
}

export function unifiedLayout(parent: HTMLElement, comparison: Comparison, configure: Configure): Layout {
  const pane = new Pane(comparison, 'both');
  const view = new EditorView({ parent, doc: pane.doc, extensions: configure(pane) });
  return {
    views: [view],
    scroller: view.scrollDOM,
    levelAfter: () => {},
    measureNow() {
      measure(view);
      return true;
    },
    lastInFrame: (run) => requestAnimationFrame(run),
    destroy: () => view.destroy(),
  };
}

/** The merge view levels its sides where each chunk ends, so a chunk is whatever lies between level runs. */
function chunksOf({ base, tip }: Comparison, runs: readonly LevelRun[]): Chunk[] {
  const startOf = (doc: Text, line: number): number =>
    line > doc.lines ? doc.length + 1 : doc.line(line).from;
  const end = { base: base.lines.length + 1, tip: tip.lines.length + 1, count: 0 };
  let previous = { base: 1, tip: 1, count: 0 };
  return [...runs, end].map((run) => {
    const fromA = startOf(base.doc, previous.base + previous.count);
    const fromB = startOf(tip.doc, previous.tip + previous.count);
    previous = run;
    return new Chunk([], fromA, startOf(base.doc, run.base), fromB, startOf(tip.doc, run.tip));
  });
}

export function splitLayout(parent: HTMLElement, comparison: Comparison, configure: Configure): Layout {
  const [base, tip] = [new Pane(comparison, 'base'), new Pane(comparison, 'tip')];
  let runs: LevelRun[] = [];
  let isLevel = false;
  const level = (): void => {
    const { from, to } = merge.b.viewport;
    const [first, last] = [tip.doc.lineAt(from).number - NEAR_LINES, tip.doc.lineAt(to).number + NEAR_LINES];
    merge.chunks = chunksOf(comparison, runs.length > MOST_RUNS ? joinRuns(runs, first, last) : runs);
  };
  const followScreen = EditorView.updateListener.of(({ viewportChanged }) => {
    if (viewportChanged && runs.length > MOST_RUNS) level();
  });

  // The merge view overlooks heights that change while it has a frame pending, as it has after any dispatch.
  const levelAgain = EditorView.updateListener.of(({ heightChanged, viewportChanged }) => {
    if (!heightChanged && !viewportChanged) return;
    isLevel = false;
    queueMicrotask(() => merge.dom.isConnected && merge.reconfigure({}));
  });

  const merge: MergeView = new MergeView({
    parent,
    a: { doc: base.doc, extensions: [configure(base), levelAgain] },
    b: { doc: tip.doc, extensions: [configure(tip), followScreen, levelAgain] },
    gutter: false,
    // The package slides and joins whatever an override returns, and would then tint lines that git calls
    // unchanged. So it is given nothing to tint, and gets git's edits as finished chunks.
    diffConfig: { override: () => [] },
  });
  return {
    views: [merge.a, merge.b],
    scroller: merge.dom,
    levelAfter(rows) {
      runs = levelRuns(comparison, rows);
      level();
      // Makes it measure again.
      merge.reconfigure({});
    },
    measureNow() {
      [merge.a, merge.b].forEach(measure);
      // Resizing a gap off screen discards its line's measured height, so the sides must be levelled again.
      for (let round = 0; round < MOST_LEVELLINGS && (round === 0 || !isLevel); round += 1) {
        isLevel = true;
        // The package has no public way to level its sides before the next frame.
        merge['measure']();
        [merge.a, merge.b].forEach(measure);
      }
      return isLevel;
    },
    lastInFrame(run) {
      // Queues our measurement ahead of the package's. `measureNow` cancels those of the editors.
      merge.reconfigure({});
      return requestAnimationFrame(run);
    },
    destroy: () => merge.destroy(),
  };
}

import { Persisted } from '../../client/index.ts';
import type { Workspace } from '../workspace/index.ts';
import { placeInNewer, type ViewPosition } from './editor/view-position.ts';
import type { Comparison } from './model/comparison.ts';

const MOST_STORED = 30;

interface StoredPlace {
  path: string;
  /** Both sides' content ids. A place in other content would be a guess. */
  content: string;
  place: ViewPosition;
}

/** The place in the open file, on its way from one version of a change to the next. */
let held: { from: Workspace; path: string; comparison: Comparison; place: ViewPosition } | undefined;

/** Where the reader was in each file. The latest places outlive the window. */
export class Places {
  readonly #workspace: Workspace;
  readonly #stored: Persisted<readonly StoredPlace[]>;
  readonly #visited = new Map<string, ViewPosition>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#stored = new Persisted(`places:${workspace.filesKey}`, []);
  }

  hold(path: string, comparison: Comparison, place: ViewPosition): void {
    held = { from: this.#workspace, path, comparison, place };
  }

  get(path: string, comparison: Comparison): ViewPosition | undefined {
    if (held && held.from !== this.#workspace) {
      const older = held;
      held = undefined;
      if ([path, this.#workspace.changedFile(path)?.oldPath].includes(older.path))
        return placeInNewer(older.place, older.comparison, comparison);
    }
    const stored = this.#stored.value.find((one) => one.path === path);
    return this.#visited.get(path) ?? (stored?.content === this.#contentOf(path) ? stored.place : undefined);
  }

  set(path: string, place: ViewPosition): void {
    this.#visited.set(path, place);
    const others = this.#stored.value.filter((one) => one.path !== path);
    this.#stored.value = [...others, { path, content: this.#contentOf(path), place }].slice(-MOST_STORED);
  }

  #contentOf(path: string): string {
    const { base, tip } = this.#workspace.changedFile(path) ?? {};
    return `${base?.contentId ?? ''} ${tip?.contentId ?? ''}`;
  }
}

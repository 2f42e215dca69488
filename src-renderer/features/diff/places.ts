import { Persisted } from '../../client/index.ts';
import type { Workspace } from '../workspace/index.ts';
import type { ViewPosition } from './editor/view-position.ts';

const MOST_STORED = 30;

interface StoredPlace {
  path: string;
  /** Both sides' content ids. A place in other content would be a guess. */
  content: string;
  place: ViewPosition;
}

/** Where the reader was in each file. The latest places outlive the window. */
export class Places {
  readonly #workspace: Workspace;
  readonly #stored: Persisted<readonly StoredPlace[]>;
  readonly #visited = new Map<string, ViewPosition>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#stored = new Persisted(`places:${workspace.filesKey}`, []);
  }

  get(path: string): ViewPosition | undefined {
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

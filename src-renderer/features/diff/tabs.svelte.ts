import { Persisted } from '../../client/index.ts';
import type { Location, Workspace } from '../workspace/index.ts';
import type { Pages } from './pages.svelte.ts';

interface StoredTabs {
  version: 1;
  paths: string[];
  /** The one tab that the next file passed through takes over. */
  preview: string | null;
  active: string | null;
}

const NONE: StoredTabs = { version: 1, paths: [], preview: null, active: null };

/** The editor's tabs, remembered for each branch. They follow the workspace's location. */
export class Tabs {
  readonly #workspace: Workspace;
  readonly #pages: Pages;
  readonly #stored: Persisted<StoredTabs>;

  constructor(workspace: Workspace, pages: Pages) {
    this.#workspace = workspace;
    this.#pages = pages;
    this.#stored = new Persisted(`tabs:${workspace.filesKey}`, NONE);
  }

  get paths(): readonly string[] {
    return this.#stored.value.paths;
  }

  /** Undefined while a page is showing. */
  get active(): string | undefined {
    return this.#pages.current ? undefined : this.#workspace.location?.path;
  }

  get preview(): string | null {
    return this.#stored.value.preview;
  }

  /** Reopens the last tabs, less any file that has since left the change. */
  restore(): void {
    const workspace = this.#workspace;
    const paths = this.paths.filter((path) => !workspace.change || workspace.changedFile(path));
    const path = paths.find((each) => each === this.#stored.value.active) ?? paths[0];
    this.#set({ paths });
    if (path !== undefined && !workspace.location) this.select(path);
  }

  follow({ path, preview }: Location): void {
    const { paths, preview: passing, active } = this.#stored.value;
    if (paths.includes(path)) {
      this.#set({ active: path, preview: path === passing && !preview ? null : passing });
    } else if (preview && passing !== null && paths.includes(passing)) {
      this.#set({ active: path, preview: path, paths: paths.with(paths.indexOf(passing), path) });
    } else {
      const place = paths.indexOf(active ?? '') + 1 || paths.length;
      this.#set({ active: path, preview: preview ? path : passing, paths: paths.toSpliced(place, 0, path) });
    }
  }

  select(path: string): void {
    this.#pages.show(null, { path, preview: true });
  }

  step(direction: 1 | -1): void {
    const index = this.paths.indexOf(this.active ?? '');
    const path = this.paths.at((index + direction) % this.paths.length);
    if (path !== undefined) this.select(path);
  }

  keep(path: string): void {
    if (path === this.preview) this.#set({ preview: null });
  }

  close(closing: readonly string[]): void {
    const active = this.active ?? '';
    const isKept = (path: string): boolean => !closing.includes(path);
    const next = this.paths.slice(this.paths.indexOf(active)).find(isKept) ?? this.paths.findLast(isKept);
    this.#set({
      paths: this.paths.filter(isKept),
      preview: isKept(this.preview ?? '') ? this.preview : null,
    });
    if (active === '') return;
    if (next === undefined) this.#pages.show(null);
    else if (next !== active) this.select(next);
  }

  #set(changes: Partial<StoredTabs>): void {
    this.#stored.value = { ...this.#stored.value, ...changes };
  }
}

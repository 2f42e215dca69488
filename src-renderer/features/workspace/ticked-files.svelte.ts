import { SvelteSet } from 'svelte/reactivity';
import { count } from '#contract/wording.ts';
import { Persisted } from '../../client/index.ts';
import { undoHistory, type Undoable } from '../../commands/index.ts';

/** The files that go into the model's context. They are remembered for each branch. */
export class TickedFiles {
  readonly #stored: Persisted<readonly string[] | null>;
  readonly #paths: SvelteSet<string>;

  constructor(workspaceKey: string) {
    this.#stored = new Persisted<readonly string[] | null>(`ticked:${workspaceKey}`, null);
    this.#paths = new SvelteSet(this.#stored.value);
  }

  /** In the order in which they were ticked. */
  get paths(): readonly string[] {
    return this.#stored.value ?? [];
  }

  has(path: string): boolean {
    return this.#paths.has(path);
  }

  set(paths: Iterable<string>, ticked: boolean): void {
    for (const path of paths) {
      if (ticked) this.#paths.add(path);
      else this.#paths.delete(path);
    }
    this.#stored.value = this.#paths.size > 0 ? [...this.#paths] : null;
  }

  /** As `set`, for the reviewer's own choice, which can be undone. */
  choose(paths: readonly string[], ticked: boolean): void {
    const what = paths.length === 1 ? paths[0] : count(paths.length, 'file');
    this.undoably(`${ticked ? 'Ticked' : 'Unticked'} ${what}`, () => this.set(paths, ticked));
  }

  toggle(path: string): void {
    this.choose([path], !this.has(path));
  }

  clear(): void {
    this.set(this.paths, false);
  }

  /** Runs `change`, and puts it in the undo history under `name`. */
  undoably(name: string, change: () => void): Undoable {
    const before = this.paths;
    change();
    const undo = (): void => {
      this.clear();
      this.set(before, true);
    };
    return undoHistory.record({ name, undo, redo: change });
  }
}

import { untrack } from 'svelte';
import { on } from 'svelte/events';
import { SvelteMap } from 'svelte/reactivity';
import type { ClassifiedFile } from '#contract/file-kinds.ts';
import { remember } from '#contract/remember.ts';
import { Resource } from '../../../client/index.ts';
import type { Location, Workspace } from '../../workspace/index.ts';
import type { OpenFile } from '../open-file.ts';
import { loadKinds } from './kinds.ts';
import { cellAt } from './notebook.ts';

/** What a file can be shown as, besides its text. */
export type OtherView = 'folded' | 'packages' | 'cells' | 'rendered';

const MARKDOWN = /\.(md|markdown)$/i;
const FOLDED_KINDS = new Set(['moved', 'comments', 'formatting', 'generated']);

/** By path: whether the reader asked for the text. It lasts as long as the change is open. */
const choices = new WeakMap<Workspace, SvelteMap<string, boolean>>();
const followed = new WeakSet<Location>();

/** Decides whether a file shows as its text. Make it while a component is being set up. */
export class ViewChoice {
  readonly #shown: () => OpenFile;
  readonly #choices: SvelteMap<string, boolean>;
  readonly #kinds: Resource<ReadonlyMap<string, ClassifiedFile>>;

  constructor(workspace: Workspace, shown: () => OpenFile) {
    this.#shown = shown;
    this.#choices = remember(choices, workspace, () => new SvelteMap());
    this.#kinds = new Resource(() => loadKinds(workspace));

    // Whatever sends the reader to a line must find it on screen.
    $effect.pre(() => {
      const [{ location }, { path, notebook }] = [workspace, shown()];
      if (location?.path !== path || location.line === undefined || followed.has(location)) return;
      followed.add(location);
      const isInCell =
        notebook?.kind === 'cells' && cellAt(notebook.cells, location.side ?? 'tip', location.line);
      if (!isInCell) untrack(() => this.choose(true));
    });
  }

  get file(): OpenFile {
    return this.#shown();
  }

  /** Undefined until the changed files have been parsed. */
  get classified(): ClassifiedFile | undefined {
    return this.#kinds.value?.get(this.file.path);
  }

  get other(): OtherView | null {
    const { path, packages, notebook, comparison } = this.file;
    if (packages) return packages.kind === 'packages' ? 'packages' : null;
    if (notebook) return notebook.kind === 'cells' ? 'cells' : null;
    if (comparison?.edits.length && FOLDED_KINDS.has(this.classified?.kind ?? '')) return 'folded';
    return comparison?.rows.length && MARKDOWN.test(path) ? 'rendered' : null;
  }

  get showsText(): boolean {
    const { other, file } = this;
    // Characters that can disguise code are marked only in the text.
    const isTextFirst = other === 'rendered' || file.invisibles?.isAlarming === true;
    return other === null || (this.#choices.get(file.path) ?? isTextFirst);
  }

  choose(text: boolean): void {
    this.#choices.set(this.file.path, text);
  }

  /** For the element that holds the text: what the reader has begun on is not folded away when its kind arrives. */
  keepsTextOnceUsed = (element: HTMLElement): (() => void) => {
    const keep = (): void => void (this.classified || this.choose(true));
    const listeners = ['pointerdown', 'wheel'].map((type) => on(element, type, keep, { passive: true }));
    return () => listeners.forEach((stopListening) => stopListening());
  };
}

import { SvelteMap } from 'svelte/reactivity';
import type { ChapterFile } from '#contract/overview.ts';
import type { Location, Workspace } from '../../workspace/index.ts';
import type { EditorAdditions } from '../additions.ts';
import type { DiffEditor } from '../editor/diff-editor.ts';
import type { ViewPosition } from '../editor/view-position.ts';
import type { OpenFile } from '../open-file.ts';
import type { Reader } from '../reader.svelte.ts';

export const HEADER_PX = 32;
const LINE_PX = 20;

/** What the editor pane lends to a page that shows files. */
export interface EditorTools extends EditorAdditions {
  reader: Reader;
  openFile(path: string): Promise<OpenFile>;
}

/** What the files of one scroll share. The workspace's location says which of them keys act on. */
export class Scroll {
  /** Of the files near the screen. */
  readonly editors = new SvelteMap<string, DiffEditor>();
  /** Where the reader opened or closed a file, against what its state would have it be. */
  readonly isOpenByHand = new SvelteMap<string, boolean>();
  /* eslint-disable svelte/prefer-svelte-reactivity -- read only as a file comes near the screen or leaves it */
  readonly unfolded = new Map<string, ViewPosition['unfolded']>();
  readonly #bodyHeights = new Map<string, number>();
  /* eslint-enable svelte/prefer-svelte-reactivity */
  readonly #workspace: Workspace;
  #followed: Location | null = null;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Makes a file the one that keys act on, and scrolls nothing. */
  follow(path: string): void {
    const workspace = this.#workspace;
    if (workspace.location?.path === path) return;
    workspace.open({ path, preview: true });
    this.#followed = workspace.location;
    workspace.cursor = workspace.selection = null;
  }

  /** True for a location that only followed the reader, who is there already. */
  wasFollowed(location: Location): boolean {
    return location === this.#followed;
  }

  /** As last measured, or else a guess that allows for the lines around each change. */
  bodyHeightOf({ path, additions, deletions }: ChapterFile): number {
    return (
      this.#bodyHeights.get(path) ?? Math.round(((additions ?? 0) + (deletions ?? 0)) * 1.3 + 8) * LINE_PX
    );
  }

  keepBodyHeight(path: string, heightPx: number): void {
    this.#bodyHeights.set(path, heightPx);
  }
}

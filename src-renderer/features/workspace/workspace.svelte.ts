import { createContext } from 'svelte';
import type { ChangedFile, OpenChange, Side, SnapshotRef } from '#contract/change.ts';
import type { BranchKey, BranchPair } from '#contract/compare.ts';
import type { ChangePart } from '#contract/viewed.ts';
import type { RepoInfo } from '#contract/repo.ts';
import { Layout } from './layout.svelte.ts';
import { TickedFiles } from './ticked-files.svelte.ts';

export interface Location {
  /** The tip's path, for a renamed file too. */
  path: string;
  /** By default the tip, or the base of a deleted file. */
  side?: Side;
  /** In a comparison, the branch whose lines are meant. */
  branch?: BranchKey;
  /** Counted from 1. */
  line?: number;
  endLine?: number;
  column?: number;
  /** Just past the text to mark, which starts at `column`. */
  endColumn?: number;
  /** Only passing through, as with the arrow keys: the next such file may take over its tab. */
  preview?: boolean;
  /** Moves the keyboard focus to the editor. */
  focus?: boolean;
}

/** Where the editor's cursor is. Lines and columns are counted from 1. */
export interface Cursor {
  path: string;
  side: Side;
  line: number;
  column: number;
}

/** Text selected in the editor, on one side. `endLine` is included. */
export interface CodeSelection {
  path: string;
  side: Side;
  line: number;
  endLine: number;
  text: string;
}

/**
 * What the panes of a window share. `repo` and `change` never alter: opening or closing a change makes a new
 * workspace, and mounts everything inside it afresh.
 */
export class Workspace {
  readonly repo: RepoInfo;
  /** What is on screen, which may be a part. Null while the checked-out commit is being browsed. */
  readonly change: OpenChange | null;
  /** The change that was opened. Anything about the whole branch, such as a posted review, uses this one. */
  readonly whole: OpenChange | null;
  /** Null unless only some commits are shown, or only the changes since the last review. */
  readonly part: ChangePart | null;
  /** Set where two branches are compared. No change is open then. */
  readonly pair: BranchPair | undefined;
  /** Names this repository and branch across restarts, for the keys of persisted state. */
  readonly key: string;
  /** For state that lists files, which a visit to a part must not disturb. */
  readonly filesKey: string;
  readonly ticked: TickedFiles;
  /** Aborted when the window leaves this workspace, but not when a comparison only covers its view. */
  readonly left = new AbortController();
  readonly layout: Layout;
  /** A new object on every `open`, so that asking for the same line again reveals it again. */
  location = $state.raw<Location | null>(null);
  /** The editor sets both. They stay while the focus is elsewhere, until another file opens. */
  cursor = $state.raw<Cursor | null>(null);
  selection = $state.raw<CodeSelection | null>(null);
  /** The editor sets it: the cursor while that is in view, and otherwise the code on screen. */
  currentPoint: () => Omit<Cursor, 'path'> | null = () => null;
  /**
   * The editor sets it: notes the line being read, so that a newer version of the file opens with it in place.
   * Gives the file to open again. A scroll of several files comes back by itself.
   */
  holdPlace: () => string | undefined = () => undefined;
  readonly #runChecks: (() => boolean)[] = [];
  readonly #changedFiles: ReadonlyMap<string, ChangedFile>;

  constructor(repo: RepoInfo, whole: OpenChange | null, part: ChangePart | null = null, pair?: BranchPair) {
    const change = part?.change ?? whole;
    this.repo = repo;
    this.change = change;
    this.whole = whole;
    this.part = part;
    this.pair = pair;
    const subject = pair ? [pair.a.name, pair.b.name] : [change?.range.branch, change?.range.uncommitted];
    this.key = JSON.stringify([repo.root, ...subject]);
    this.filesKey = part ? `${this.key} part` : this.key;
    this.layout = new Layout(this.key);
    this.ticked = new TickedFiles(this.filesKey);
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it never changes
    this.#changedFiles = new Map(change?.files.map((file) => [file.path, file]));
  }

  /** Leaving the workspace would stop it. */
  get isRunningReview(): boolean {
    return this.#runChecks.some((isRunning) => isRunning());
  }

  /** Each view adds its own check, since a run outlives the view that started it while a comparison is shown. */
  watchRuns(isRunning: () => boolean): void {
    this.#runChecks.push(isRunning);
  }

  /** Undefined for a file that the change does not touch. */
  changedFile(path: string): ChangedFile | undefined {
    return this.#changedFiles.get(path);
  }

  /** With no change open, both sides are the checked-out commit, or a comparison's common base. */
  snapshot(side: Side = 'tip'): SnapshotRef {
    return this.change ? { changeId: this.change.id, side } : { repo: this.repo.root, rev: this.pair?.base };
  }

  /** A renamed file's old path opens that file. */
  open(location: Location): void {
    const { path } = location;
    const file = this.changedFile(path) ?? this.change?.files.find(({ oldPath }) => oldPath === path);
    this.location = { ...location, path: file?.path ?? path };
  }

  /** Moves the keyboard focus to the open file, if there is one. */
  focusCode(): void {
    if (this.location) this.open({ path: this.location.path, preview: this.location.preview, focus: true });
  }

  /** Leaves the editor showing no file. */
  clearLocation(): void {
    this.location = null;
  }
}

export const [getWorkspace, setWorkspace] = createContext<Workspace>();

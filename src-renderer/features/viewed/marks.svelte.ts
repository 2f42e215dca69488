import { createContext } from 'svelte';
import { on } from 'svelte/events';
import type { FileViewed, LastReview, MarkTarget, ViewedState } from '#contract/viewed.ts';
import { count } from '#contract/wording.ts';
import { client, Resource } from '../../client/index.ts';
import { undoHistory, type Undoable } from '../../commands/index.ts';
import { toastProblem } from '../../ui/index.ts';
import { getWorkspace } from '../workspace/index.ts';

/** `changed`: it was viewed in full, and the author has changed it since. */
export type MarkState = 'viewed' | 'partly' | 'changed' | 'unviewed';

type ByPath = ReadonlyMap<string, FileViewed>;

function withFiles(known: ByPath, files: readonly FileViewed[]): ByPath {
  return new Map([...known, ...files.map((file) => [file.path, file] as const)]);
}

/** What the engine is going to answer. */
function predict(file: FileViewed, { hunks: chosen }: MarkTarget, viewed: boolean): FileViewed {
  const hunks = file.hunks.map((hunk, at) => (!chosen || chosen.includes(at) ? { ...hunk, viewed } : hunk));
  const isDone = viewed && hunks.every((hunk) => hunk.viewed);
  return { ...file, hunks, viewed: isDone, changedSince: file.changedSince && viewed && !isDone };
}

/** The part of `target` that the mark alters, which is all that undoing it may touch. */
function findFlipped(file: FileViewed, { path, hunks: chosen }: MarkTarget, viewed: boolean): MarkTarget[] {
  const hunks = file.hunks.flatMap((hunk, at) =>
    hunk.viewed !== viewed && (!chosen || chosen.includes(at)) ? at : [],
  );
  if (hunks.length > 0 && hunks.length < file.hunks.length) return [{ path, hunks }];
  return hunks.length > 0 || (!chosen && file.viewed !== viewed) ? [{ path }] : [];
}

function describeTargets([first, ...others]: readonly MarkTarget[]): string {
  if (!first || others.length > 0) return count(others.length + (first ? 1 : 0), 'file');
  if (!first.hunks) return first.path;
  return `${first.hunks.length === 1 ? 'a hunk' : count(first.hunks.length, 'hunk')} of ${first.path}`;
}

/** What is viewed in the change on screen. A mark shows at once, and is taken back if it cannot be stored. */
export class ViewedMarks {
  readonly #changeId = getWorkspace().change?.id;
  readonly stored = new Resource<ViewedState>((signal) =>
    this.#changeId ? client.progress.get({ changeId: this.#changeId }, { signal }) : null,
  );
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is replaced whole, and never changed
  #byPath = $derived(withFiles(new Map(), this.stored.value?.files ?? []));
  #saved: Promise<unknown> = Promise.resolve();
  #unsaved = 0;
  #answers: FileViewed[] = [];

  /** Empty until the marks have been read. */
  readonly files = $derived([...this.#byPath.values()]);
  readonly unviewed = $derived(this.files.filter(({ viewed }) => !viewed));
  readonly tally = $derived(
    `${(this.files.length - this.unviewed.length).toLocaleString('en-US')} of ${this.files.length.toLocaleString('en-US')} viewed`,
  );

  /** Made while a component is being set up. */
  constructor() {
    // Another window may have marked something.
    $effect(() => on(window, 'focus', () => this.#unsaved === 0 && this.stored.reload()));
  }

  get lastReview(): LastReview | null {
    return this.stored.value?.lastReview ?? null;
  }

  /** Undefined for a file that the change does not touch. */
  of(path: string | undefined): FileViewed | undefined {
    return path === undefined ? undefined : this.#byPath.get(path);
  }

  /** Of one file, or of a folder's. Undefined where the change touches none of them. */
  stateOf(paths: readonly string[]): MarkState | undefined {
    return this.stateOfTargets(paths.map((path) => ({ path })));
  }

  /** A file as if it had only the target's hunks left to view. */
  ofTarget({ path, hunks: chosen }: MarkTarget): FileViewed | undefined {
    const file = this.of(path);
    if (!file || !chosen) return file;
    const hunks = file.hunks.map((hunk, at) => (chosen.includes(at) ? hunk : { ...hunk, viewed: true }));
    const viewed = hunks.every((hunk) => hunk.viewed);
    return { ...file, hunks, viewed, changedSince: file.changedSince && !viewed };
  }

  stateOfTargets(targets: readonly MarkTarget[]): MarkState | undefined {
    const files = targets.flatMap((target) => this.ofTarget(target) ?? []);
    if (files.length === 0) return undefined;
    if (files.every(({ viewed }) => viewed)) return 'viewed';
    if (files.some(({ changedSince }) => changedSince)) return 'changed';
    const isBegun =
      files.some(({ viewed }) => viewed) ||
      targets.some(({ path, hunks }) =>
        this.of(path)?.hunks.some(({ viewed }, at) => viewed && (hunks?.includes(at) ?? true)),
      );
    return isBegun ? 'partly' : 'unviewed';
  }

  toggleHunk(path: string, index: number): void {
    this.set([{ path, hunks: [index] }], !this.of(path)?.hunks[index]?.viewed);
  }

  /** Marks them all, unless all are viewed. */
  toggleFiles(paths: readonly string[], viewed = this.stateOf(paths) !== 'viewed'): Undoable {
    return this.set(
      paths.flatMap((path) => (this.of(path) ? { path } : [])),
      viewed,
    );
  }

  toggle(targets: MarkTarget[]): Undoable {
    return this.set(targets, this.stateOfTargets(targets) !== 'viewed');
  }

  set(targets: MarkTarget[], viewed: boolean): Undoable {
    const flipped = targets.flatMap((target) => {
      const file = this.of(target.path);
      return file ? findFlipped(file, target, viewed) : [];
    });
    this.#apply(targets, viewed);
    return undoHistory.record({
      name: `Marked ${describeTargets(targets)} as ${viewed ? 'viewed' : 'unviewed'}`,
      undo: () => this.#apply(flipped, !viewed),
      redo: () => this.#apply(targets, viewed),
    });
  }

  #apply(targets: MarkTarget[], viewed: boolean): void {
    const changeId = this.#changeId;
    if (!changeId || targets.length === 0) return;
    const predicted = targets.flatMap((target) => {
      const file = this.of(target.path);
      return file ? predict(file, target, viewed) : [];
    });
    this.#byPath = withFiles(this.#byPath, predicted);
    // Sent at once, so that leaving the review cannot overtake it. The engine takes marks in turn.
    this.#saved = Promise.all([this.#saved, this.#save({ changeId, targets, viewed })]);
  }

  async #save(request: Parameters<typeof client.progress.mark>[0]): Promise<void> {
    this.#unsaved += 1;
    try {
      const files = await client.progress.mark(request);
      this.#answers = this.#answers.concat(files);
    } catch (error) {
      toastProblem(error);
      this.stored.reload();
    }
    // An answer does not include marks that are still being saved, so wait for the last.
    if (--this.#unsaved === 0) this.#byPath = withFiles(this.#byPath, this.#answers.splice(0));
  }

  /** Resolves once every mark made so far has been stored, or refused. */
  settled(): Promise<unknown> {
    return this.#saved;
  }
}

export const [getViewedMarks, setViewedMarks] = createContext<ViewedMarks>();

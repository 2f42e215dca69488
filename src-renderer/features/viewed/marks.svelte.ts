import { createContext } from 'svelte';
import { on } from 'svelte/events';
import type { FileViewed, LastReview, MarkTarget, ViewedState } from '#contract/viewed.ts';
import { client, Resource } from '../../client/index.ts';
import { toastProblem } from '../../ui/index.ts';
import { getWorkspace } from '../workspace/index.ts';

/** `changed`: it was viewed in full, and the author has changed it since. */
export type ViewedState = 'viewed' | 'partly' | 'changed' | 'unviewed';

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
  stateOf(paths: readonly string[]): ViewedState | undefined {
    const files = paths.flatMap((path) => this.of(path) ?? []);
    if (files.length === 0) return undefined;
    if (files.every(({ viewed }) => viewed)) return 'viewed';
    if (files.some(({ changedSince }) => changedSince)) return 'changed';
    const isBegun = files.some(({ viewed, hunks }) => viewed || hunks.some((hunk) => hunk.viewed));
    return isBegun ? 'partly' : 'unviewed';
  }

  toggleHunk(path: string, index: number): void {
    this.set([{ path, hunks: [index] }], !this.of(path)?.hunks[index]?.viewed);
  }

  /** Marks them all, unless all are viewed. Returns what puts back the marks that were there. */
  toggleFiles(paths: readonly string[], viewed = this.stateOf(paths) !== 'viewed'): () => void {
    const before = paths.flatMap((path) => this.of(path) ?? []);
    this.set(
      before.map(({ path }) => ({ path })),
      viewed,
    );
    const flipped = before.flatMap(({ path, viewed: wasViewed, hunks }): MarkTarget[] => {
      const indexes = hunks.flatMap((hunk, index) => (hunk.viewed === viewed ? [] : index));
      if (indexes.length > 0 && indexes.length < hunks.length) return [{ path, hunks: indexes }];
      return indexes.length > 0 || wasViewed !== viewed ? [{ path }] : [];
    });
    return () => this.set(flipped, !viewed);
  }

  set(targets: MarkTarget[], viewed: boolean): void {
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

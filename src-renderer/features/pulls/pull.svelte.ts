import { createContext, untrack } from 'svelte';
import type { Problem } from '#contract/errors.ts';
import { pullNumberOf, type FetchedPull, type PullThread } from '#contract/pulls.ts';
import { client, Persisted, Resource, settings } from '../../client/index.ts';
import { useCommands } from '../../commands/index.ts';
import { announce } from '../../ui/index.ts';
import { getSession, getWorkspace } from '../workspace/index.ts';
import { PLAIN_WORDS } from './forge-words.svelte.ts';
import { toastRateLimits } from './rate-limits.svelte.ts';

/** On one line, a thread that was posted from a card comes first, so that it sits under that card. */
function byPlace(a: PullThread, b: PullThread): number {
  return (
    a.path.localeCompare(b.path) ||
    (a.line ?? 0) - (b.line ?? 0) ||
    Number(a.key === null) - Number(b.key === null) ||
    a.id - b.id
  );
}

/** The pull request that the open change is, or that comes from its branch, and its threads. */
export class Pull {
  readonly #workspace = getWorkspace();
  readonly #session = getSession();
  readonly #branch = this.#workspace.whole?.range.branch;
  readonly #mayBeOne = pullNumberOf(this.#branch ?? '') !== null;
  /** Unsent replies, by thread. */
  readonly #drafts = new Persisted<Record<number, string> | null>(`replies:${this.#workspace.key}`, null);
  /** By thread, its last comment when the unsent reply was first tried. That try may have reached the forge. */
  readonly #triedAfter = new Persisted<Record<number, number | undefined> | null>(
    `repliesTried:${this.#workspace.key}`,
    null,
  );

  currentThreadId = $state<number>();
  isPreviewing = $state(false);

  readonly fetched = new Resource<FetchedPull | null>((signal) => {
    const { whole } = this.#workspace;
    return whole && this.#mayBeOne ? client.pulls.ofChange({ changeId: whole.id }, { signal }) : null;
  });
  /** Nobody asked for this, so a failure is shown only once a pull request has been found. */
  readonly #linked = new Resource((signal) => {
    const branch = this.#branch;
    return branch !== undefined && !this.#mayBeOne
      ? client.pulls.ofBranch({ repo: this.#workspace.repo.root, branch }, { signal })
      : null;
  });
  readonly request = $derived(this.fetched.value?.pull ?? this.#linked.value ?? undefined);
  readonly words = $derived(this.request?.forge ?? PLAIN_WORDS);
  readonly #url = $derived(this.request?.url);
  readonly threads = new Resource((signal) =>
    this.#url ? client.pulls.threads(this.address, { signal }).then((all) => all.sort(byPlace)) : null,
  );
  /** Its CI state and reviewers, read again whenever the pull request is. */
  readonly status = new Resource((signal) =>
    this.request ? client.pulls.status(this.address, { signal }) : null,
  );
  readonly unresolved = $derived(this.threads.value?.filter(({ isResolved }) => !isResolved) ?? []);

  readonly hasMoved = $derived(
    this.request !== undefined && this.request.head !== this.#workspace.whole?.range.head,
  );
  readonly threadsInDiff = $derived(this.threads.value?.filter((thread) => this.isInDiff(thread)) ?? []);

  /** Made while a component is being set up. */
  constructor() {
    if (this.#branch === undefined) return;
    if (this.#mayBeOne) toastRateLimits();
    $effect(() => {
      // A token that was just entered may be what was missing.
      void settings.current;
      untrack(() => (this.problem ?? (!this.#mayBeOne && this.#linked.value === null)) && this.refresh());
    });
    const isOne = (): boolean => this.isOne;
    const hasStops = (): boolean => this.#stops.length > 0;
    useCommands({
      'pull.post': { run: () => (this.isPreviewing = true), enabled: () => this.request !== undefined },
      'pull.show': { run: () => this.#workspace.layout.showPanel('pull'), enabled: isOne },
      'pull.refresh': { run: () => this.refresh(), enabled: isOne },
      ...(this.#mayBeOne && { 'branch.check': { run: () => this.#check(), enabled: isOne } }),
      'thread.next': { run: () => this.#step(1), enabled: hasStops },
      'thread.previous': { run: () => this.#step(-1), enabled: hasStops },
    });
  }

  /** For a change that was opened as a pull request, also while the forge has yet to answer, or cannot. */
  get isOne(): boolean {
    return this.#mayBeOne ? this.fetched.value !== null : this.isLinked;
  }

  /** The open change is a branch, which has a pull request. */
  get isLinked(): boolean {
    return !this.#mayBeOne && this.request !== undefined;
  }

  get problem(): Problem | undefined {
    return this.fetched.problem ?? this.#linked.problem ?? this.threads.problem;
  }

  get loadLabel(): string {
    return this.isLinked ? `Open the ${this.words.pull}` : 'Load the new commits';
  }

  get address(): { repo: string; pull: string } {
    return { repo: this.#workspace.repo.root, pull: this.#url ?? '' };
  }

  get #stops(): PullThread[] {
    return this.threadsInDiff.filter(({ isResolved }) => !isResolved);
  }

  /** The forge numbers lines at the pull request's present head and base, so they fit no other diff. */
  isInDiff({ isOutdated, side }: PullThread): boolean {
    const { change, part } = this.#workspace;
    if (isOutdated || change?.range.head !== this.request?.head || change?.range.uncommitted) return false;
    return side === 'tip' || (part === null && !this.isLinked);
  }

  /** Without the threads that were posted for these comments. */
  unresolvedBesides(comments: readonly { id: string }[]): PullThread[] {
    return this.unresolved.filter(({ key }) => !comments.some(({ id }) => id === key));
  }

  refresh(): void {
    this.fetched.reload();
    this.#linked.reload();
    this.threads.reload();
  }

  loadNewCommits(): void {
    this.isPreviewing = false;
    this.#session.dialog = { kind: 'picker', startPull: this.#url };
  }

  open({ id, path, side, line, endLine }: PullThread): void {
    this.currentThreadId = id;
    this.#workspace.open({
      path,
      side,
      line: line ?? undefined,
      endLine: endLine ?? undefined,
      preview: true,
    });
  }

  draftFor({ id }: PullThread): string | undefined {
    return this.#drafts.value?.[id];
  }

  /** Undefined discards it. */
  setDraft({ id }: PullThread, text: string | undefined): void {
    const { [id]: _old, ...others } = this.#drafts.value ?? {};
    const drafts = text === undefined ? others : { ...others, [id]: text };
    this.#drafts.value = Object.keys(drafts).length > 0 ? drafts : null;
    if (text === undefined && this.#triedAfter.value)
      this.#triedAfter.value = this.#drafts.value && { ...this.#triedAfter.value, [id]: undefined };
  }

  async reply(thread: PullThread, body: string): Promise<void> {
    const after = this.#triedAfter.value?.[thread.id] ?? thread.comments.at(-1)?.id;
    this.#triedAfter.value = { ...this.#triedAfter.value, [thread.id]: after };
    const comment = await client.pulls.reply({ ...this.address, threadId: thread.id, body, after });
    this.setDraft(thread, undefined);
    this.#change(thread, ({ comments }) => ({
      comments: [...comments.filter(({ id }) => id !== comment.id), comment],
    }));
    announce('Reply posted');
  }

  async setResolved(thread: PullThread, isResolved: boolean): Promise<void> {
    await client.pulls.resolve({ ...this.address, threadId: thread.id, isResolved });
    this.#change(thread, () => ({ isResolved }));
    announce(isResolved ? 'Thread resolved' : 'Thread reopened');
  }

  /** A plain fetch brings no pull request's head, so the forge is asked. The panel gives its answer. */
  #check(): void {
    this.refresh();
    this.#workspace.layout.showPanel('pull');
  }

  #change({ id }: PullThread, changed: (thread: PullThread) => Partial<PullThread>): void {
    this.threads.value = this.threads.value?.map((one) =>
      one.id === id ? { ...one, ...changed(one) } : one,
    );
  }

  #step(direction: 1 | -1): void {
    const all = direction === 1 ? this.threadsInDiff : this.threadsInDiff.toReversed();
    // The current one may have just been resolved, and still says where to go on from.
    const after = all.findIndex(({ id }) => id === this.currentThreadId) + 1;
    const thread = [...all.slice(after), ...all].find(({ isResolved }) => !isResolved);
    if (!thread) return;
    this.open(thread);
    const stops = this.#stops;
    announce(`Thread ${stops.indexOf(thread) + 1} of ${stops.length}, by ${thread.comments[0]?.author}`);
  }
}

export const [getPull, setPull] = createContext<Pull>();

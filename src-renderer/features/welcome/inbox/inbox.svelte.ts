import { onDestroy } from 'svelte';
import { on } from 'svelte/events';
import { groupInbox, type InboxItem, type InboxRepo } from '#contract/inbox.ts';
import { client, Resource } from '../../../client/index.ts';
import { toast, toastProblem } from '../../../ui/index.ts';
import { findLeftovers } from '../../workspace/index.ts';

/** Coming back to the window refreshes, but not each time: that asks every forge. */
const FRESH_FOR_MS = 20_000;

/** The recent repositories and what awaits the reviewer in each: first as stored, then as each is read again. */
export class Inbox {
  readonly stored = new Resource((signal) => client.inbox.stored(undefined, { signal }));
  repos: readonly InboxRepo[] = $derived(this.stored.value ?? []);
  readonly groups = $derived(groupInbox(this.repos));
  readonly leftovers = new Resource(findLeftovers);
  refreshing = $state(true);
  #refreshFailed = $state(false);
  /** Everything was read, and none of it needs the reviewer. */
  readonly isClear = $derived(
    !this.refreshing &&
      !this.#refreshFailed &&
      this.groups.length === 0 &&
      this.leftovers.value?.length === 0 &&
      this.repos.every(({ problems }) => problems.length === 0),
  );
  #refreshedAtMs = 0;
  #stop: AbortController | undefined;

  /** Made while a component is being set up. */
  constructor() {
    $effect(() => {
      if (!this.stored.value) return;
      // What is stored is painted first.
      const timer = setTimeout(this.refresh, 50);
      return () => clearTimeout(timer);
    });
    $effect(() =>
      on(window, 'focus', () => Date.now() - this.#refreshedAtMs > FRESH_FOR_MS && void this.refresh()),
    );
    onDestroy(() => this.#stop?.abort());
  }

  refresh = async (): Promise<void> => {
    this.#stop?.abort();
    const { signal } = (this.#stop = new AbortController());
    this.#refreshedAtMs = Date.now();
    this.refreshing = true;
    this.#refreshFailed = false;
    if (!this.leftovers.loading) this.leftovers.reload();
    try {
      for await (const read of await client.inbox.refresh({}, { signal }))
        this.repos = this.repos.map((repo) => (repo.root === read.root ? read : repo));
    } catch (error) {
      if (signal.aborted) return;
      this.#refreshFailed = true;
      toastProblem(error);
    }
    if (!signal.aborted) this.refreshing = false;
  };

  async hide(item: InboxItem): Promise<void> {
    const owner = this.repos.find(({ items }) => items.includes(item));
    if (!owner) return;
    const setHidden = (isHidden: boolean): Promise<unknown> =>
      client.inbox
        .hide({ repo: owner.root, branch: item.branch, isHidden })
        .then(this.stored.reload, toastProblem);
    await setHidden(true);
    toast(`${item.branch} is hidden until it changes.`, {
      action: { label: 'Undo', run: () => void setHidden(false) },
    });
  }

  async forget(repo: string): Promise<void> {
    await client.repo.forget({ repo }).then(this.stored.reload, toastProblem);
  }
}

import { untrack } from 'svelte';
import { on } from 'svelte/events';
import { problemOf, type Problem } from '#contract/errors.ts';
import { client, connection, retryFailedLoads } from '../../client/index.ts';

/** How often to look where the system cannot report changes. */
const POLL_MS = 5000;
/** The connection banner reports these, and reconnecting starts the watch again. */
const NOT_ABOUT_THE_DISK = ['ENGINE_GONE', 'CANCELLED'];

/** Tells when something may have changed in the open repository. What did is for each feature to ask. */
export class DiskWatch {
  /** Goes up on any change: to a file, to HEAD or to a branch. */
  changes = $state(0);
  /** Goes up when files in the working tree may have changed. */
  fileChanges = $state(0);
  /** The commit that HEAD is at. Undefined until it is known. */
  head = $state<string | null>();
  /** Why the repository is not being watched. */
  problem = $state.raw<Problem>();
  #retries = $state(0);

  /** Call it while the window is being set up. */
  follow(rootOf: () => string | undefined): void {
    const root = $derived(rootOf());
    $effect(() => {
      void [this.#retries, connection.recoveries];
      this.problem = this.head = undefined;
      if (root === undefined) return;
      const stop = new AbortController();
      untrack(() => void this.#listen(root, stop.signal));
      return () => stop.abort();
    });

    // No event comes from a network drive, or when a folder above the repository is moved.
    $effect(() => on(window, 'focus', () => (this.changes += 1)));
    $effect(() => {
      if (!this.problem) return;
      const timer = setInterval(() => document.hidden || (this.changes += 1), POLL_MS);
      return () => clearInterval(timer);
    });
  }

  /** Also loads again what failed while the repository was out of reach. */
  retry = (): void => {
    this.#retries += 1;
    retryFailedLoads();
  };

  async #listen(repo: string, signal: AbortSignal): Promise<void> {
    try {
      for await (const { changed, head } of await client.repo.watch({ repo }, { signal })) {
        if (signal.aborted) return;
        this.head = head;
        this.changes += 1;
        if (changed === 'files') this.fileChanges += 1;
      }
    } catch (error) {
      const problem = problemOf(error);
      if (!signal.aborted && !NOT_ABOUT_THE_DISK.includes(problem.code)) this.problem = problem;
    }
  }
}

import { untrack } from 'svelte';
import { problemOf, type Problem } from '#contract/errors.ts';
import { connection } from './connection.svelte.ts';

const SLOW_AFTER_MS = 150;

let retriesOfFailed = $state(0);

/** For when a cause that many loads may share has gone. */
export function retryFailedLoads(): void {
  retriesOfFailed += 1;
}

/**
 * A value that the engine supplies. Make it while a component is being set up: it loads again whenever state
 * that `load` reads before its first `await` changes. A superseded load is aborted and its result dropped.
 */
export class Resource<T> {
  /** Stays up during a reload. Undefined before the first result, after a failure, and with nothing to load. */
  value = $state.raw<T>();
  problem = $state.raw<Problem>();
  loading = $state(true);
  /** Loading for long enough to be worth showing. */
  slow = $state(false);
  #reloads = $state(0);
  #waiting: (() => void) | undefined;

  /** `load` returns null when there is nothing to load. */
  constructor(load: (signal: AbortSignal) => Promise<T> | null) {
    $effect(() => {
      void this.#reloads;
      const controller = new AbortController();
      const loaded = load(controller.signal);
      const slowTimer = setTimeout(() => (this.slow = true), SLOW_AFTER_MS);
      const settle = (value?: T, problem?: Problem): void => {
        if (controller.signal.aborted) return;
        clearTimeout(slowTimer);
        Object.assign(this, { value, problem, loading: false, slow: false });
        this.#waiting?.();
      };

      this.loading = true;
      this.problem = undefined;
      this.#waiting = undefined;
      if (loaded) loaded.then(settle, (error: unknown) => settle(undefined, problemOf(error)));
      else settle();
      return () => {
        clearTimeout(slowTimer);
        controller.abort();
      };
    });

    $effect(() => {
      void connection.recoveries;
      untrack(() => this.problem?.code === 'ENGINE_GONE' && this.reload());
    });
    $effect(() => {
      void retriesOfFailed;
      untrack(() => this.problem && this.reload());
    });
  }

  /** Runs `act` once `value` is up to date: now, or when this load ends. A newer load drops it. */
  whenCurrent(act: () => void): void {
    if (this.loading) this.#waiting = act;
    else act();
  }

  reload = (): void => {
    this.#reloads += 1;
  };
}

/** Debounces a load: rejects if the signal has been aborted by the end of the wait. */
export async function pause(delayMs: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, delayMs));
  signal.throwIfAborted();
}

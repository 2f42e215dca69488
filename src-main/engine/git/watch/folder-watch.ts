import { relative, sep } from 'node:path';
import type { AsyncSubscription, BackendType, Event } from '@parcel/watcher';

/** Named, since the library would otherwise start Watchman, which writes files into the repository. */
const BACKENDS: Partial<Record<NodeJS.Platform, BackendType>> = {
  darwin: 'fs-events',
  linux: 'inotify',
  win32: 'windows',
};

/** The events in one folder and below it, kept until they are taken. */
export class FolderWatch {
  readonly #folder: string;
  readonly #onEvent: () => void;
  #events = new Map<string, Event>();
  #subscription: AsyncSubscription | undefined;
  /** The system dropped events, as macOS does when too many arrive. */
  #isIncomplete = false;

  constructor(folder: string, onEvent: () => void) {
    this.#folder = folder;
    this.#onEvent = onEvent;
  }

  get hasEvents(): boolean {
    return this.#events.size > 0 || this.#isIncomplete;
  }

  async restart(ignore: string[]): Promise<void> {
    const { default: watcher } = await import('@parcel/watcher');
    await this.stop();
    const record = (error: Error | null, events: Event[]): void => {
      if (error) this.#isIncomplete = true;
      for (const event of events) {
        // A folder that was just made must still count as new after its first update.
        if (event.type !== 'update' || !this.#events.has(event.path)) this.#events.set(event.path, event);
      }
      this.#onEvent();
    };
    const options = { ignore, backend: BACKENDS[process.platform] };
    this.#subscription = await watcher.subscribe(this.#folder, record, options);
  }

  /** By path below the folder, as git writes it. */
  take(): { events: Map<string, Event>; isIncomplete: boolean } {
    const nameOf = ({ path }: Event): string => relative(this.#folder, path).replaceAll(sep, '/');
    const events = new Map(this.#events.values().map((event) => [nameOf(event), event]));
    const isIncomplete = this.#isIncomplete;
    [this.#events, this.#isIncomplete] = [new Map(), false];
    return { events, isIncomplete };
  }

  async stop(): Promise<void> {
    const subscription = this.#subscription;
    this.#subscription = undefined;
    // This fails where the folder is gone, and the system has then ended the watch itself.
    await subscription?.unsubscribe().catch(() => undefined);
  }
}

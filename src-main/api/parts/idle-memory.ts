import { setImmediate as nextTurn } from 'node:timers/promises';
import { appPart, type App } from '../app.ts';

/** Longer than git's readers wait before they let go of their caches. */
const WATCH_MS = 6000;
/** An open window asks a little now and then, which does not count as work. */
const IDLE_CPU_SHARE = 0.05;
const GROWTH_WORTH_COLLECTING_BYTES = 32 * 1024 * 1024;
/** libgit2's blob holds its object, which holds its repository, and each is let go one collection after the last. */
const COLLECTIONS = 3;

/** Unlike the collections that V8 starts itself, these also shrink the heap and hand its pages back to the system. */
async function collectGarbage(): Promise<void> {
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  try {
    for (let done = 0; done < COLLECTIONS; done += 1) {
      await session.post('HeapProfiler.collectGarbage');
      await nextTurn();
    }
  } finally {
    session.disconnect();
  }
}

/** V8 collects only while a program allocates, so an idle one can keep the memory of its busiest moment for hours. */
class IdleMemory {
  readonly #log: App['log'];
  #restingBytes = process.memoryUsage.rss();
  #timer: NodeJS.Timeout | undefined;

  constructor(log: App['log']) {
    this.#log = log;
  }

  watch(): void {
    if (this.#timer) return;
    const start = process.cpuUsage();
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      const { user, system } = process.cpuUsage(start);
      if ((user + system) / 1000 > IDLE_CPU_SHARE * WATCH_MS) this.watch();
      else this.#giveBack().catch((error: unknown) => this.#log.record('idle', error));
    }, WATCH_MS).unref();
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  async #giveBack(): Promise<void> {
    if (process.memoryUsage.rss() < this.#restingBytes + GROWTH_WORTH_COLLECTING_BYTES) return;
    await collectGarbage();
    this.#restingBytes = process.memoryUsage.rss();
  }
}

const idleMemoryOf = appPart(
  (app) => new IdleMemory(app.log),
  (memory) => memory.stop(),
);

/** Call it after a piece of work. When the process next falls idle, its unused memory goes back to the system. */
export function giveBackMemoryWhenIdle(app: App): void {
  if (!app.closed) idleMemoryOf(app).watch();
}

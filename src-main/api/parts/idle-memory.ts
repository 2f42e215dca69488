import { setImmediate as nextTurn } from 'node:timers/promises';
import { appPart, type App } from '../app.ts';

/** Longer than git's readers wait before they let go of their caches. */
const IDLE_MS = 8000;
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
const idleTimerOf = appPart((app) => {
  let restingBytes = process.memoryUsage.rss();
  async function giveBack(): Promise<void> {
    if (process.memoryUsage.rss() < restingBytes + GROWTH_WORTH_COLLECTING_BYTES) return;
    await collectGarbage();
    restingBytes = process.memoryUsage.rss();
  }
  const onIdle = (): void => void giveBack().catch((error: unknown) => app.log.record('idle', error));
  return setTimeout(onIdle, IDLE_MS).unref();
}, clearTimeout);

/** Once this has not been called for a while, memory that is no longer in use goes back to the system. */
export function noteActivity(app: App): void {
  if (!app.closed) idleTimerOf(app).refresh();
}

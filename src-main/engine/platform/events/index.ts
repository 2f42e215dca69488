import { EventEmitter, on } from 'node:events';

/**
 * Starts `work`, which never waits for the reader and goes on without one. `events` gives what it emits, and ends
 * when it does. A failure shows only in `result`.
 */
export function streamEvents<Event, Result>(
  work: (emit: (event: Event) => void) => Promise<Result>,
): { events: AsyncIterable<Event>; result: Promise<Result> } {
  const emitter = new EventEmitter();
  const emitted = on(emitter, 'event', { close: ['end'] }) as AsyncIterable<[Event]>;
  const result = work((event) => void emitter.emit('event', event));
  const end = (): boolean => emitter.emit('end');
  result.then(end, end);
  async function* events(): AsyncGenerator<Event, void> {
    for await (const [event] of emitted) yield event;
  }
  return { events: events(), result };
}

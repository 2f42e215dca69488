import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { streamEvents } from '../../src-main/engine/platform/events/index.ts';

test('a late reader gets every event that came before a failure, and then the failure', async () => {
  const { events, result } = streamEvents(async (emit: (event: number) => void) => {
    emit(1);
    await Promise.resolve();
    emit(2);
    throw new Error('broke');
  });
  await nextTurn();
  expect(await Array.fromAsync(events)).toEqual([1, 2]);
  await expect(result).rejects.toThrow('broke');
});

test('the work goes on after its reader has left', async () => {
  const { events, result } = streamEvents(async (emit: (event: number) => void) => {
    emit(1);
    await nextTurn();
    emit(2);
    return 'done';
  });
  for await (const event of events) if (event === 1) break;
  expect(await result).toBe('done');
});

import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startApp } from '../support/app.ts';

const garbage = () => new WeakRef(Buffer.alloc(64 * 2 ** 20, 1));

test('what a request left behind is collected once the engine is idle', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const { client } = startApp();
  await client.settings.get();
  const left = garbage();
  await delay(0);
  const post = vi.spyOn((await import('node:inspector/promises')).Session.prototype, 'post');
  const memory = vi.spyOn(process.memoryUsage, 'rss').mockReturnValue(process.memoryUsage.rss() + 2 ** 30);
  onTestFinished(() => memory.mockRestore());

  vi.advanceTimersByTime(7000);
  await client.settings.get();
  vi.advanceTimersByTime(7000);
  await delay(0);
  expect(post).not.toHaveBeenCalled();

  vi.advanceTimersByTime(1000);
  await vi.waitUntil(() => post.mock.settledResults.some(({ type }) => type === 'fulfilled'), {
    timeout: 60_000,
  });
  expect(left.deref()).toBeUndefined();
});

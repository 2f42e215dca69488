import { Session } from 'node:inspector/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startApp } from '../support/app.ts';

test('garbage is collected once the engine is idle and has grown, though a window keeps asking', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
  const collect = vi.spyOn(Session.prototype, 'post');
  const cpu = vi.spyOn(process, 'cpuUsage');
  const memory = vi.spyOn(process.memoryUsage, 'rss').mockReturnValue(2 ** 27);
  const { client } = startApp();
  async function askForAWhile({ cpuMs }: { cpuMs: number }) {
    cpu.mockReturnValue({ user: 1000 * cpuMs, system: 0 });
    for (let asked = 0; asked < 3; asked += 1) {
      await client.settings.get();
      vi.advanceTimersByTime(2000);
      await delay(0);
    }
  }

  await askForAWhile({ cpuMs: 10 });
  memory.mockReturnValue(2 ** 29);
  await askForAWhile({ cpuMs: 3000 });
  expect(collect).not.toHaveBeenCalled();

  const garbage = new WeakRef({});
  await askForAWhile({ cpuMs: 10 });
  await vi.waitUntil(() => collect.mock.settledResults[0]?.type === 'fulfilled', { timeout: 60_000 });
  expect(garbage.deref()).toBeUndefined();
});

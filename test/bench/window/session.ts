// The built app in Chromium, with a change open, and what its work costs.
import { chromium, type Browser } from '@playwright/test';
import { startReview } from '../../e2e/pages.ts';
import { findChromium, QUIET_CHROMIUM } from '../../support/chromium.ts';
import { scratchFolder } from '../../support/program.ts';
import { repoWith, type Files } from '../../support/repo.ts';
import { startHost } from '../host.ts';
import { cpuMsUnder, type Cost } from '../measure.ts';

const PATIENCE_MS = 600_000;

export const launchBrowser = (): Promise<Browser> =>
  chromium.launch({ executablePath: findChromium(), args: QUIET_CHROMIUM });

export const generatedRepo = (base: Files, tip: Files): string =>
  repoWith({ base, tip }, scratchFolder()).root;

/** Resolves once the index and the static checks have ended, so that neither is counted. */
export async function openWindow(browser: Browser, repo: string, env: NodeJS.ProcessEnv = {}) {
  await using held = new AsyncDisposableStack();
  const server = held.use(await startHost(repo, env));
  const page = held.use(await browser.newPage({ viewport: { width: 1920, height: 1080 } }));
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(server.url);
  await startReview(page, { mode: 'Read-only', timeout: PATIENCE_MS });
  await page.getByRole('button', { name: /^[\d,]+ symbols?$/ }).waitFor();
  await page.getByRole('button', { name: 'static checks only' }).waitFor();

  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function pageCpuMs(): Promise<number> {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration').value;
  }

  /** `work` gives its own wall time. The CPU time is that of the page's main thread, and the engine's if asked. */
  async function costOf(work: () => Promise<number>, { withEngine = true } = {}): Promise<Cost> {
    const cpuMs = async () => (await pageCpuMs()) + (withEngine ? cpuMsUnder(server.pid) : 0);
    const before = await cpuMs();
    const wallMs = await work();
    return { wallMs, cpuMs: (await cpuMs()) - before, peakBytes: NaN };
  }

  const resources = held.move();
  return { page, costOf, [Symbol.asyncDispose]: () => resources.disposeAsync() };
}

export type AppWindow = Awaited<ReturnType<typeof openWindow>>;

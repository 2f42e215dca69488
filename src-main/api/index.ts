import { createRouterClient } from '@orpc/server';
import type { Client } from '#contract/index.ts';
import type { ExitResult } from '#contract/review-mode.ts';
import type { App } from './app.ts';
import type { Context } from './procedure.ts';
import { router } from './router.ts';

export { installedPath, installedVersion } from '../engine/platform/install/index.ts';
export { App } from './app.ts';
export type { Platform } from './platform.ts';
export { router, type Context };

/** The contract with no transport, for a host that lives in the engine's process. */
export function connectInProcess(context: Context): Client {
  return createRouterClient(router, { context });
}

/** For a host whose window on `root` has closed: closes its change, and exits the review if this process owns it. */
export async function closeRepo(app: App, root: string): Promise<ExitResult> {
  const { leaveRepo } = await import('./parts/review-mode.ts');
  return leaveRepo(app, root);
}

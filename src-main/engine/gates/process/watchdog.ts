import { spawn } from 'node:child_process';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { entryPath } from '../../platform/install/index.ts';

export interface CleanupState {
  /** The command that is running. */
  leader: number | null;
  folder: string;
}

/** A scratch folder, and a process that removes it and ends the running command even if Assay is killed. */
export interface Watchdog extends AsyncDisposable {
  folder: string;
  watch(leader: number | null): void;
}

export async function startWatchdog(): Promise<Watchdog> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'assay-gates-')));
  const script = entryPath({
    source: 'src-main/engine/gates/process/watchdog-main.ts',
    bundle: 'gate-watchdog',
  });
  const child = spawn(process.execPath, [script], {
    // A gate could read this process's variables, so it gets only what `ps` and `taskkill` need.
    env: { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  const ended = new Promise((resolve) => child.on('exit', resolve).on('error', resolve));
  // Gates still work without it, and the folder is removed below.
  child.stdin.on('error', () => undefined);
  const watch = (leader: number | null): void => {
    child.stdin.write(`${JSON.stringify({ leader, folder } satisfies CleanupState)}\n`);
  };
  watch(null);
  return {
    folder,
    watch,
    async [Symbol.asyncDispose]() {
      child.stdin.end();
      await ended;
      await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
    },
  };
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LaunchParams } from '#contract/bridge.ts';
import { ownAppImage } from '../app-image.ts';
import { launchArguments } from '../launch-arguments.ts';

type DesktopOutcome = { ran: true } | { ran: false; reason: string; hint?: string };

/** A failure this early means that Electron cannot run here, not that the user quit. */
const START_UP_MS = 10_000;

/** Reads the package's own record, since importing it would start a download. */
function findElectron(installedPath: (...segments: string[]) => string): string | undefined {
  const record = installedPath('node_modules', 'electron', 'path.txt');
  if (!existsSync(record)) return undefined;
  const program = installedPath('node_modules', 'electron', 'dist', readFileSync(record, 'utf8').trim());
  return existsSync(program) ? program : undefined;
}

/** Starts the app, and leaves it to run by itself. */
async function startDetached(program: string, args: readonly string[]): Promise<DesktopOutcome> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    return { ran: false, reason: 'There is no screen here' };
  }
  const child = spawn(program, args, { stdio: 'ignore', detached: true });
  child.unref();
  return once(child, 'spawn').then(
    () => ({ ran: true }),
    () => ({ ran: false, reason: 'The desktop app could not start' }),
  );
}

/** An AppImage's files vanish when this process ends, so the app needs a mount of its own. */
const startInstalledApp = (launch: LaunchParams): Promise<DesktopOutcome> =>
  startDetached(ownAppImage() ?? process.execPath, launchArguments(launch));

/** For a process that has its own work to go on with. False where there is no desktop app to start. */
export async function startDesktop(launch: LaunchParams): Promise<boolean> {
  const { installedPath } = await import('../../api/index.ts');
  const electron = findElectron(installedPath);
  if (electron) return (await startDetached(electron, [installedPath(), ...launchArguments(launch)])).ran;
  return process.versions.electron !== undefined && (await startInstalledApp(launch)).ran;
}

/** A checkout's app runs until it quits. If one is running already, it takes over and this returns at once. */
export async function runDesktop(launch: LaunchParams, signal: AbortSignal): Promise<DesktopOutcome> {
  const { installedPath } = await import('../../api/index.ts');
  const electron = findElectron(installedPath);
  if (!electron && process.versions.electron) return startInstalledApp(launch);
  if (!electron) return { ran: false, reason: 'The Electron binary is not available here' };
  return runElectron(electron, [installedPath(), ...launchArguments(launch)], signal);
}

export async function runElectron(
  program: string,
  args: string[],
  signal: AbortSignal,
): Promise<DesktopOutcome> {
  const startedAt = Date.now();
  const child = spawn(program, args, { stdio: ['ignore', 'inherit', 'pipe'] });
  let lastErrors = '';
  child.stderr
    .on('data', (text) => (lastErrors = (lastErrors + String(text)).slice(-4000)))
    .pipe(process.stderr);
  signal.addEventListener('abort', () => child.kill());
  const exitCode = await new Promise((resolve) => child.on('exit', resolve).on('error', resolve));
  const failedToStart = exitCode !== 0 && !signal.aborted && Date.now() - startedAt < START_UP_MS;
  // A program that the app started, such as an editor, may keep the pipe open.
  if (failedToStart) await Promise.race([finished(child.stderr), sleep(1000)]);
  child.stderr.destroy();
  if (!failedToStart) return { ran: true };
  if (!/SUID sandbox helper|No usable sandbox/.test(lastErrors))
    return { ran: false, reason: 'Electron could not start here' };
  const helper = join(dirname(program), 'chrome-sandbox');
  return {
    ran: false,
    reason: 'This system denies Electron its sandbox, as Ubuntu does since 23.10',
    hint: `For the desktop window, install the .deb, or run: sudo chown root "${helper}" && sudo chmod 4755 "${helper}"`,
  };
}

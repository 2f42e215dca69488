import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CommandOutcome } from '#contract/gates.ts';
import { OutputBuffer } from './output.ts';
import type { ShellScript } from './shell.ts';
import { endProcessTree } from './tree.ts';
import type { Watchdog } from './watchdog.ts';

export interface RunOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  secrets: readonly string[];
  timeoutSeconds: number;
  watchdog: Watchdog;
  signal?: AbortSignal;
  /** Takes standard output as data, and leaves only standard error in the outcome's output. */
  onStdout?: (chunk: Buffer) => void;
}

/** A daemon that escaped can hold the pipes open for ever. */
const DRAIN_MS = 2000;

export const NOTHING_RAN: CommandOutcome = { exitCode: null, timedOut: false, durationMs: null, output: '' };

/** Runs a shell command to its end, and leaves none of its processes behind. Throws only when cancelled. */
export async function runCommand(
  { script, shell }: ShellScript,
  options: RunOptions,
): Promise<CommandOutcome> {
  const { cwd, env, secrets, timeoutSeconds, watchdog, signal, onStdout } = options;
  signal?.throwIfAborted();
  const started = performance.now();
  const child = spawn(script, {
    cwd,
    env,
    shell,
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  watchdog.watch(child.pid ?? null);
  const output = new OutputBuffer();
  const record = (chunk: string): void => output.add(chunk);
  child.stderr.setEncoding('utf8').on('data', record);
  if (onStdout) child.stdout.on('data', onStdout);
  else child.stdout.setEncoding('utf8').on('data', record);
  child.on('error', (error) => record(`It could not start in ${cwd}: ${error.message}`));
  const closed = new Promise((resolve) => child.on('close', resolve));

  const finished = new AbortController();
  const waiting = AbortSignal.any([finished.signal, ...(signal ? [signal] : [])]);
  const timedOut = await Promise.race([
    new Promise<false>((resolve) => child.on('exit', () => resolve(false)).on('error', () => resolve(false))),
    sleep(timeoutSeconds * 1000, true, { signal: waiting }).catch(() => false),
  ]);
  finished.abort();
  const durationMs = Math.round(performance.now() - started);
  // Read now: a command may answer the signal that stops it by exiting with 0.
  const exitCode = timedOut || child.pid === undefined ? null : child.exitCode;

  // Windows finds descendants only through a living process, and soon reuses a dead one's id.
  const reachable = process.platform !== 'win32' || child.exitCode === null;
  if (child.pid !== undefined && reachable) await endProcessTree(child.pid);
  watchdog.watch(null);
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  child.stdout.destroy();
  child.stderr.destroy();
  signal?.throwIfAborted();
  return { exitCode, timedOut, durationMs, output: await output.text(secrets) };
}

/** Completes a sentence that starts with "It". */
export function describeEnding({ exitCode, timedOut }: CommandOutcome): string {
  if (timedOut) return 'ran out of time';
  return exitCode === null ? 'ended without an exit code' : `exited with code ${exitCode}`;
}

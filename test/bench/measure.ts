// Wall time, CPU time and memory of a process and all that it starts. The last two need Linux's /proc.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { AssayError } from '#contract/errors.ts';
import { installedPath } from '../../src-main/engine/platform/install/index.ts';

/** NaN where it could not be measured. */
export interface Cost {
  wallMs: number;
  cpuMs: number;
  peakBytes: number;
}

interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  exitCodes?: number[];
}

const HAS_PROC = existsSync('/proc/self/stat');
const TICK_MS = 10;
const SAMPLE_EVERY_MS = 50;

export const LAUNCHER = installedPath('bin', 'assay.js');

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function cpuMsOf(pid: number | 'self', whose: 'own' | 'ended children'): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
  const at = whose === 'own' ? 11 : 13;
  return TICK_MS * (Number(fields[at]) + Number(fields[at + 1]));
}

const endedChildrenCpuMs = (): number => (HAS_PROC ? cpuMsOf('self', 'ended children') : NaN);

function family(pid: number): { pid: number; cpuMs: number; endedMs: number; bytes: number }[] {
  try {
    const kilobytes = /^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0;
    const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
      readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' ').filter(Boolean).map(Number),
    );
    return [
      {
        pid,
        cpuMs: cpuMsOf(pid, 'own'),
        endedMs: cpuMsOf(pid, 'ended children'),
        bytes: 1024 * Number(kilobytes),
      },
      ...children.flatMap(family),
    ];
  } catch {
    // It ended while it was being read.
    return [];
  }
}

/** Of a running process and those under it, ended ones included. */
export const cpuMsUnder = (pid: number): number =>
  HAS_PROC ? sum(family(pid).map(({ cpuMs, endedMs }) => cpuMs + endedMs)) : NaN;

export const bytesUnder = (pid: number): number =>
  HAS_PROC ? sum(family(pid).map(({ bytes }) => bytes)) : NaN;

export async function run(
  [program, ...args]: string[],
  { cwd, env, exitCodes = [0] }: RunOptions = {},
): Promise<Cost & { stdout: string }> {
  const [start, cpuBefore] = [performance.now(), endedChildrenCpuMs()];
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const cpuByProcess = new Map<number, number>();
  let peakBytes = 0;
  const timer = setInterval(() => {
    const processes = HAS_PROC ? family(child.pid) : [];
    for (const { pid, cpuMs } of processes) cpuByProcess.set(pid, cpuMs);
    peakBytes = Math.max(peakBytes, sum(processes.map(({ bytes }) => bytes)));
  }, SAMPLE_EVERY_MS);
  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]).finally(() => clearInterval(timer));
  const wallMs = performance.now() - start;
  if (!exitCodes.includes(exitCode)) {
    throw new AssayError('COMMAND_FAILED', `\`${[program, ...args].join(' ')}\` exited with ${exitCode}.`, {
      hint: stderr.trim().slice(-2000),
    });
  }
  // The kernel's count misses a process that nobody waited for, and the samples miss short ones.
  const cpuMs = Math.max(endedChildrenCpuMs() - cpuBefore, sum([...cpuByProcess.values()]));
  return { wallMs, cpuMs, peakBytes: wallMs < 10 * SAMPLE_EVERY_MS ? NaN : peakBytes || NaN, stdout };
}

/** The built command line, through its launcher. A verdict is no failure. */
export function assay(home: string, repo: string, ...args: string[]): ReturnType<typeof run> {
  return run([process.execPath, LAUNCHER, '-C', repo, ...args], {
    env: { ASSAY_HOME: home },
    exitCodes: [0, 1, 3],
  });
}

/** Work in this process, with the programs that it runs to their end. */
export async function timed(work: () => Promise<unknown>): Promise<Cost> {
  const [start, own, children] = [performance.now(), process.cpuUsage(), endedChildrenCpuMs()];
  await work();
  const { user, system } = process.cpuUsage(own);
  const cpuMs = (user + system) / 1000 + endedChildrenCpuMs() - children;
  return { wallMs: performance.now() - start, cpuMs, peakBytes: NaN };
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Takes the measures in turn, round after round, so that a busy spell weighs on all alike. Gives medians. */
export async function inRounds<Name extends string>(
  rounds: number,
  round: () => Promise<Record<Name, Cost>>,
): Promise<Record<Name, Cost>> {
  const results: Record<Name, Cost>[] = [];
  while (results.length < rounds) results.push(await round());
  const typical = (name: string): Cost => {
    const of = (part: keyof Cost) => median(results.map((result) => result[name][part]));
    return { wallMs: of('wallMs'), cpuMs: of('cpuMs'), peakBytes: of('peakBytes') };
  };
  return Object.fromEntries(Object.keys(results[0]).map((name) => [name, typical(name)])) as Record<
    Name,
    Cost
  >;
}

/** The mean of several runs, for work that lasts only a few of the kernel's ticks. */
export async function meanOf(times: number, work: () => Promise<Cost>): Promise<Cost> {
  const costs: Cost[] = [];
  while (costs.length < times) costs.push(await work());
  const of = (part: keyof Cost) => sum(costs.map((cost) => cost[part])) / times;
  return { wallMs: of('wallMs'), cpuMs: of('cpuMs'), peakBytes: of('peakBytes') };
}

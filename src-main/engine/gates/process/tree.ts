import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

interface Running {
  pid: number;
  parent: number;
  group: number;
}

const GRACE_MS = 2000;
const POLL_MS = 50;

/** To `kill`, group 0 means this process's own, and group 1 means every process there is. */
const isSafeToSignal = (group: number): boolean => group > 1;

/** State, parent and group. The program's name before them may hold anything, spaces included. */
function statOf(pid: string): string[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    return [pid, ...stat.slice(stat.lastIndexOf(')') + 2).split(' ', 3)];
  } catch {
    return [];
  }
}

/** Small Linux containers have no `ps`. */
function listProcesses(): Running[] {
  const rows =
    process.platform === 'linux'
      ? readdirSync('/proc')
          .filter((name) => /^\d+$/.test(name))
          .map(statOf)
      : String(spawnSync('ps', ['-A', '-o', 'pid=,state=,ppid=,pgid=']).stdout)
          .split('\n')
          .map((line) => line.trim().split(/\s+/));
  return rows
    .filter(([, state]) => state !== undefined && !state.startsWith('Z'))
    .map(([pid, , parent, group]) => ({ pid: Number(pid), parent: Number(parent), group: Number(group) }))
    .filter(({ group }) => isSafeToSignal(group));
}

/** Adds the groups that descendants have started, and says whether any process is left in any of them. */
function followGroups(groups: Set<number>): boolean {
  const running = listProcesses();
  const children = Map.groupBy(running, ({ parent }) => parent);
  const members = Map.groupBy(running, ({ group }) => group);
  for (const group of groups) {
    for (const { pid } of members.get(group) ?? [])
      children.get(pid)?.forEach((child) => groups.add(child.group));
  }
  return [...groups].some((group) => members.has(group));
}

function signalGroups(groups: Set<number>, signal: NodeJS.Signals): void {
  for (const group of groups) {
    try {
      process.kill(-group, signal);
    } catch {
      // It has ended already.
    }
  }
}

/** Ends a session leader and all it started. It follows groups, since tree-kill and pidtree miss an orphan. */
export async function endProcessTree(leader: number): Promise<void> {
  if (!isSafeToSignal(leader)) return;
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(leader), '/t', '/f'], { windowsHide: true });
    return;
  }
  const groups = new Set([leader]);
  followGroups(groups);
  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    signalGroups(groups, signal);
    for (let waitedMs = 0; waitedMs < GRACE_MS; waitedMs += POLL_MS) {
      if (!followGroups(groups)) return;
      await sleep(POLL_MS);
    }
  }
}

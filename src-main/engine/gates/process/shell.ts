import { spawnSync } from 'node:child_process';

/** A command line, and the shell to run it with. `true` is the system's. */
export interface ShellScript {
  script: string;
  shell: string | true;
}

const SHELLS = ['/bin/sh', '/bin/bash', '/usr/local/bin/bash'];
const ON_WINDOWS = process.platform === 'win32';

/** One argument of a command for the system's shell. */
export function quoted(argument: string): string {
  if (/^[\w./:=@+-]+$/.test(argument)) return argument;
  if (process.platform === 'win32') return `"${argument.replaceAll('"', '""')}"`;
  return `'${argument.replaceAll("'", `'\\''`)}'`;
}

/** cmd stops at the first line break, and would report success for the lines that it never ran. */
export function onOneLine(command: string): string {
  const lines = command.replace(/\^\r?\n/g, '').split(/\r?\n/);
  // A remark takes in the rest of its line, which would now be every later command.
  return lines.filter((line) => !/^\s*(@?rem(\s|$)|::|$)/i.test(line)).join('&& ');
}

const succeeds = (shell: string, ...args: string[]): boolean =>
  spawnSync(shell, args, { stdio: 'ignore', env: {} }).status === 0;

let pipefailShell: string | null | undefined;

/** Debian's `sh` has no `pipefail`. */
function findPipefailShell(): string | null {
  if (pipefailShell === undefined)
    pipefailShell = ON_WINDOWS
      ? null
      : (SHELLS.find((shell) => succeeds(shell, '-c', 'set -o pipefail')) ?? null);
  return pipefailShell;
}

/** The shell's own parser says where each top-level command ends: an open quote, block or here-document is an error. */
function splitCommands(script: string, shell: string): string[] {
  const [first = '', ...lines] = script.split('\n');
  const commands: string[] = [];
  let current = first;
  for (const line of lines) {
    const isComplete = succeeds(shell, '-n', '-c', `{\n${current}\n}`);
    if (isComplete) commands.push(current);
    current = isComplete ? line : `${current}\n${line}`;
  }
  return [...commands, current];
}

/** Its exit code is that of its last command. */
export function plainScript(command: string): ShellScript {
  return { script: ON_WINDOWS ? onOneLine(command) : command, shell: true };
}

/** It fails as soon as a line, or any command of a pipeline, fails. `set +e` turns that off. */
export function strictScript(command: string): ShellScript {
  if (ON_WINDOWS) return plainScript(command);
  const withPipefail = findPipefailShell();
  const shell = withPipefail ?? '/bin/sh';
  // By itself, `set -e` carries on after a failed `a && b` or `! a`. It does stop for an `eval` of either.
  const lines = splitCommands(command, shell).map((one) => `eval ${quoted(one)}`);
  return { script: [withPipefail ? 'set -e -o pipefail' : 'set -e', ...lines].join('\n'), shell };
}

/** Whether `command` has a pipeline, and no shell here can report a failure before the end of one. */
export function canHideFailure(command: string): boolean {
  return /(?<!\|)\|(?!\|)/.test(command.replace(/"[^"]*"|'[^']*'/g, '')) && findPipefailShell() === null;
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { isBuilt } from '../../scripts/checkout/build.js';
import { tempDir } from './temp.ts';

export const CLI_SOURCE = fileURLToPath(new URL('../../src-main/hosts/cli/main.ts', import.meta.url));
/** The bundle starts faster, and `npm test` builds it first. The source is used while the bundle is out of date. */
export const CLI = isBuilt() ? fileURLToPath(new URL('../../out/main/cli.js', import.meta.url)) : CLI_SOURCE;

export interface CliOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  detached?: boolean;
}

/** Starts the CLI, with a new home unless `env` names one. */
export function spawnCli(args: string[], { cwd, env, detached }: CliOptions = {}) {
  return spawn(process.execPath, [CLI, ...args], {
    cwd,
    detached,
    env: { ...process.env, ASSAY_HOME: tempDir('home'), ...env },
  });
}

export async function runCli(args: string[], options: CliOptions = {}) {
  const child = spawnCli(args, options);
  child.stdin.end();
  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { exitCode, stdout, stderr, json: () => JSON.parse(stdout) };
}

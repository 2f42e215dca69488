import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempDir } from '../temp.ts';

const SCRIPT = fileURLToPath(new URL('faulty-agent.ts', import.meta.url));

/** The settings that choose `faulty-agent.ts` as `agent/faulty`, and what it has logged. */
export function faultyAgent(mode: string) {
  const logPath = join(tempDir('agent'), 'log');
  const entries = () =>
    (existsSync(logPath) ? readFileSync(logPath, 'utf8') : '')
      .split('\n')
      .flatMap((line) => (line ? [JSON.parse(line)] : []));
  return {
    settings: {
      model: 'agent/faulty',
      agents: { faulty: { command: [process.execPath, SCRIPT, mode, logPath] } },
    },
    starts: () => entries().filter(({ cwd }) => cwd),
    prompts: () => entries().flatMap(({ prompt }) => prompt ?? []),
    pids: () => entries().flatMap(({ pid }) => pid ?? []),
  };
}

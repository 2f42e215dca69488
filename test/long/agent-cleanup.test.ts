import { existsSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { isRunning } from '../../src-main/engine/platform/store/index.ts';
import { faultyAgent } from '../support/agents/faulty.ts';
import { writeFiles } from '../support/agents/real.ts';
import { taxRepo } from '../support/chat.ts';
import { spawnCli } from '../support/cli.ts';
import { tempDir } from '../support/temp.ts';

test.each(['SIGINT', 'SIGKILL'] as const)(
  '%s leaves no process and no folder of an agent behind',
  async (signal) => {
    const agent = faultyAgent('hang');
    const home = tempDir('home');
    writeFiles(home, { 'settings.json': JSON.stringify(agent.settings) });
    const cli = spawnCli(['review', '--effort', 'quick'], { cwd: taxRepo().root, env: { ASSAY_HOME: home } });
    const printed = text(cli.stderr);
    await expect.poll(agent.pids, { timeout: 90_000 }).toHaveLength(2);
    cli.kill(signal);

    expect(await printed).toMatch(/about 1 session.*faulty is not confined.*cap does not apply/s);
    await expect.poll(() => agent.pids().filter(isRunning), { timeout: 30_000 }).toEqual([]);
    await expect.poll(() => existsSync(agent.starts()[0].cwd), { timeout: 30_000 }).toBe(false);
  },
);

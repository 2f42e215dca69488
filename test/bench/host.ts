// The built `assay serve`, and a connection to it like the window's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { WebSocket } from 'ws';
import type { Client } from '#contract/index.ts';
import { scratchFolder } from '../support/program.ts';
import { LAUNCHER } from './measure.ts';

/** With a new home, unless `env` names one. */
export async function startHost(repo: string | null, env: NodeJS.ProcessEnv = {}) {
  const server = spawn(process.execPath, [LAUNCHER, 'serve', '--no-open', ...(repo ? [repo] : [])], {
    env: { ...process.env, ASSAY_HOME: scratchFolder(), ...env },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const ended = once(server, 'exit');
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), ended]);
  if (typeof url !== 'string') throw new Error('`assay serve` ended without an address.');

  async function connect(): Promise<Client> {
    const { host, origin, searchParams } = new URL(url);
    const websocket = new WebSocket(`ws://${host}/rpc?token=${searchParams.get('token')}`, { origin });
    await once(websocket, 'open');
    return createORPCClient(new RPCLink({ websocket: websocket as never }));
  }

  return {
    url,
    pid: server.pid,
    connect,
    [Symbol.asyncDispose]: async () => void (await (server.kill(), ended)),
  };
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { installedPath } from '../../../src-main/engine/platform/install/index.ts';
import { configFile, gatesOf } from '../../support/gates.ts';
import { ON_WINDOWS } from '../../support/platform.ts';
import { repoWith } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';

/** A gate whose grandchild ignores SIGTERM, and holds a connection to the test for as long as it lives. */
async function stubbornGate({ detached = true, exits = false } = {}) {
  const address = join(ON_WINDOWS ? '\\\\?\\pipe' : '', tempDir('s'), 's');
  const server = createServer().listen(address);
  onTestFinished(() => void server.close());
  const files = {
    'gate.js': `process.on('SIGTERM', () => process.exit(0));
      require('node:child_process').fork('stubborn.js', { detached: ${detached}, execArgv: [] }).on('message', () => ${exits} && process.exit(0));`,
    'stubborn.js': `process.on('SIGTERM', () => {});
      require('node:net').connect(${JSON.stringify(address)}).write(process.cwd(), () => process.send('up'));`,
  };
  const gates = [{ name: 'test', command: `node -e "fs.existsSync('gate.js') && require('./gate.js')"` }];
  const started = once(server, 'connection').then(async ([socket]: Socket[]) => {
    if (!socket) throw new Error('No connection');
    onTestFinished(() => void socket.destroy());
    const ended = once(socket, 'close');
    return { folder: String(await once(socket, 'data')), ended };
  });
  return { repo: repoWith({ base: configFile({ gates }), tip: files }).write({ dirty: '' }), started };
}

test.skipIf(ON_WINDOWS)('a timeout fails the gate, even one that then exits with 0', async () => {
  const command = 'test ! -e slow || { trap "exit 0" TERM; sleep 600 & wait; }';
  const base = configFile({ gates: [{ name: 'test', command, timeoutSeconds: 1 }] });
  const { gates } = await gatesOf(repoWith({ base, tip: { slow: '' } }));
  expect(gates).toMatchObject([{ status: 'failed', timedOut: true, exitCode: null }]);
});

test('cancelling ends the whole process tree and removes the checkout', async () => {
  const { repo, started } = await stubbornGate();
  const cancel = new AbortController();
  const run = gatesOf(repo, { signal: cancel.signal });
  const { folder, ended } = await started;
  cancel.abort(new Error('Cancelled'));
  await expect(run).rejects.toThrow('Cancelled');
  await ended;
  expect(existsSync(folder)).toBe(false);
});

test.skipIf(ON_WINDOWS)('what a passing gate leaves running is ended', async () => {
  const { repo, started } = await stubbornGate({ detached: false, exits: true });
  expect((await gatesOf(repo)).gates).toMatchObject([{ status: 'passed' }]);
  await (
    await started
  ).ended;
});

test('killing Assay ends the tree and removes the checkout too', async () => {
  const { repo, started } = await stubbornGate();
  const assay = spawn(process.execPath, [installedPath('test/support/gate-process.ts')], { cwd: repo.root });
  const { folder, ended } = await started;
  assay.kill('SIGKILL');
  await ended;
  await vi.waitFor(() => expect(existsSync(folder)).toBe(false), { timeout: 60_000 });
});

import { execFileSync, spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { startApp } from '../support/app.ts';
import { runCli } from '../support/cli.ts';
import { repoWith } from '../support/repo.ts';
import { playing } from '../support/reviewers.ts';
import { tempDir } from '../support/temp.ts';
import { startAnthropic } from '../support/vendors/index.ts';

const provider = 'anthropic';
const daemons: ChildProcess[] = [];

async function startDaemon(program: string, args: string[], env: NodeJS.ProcessEnv) {
  const child = spawn(program, args, { env, stdio: ['pipe', 'pipe', 'ignore'] });
  daemons.push(child);
  await once(child, 'spawn');
  return child;
}

/** GNOME Keyring, unlocked, on a bus and in a home of its own, so that the developer's keys are out of reach. */
async function startSecretService() {
  const home = tempDir('keyring');
  const address = `unix:path=${join(home, 'bus')}`;
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    XDG_RUNTIME_DIR: home,
    DBUS_SESSION_BUS_ADDRESS: address,
  };
  const policy = '<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>';
  writeFileSync(
    join(home, 'bus.conf'),
    `<busconfig><listen>${address}</listen><policy context="default">${policy}</policy></busconfig>`,
  );
  const bus = await startDaemon(
    'dbus-daemon',
    [`--config-file=${join(home, 'bus.conf')}`, '--print-address'],
    env,
  );
  await once(bus.stdout, 'data');
  const keyring = await startDaemon(
    'gnome-keyring-daemon',
    ['--foreground', '--unlock', '--components=secrets'],
    env,
  );
  keyring.stdin.end('password');

  const call = (method: string, argument: string) =>
    execFileSync(
      'dbus-send',
      [
        '--print-reply',
        '--dest=org.freedesktop.secrets',
        '/org/freedesktop/secrets',
        `org.freedesktop.Secret.Service.${method}`,
        argument,
      ],
      { env, encoding: 'utf8', stdio: 'pipe' },
    );
  await vi.waitFor(() => expect(call('ReadAlias', 'string:default')).toContain('login'), 30_000);
  vi.stubEnv('DBUS_SESSION_BUS_ADDRESS', address);
  vi.stubEnv('ASSAY_KEYCHAIN', undefined);
  return {
    /** As another program finds it. */
    savedKey: () =>
      spawnSync('secret-tool', ['lookup', 'username', provider], { env, encoding: 'utf8' }).stdout,
    lock: () => call('Lock', 'array:objpath:/org/freedesktop/secrets/collection/login'),
  };
}

// The keyring library connects once for each process, so the tests share one service, and the last one locks it.
let service: Awaited<ReturnType<typeof startSecretService>>;
beforeAll(async () => void (service = await startSecretService()));
afterAll(() => daemons.forEach((daemon) => daemon.kill()));

async function keySourceOf({ client }: ReturnType<typeof startApp>) {
  return (await client.models.providers()).find(({ id }) => id === provider)?.keySource;
}

test('a key saved in the app is kept by the keychain alone, and the command line reviews with it', async () => {
  const vendor = await startAnthropic();
  onTestFinished(vendor.close);
  vendor.respond(playing());
  const { ANTHROPIC_API_KEY: key, ...endpoint } = vendor.env;
  const home = tempDir('home');
  const env = { ...endpoint, ASSAY_HOME: home };
  const app = startApp(env);

  await app.client.models.setKey({ provider, key: 'an-earlier-key' });
  expect(await app.client.models.setKey({ provider, key })).toMatchObject({ keySource: 'keychain' });
  expect(service.savedKey()).toBe(key);
  expect(await keySourceOf(startApp())).toBeNull();

  const repo = repoWith({ base: { 'a.cfg': 'old\n' }, tip: { 'a.cfg': 'new\n' } });
  const review = await runCli(['review', '--format', 'json'], { cwd: repo.root, env });
  expect(review.json()).toMatchObject({ verdict: 'pass', scope: 'full' });
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(key))).toEqual(
    [],
  );

  expect(await app.client.models.clearKey({ provider })).toMatchObject({ keySource: null });
  expect(service.savedKey()).toBe('');
});

test('a locked keychain does not report its key as removed, and a typed key then lasts until exit', async () => {
  const { client } = startApp();
  expect(await client.models.setKey({ provider, key: 'saved' })).toMatchObject({ keySource: 'keychain' });
  service.lock();
  await expect(client.models.clearKey({ provider })).rejects.toMatchObject({ code: 'KEYCHAIN_FAILED' });
  expect(await client.models.setKey({ provider, key: 'typed' })).toMatchObject({ keySource: 'memory' });
});

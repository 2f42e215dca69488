import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { KeyStore, systemKeychain } from '../../src-main/engine/platform/settings/index.ts';
import { problemFrom } from '../support/app.ts';
import { tempDir } from '../support/temp.ts';

const PLACES = { account: 'vendor', variables: ['VENDOR_KEY'] };

/** The real keychain is the developer's own. */
function keychainIn(saved = new Map<string, string>()) {
  return {
    get: async (account: string) => saved.get(account) ?? null,
    set: async (account: string, key: string) => void saved.set(account, key),
    delete: async (account: string) => void saved.delete(account),
  };
}

function commandRunning(source: string) {
  const script = join(tempDir(), 'key.cjs');
  writeFileSync(script, source);
  return `"${process.execPath}" "${script}"`;
}

test('tests cannot reach the system’s keychain', () => {
  expect(systemKeychain(process.env)).toBeNull();
});

test('the environment comes first, then the keychain, then the command', async () => {
  const env = { ...process.env, VENDOR_KEY: 'exported\n' };
  const keychain = keychainIn();
  const places = { ...PLACES, command: commandRunning('console.log("printed\\nlogin: me")') };
  await new KeyStore(env, keychain).set('vendor', ' typed ');
  const keys = new KeyStore(env, keychain);
  const found = async () => [await keys.sourceOf(places), await keys.get(places)];

  expect(await found()).toEqual(['environment', 'exported']);
  env.VENDOR_KEY = '';
  expect(await found()).toEqual(['keychain', 'typed']);
  await keys.clear('vendor');
  expect(await found()).toEqual(['command', 'printed']);
});

test('with a locked keychain, a typed key lasts as long as the process', async () => {
  const locked = () => Promise.reject(new Error('Locked'));
  const keychain = { get: locked, set: locked, delete: locked };
  const keys = new KeyStore({}, keychain);
  await keys.set('vendor', 'typed');

  expect([await keys.sourceOf(PLACES), await keys.get(PLACES)]).toEqual(['memory', 'typed']);
  expect(await new KeyStore({}, keychain).get(PLACES)).toBeNull();
  await keys.clear('vendor');
  expect(await keys.get(PLACES)).toBeNull();
});

test('a command runs once, and only when the key is needed', async () => {
  const log = join(tempDir(), 'runs');
  const command = commandRunning(
    `require('fs').appendFileSync(${JSON.stringify(log)}, 'x'); console.log('key')`,
  );
  const keys = new KeyStore(process.env, null);

  await keys.sourceOf({ ...PLACES, command });
  expect(() => readFileSync(log)).toThrow('ENOENT');
  await Promise.all([keys.get({ ...PLACES, command }), keys.get({ ...PLACES, command })]);
  expect(readFileSync(log, 'utf8')).toBe('x');
});

test('a failing command and a damaged key are named, and never quoted', async () => {
  const keys = new KeyStore({ ...process.env, VENDOR_KEY: 'hush\nhush' }, null);
  const command = commandRunning('console.log("hush"); console.error("hush"); process.exitCode = 3');
  const failures = [
    keys.get({ ...PLACES, variables: [], command }),
    keys.get(PLACES),
    keys.set('vendor', 'hush hush'),
  ];

  expect(await Promise.all(failures.map(problemFrom))).toMatchObject([
    { code: 'KEY_COMMAND_FAILED', message: expect.stringContaining('exit code 3') },
    { code: 'KEY_INVALID' },
    { code: 'KEY_INVALID' },
  ]);
  expect(inspect(await Promise.allSettled(failures), { depth: 9 })).not.toContain('hush');
});

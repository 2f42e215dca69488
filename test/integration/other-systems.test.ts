import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runElectron } from '../../src-main/hosts/cli/desktop.ts';
import { adoptLoginEnvironment } from '../../src-main/hosts/electron/login-environment.ts';
import { startApp } from '../support/app.ts';
import { runCli } from '../support/cli.ts';
import { ON_WINDOWS } from '../support/platform.ts';
import { repoWith } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';

// What Windows, Ubuntu and the Electron binary refuse, refused here in the same way.

// Git cannot read a folder as its configuration, as Git for Windows cannot read the null device.
vi.mock('node:os', async (original) => ({ ...(await original<object>()), devNull: import.meta.dirname }));

const shell = vi.hoisted(() => ({ takesMs: 0 }));
vi.mock('shell-env', () => ({
  shellEnv: () => new Promise((resolve) => setTimeout(resolve, shell.takesMs, { FROM_PROFILE: 'yes' })),
}));

test('a trial merge does not give git the system’s null device as its configuration', async () => {
  const repo = repoWith({ base: { 'a.txt': 'one\n' }, tip: { 'a.txt': 'two\n' } });
  repo.git('checkout', '-q', '-b', 'other', 'main');
  repo.commit('Other', { 'a.txt': 'three\n' });
  const { merge } = await startApp().client.compare.branches({ repo: repo.root, a: 'feat', b: 'other' });
  expect(merge.state).toBe('conflicts');
});

test.runIf(!ON_WINDOWS)(
  'under Electron, parsers get no V8 flag that Node does not list, and archives are plain files',
  async () => {
    const binary = join(tempDir(), 'electron');
    const refuseFlags = 'case "$*" in *--single-threaded-gc*|*pretenuring*|*--min-semi*) exit 9;; esac';
    writeFileSync(binary, `#!/bin/sh\n${refuseFlags}\nNODE_OPTIONS= exec '${process.execPath}' "$@"\n`);
    chmodSync(binary, 0o755);
    const preload = join(tempDir(), 'preload.mjs');
    writeFileSync(
      preload,
      `process.versions.electron = '45.0.0';
    process.execPath = ${JSON.stringify(binary)};
    process.on('exit', () => console.error('noAsar', process.noAsar));`,
    );
    const repo = repoWith({ base: { 'a.ts': '' }, tip: { 'a.ts': 'export function open() {}\n' } });

    const run = await runCli(['symbols', '--rev', 'feat', '--format', 'json'], {
      cwd: repo.root,
      env: { NODE_OPTIONS: `--import=${preload}` },
    });
    expect(run.json()).toMatchObject({ results: [{ name: 'open' }], skipped: [] });
    expect(run.stderr).toContain('noAsar true');
  },
);

test('a denied sandbox is named, with the way to allow it', async () => {
  const failing = (message: string) =>
    runElectron(
      process.execPath,
      ['-e', `console.error(${JSON.stringify(message)}); process.exitCode = 133`],
      new AbortController().signal,
    );
  expect(
    await failing('The SUID sandbox helper binary was found, but is not configured correctly.'),
  ).toMatchObject({
    reason: expect.stringContaining('sandbox'),
    hint: expect.stringMatching(/chmod 4755 .*chrome-sandbox/),
  });
  expect(await failing('Missing X server')).toEqual({ ran: false, reason: 'Electron could not start here' });
});

test.runIf(!ON_WINDOWS).each([
  [8000, 'yes', null],
  [11_000, undefined, { message: expect.stringContaining('10 seconds') }],
])('a login shell that takes %i ms', async (takesMs, adopted, problem) => {
  vi.stubEnv('TERM', undefined).stubEnv('FROM_PROFILE', undefined).useFakeTimers();
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
  shell.takesMs = takesMs;
  const adopting = adoptLoginEnvironment();
  await vi.advanceTimersByTimeAsync(12_000);
  expect({ problem: await adopting, adopted: process.env.FROM_PROFILE }).toMatchObject({ problem, adopted });
});

test('the id that Windows notifications use is the installer’s', () => {
  const [, appId] = /^appId: (.+)$/m.exec(readFileSync('electron-builder.yml', 'utf8'));
  expect(readFileSync('src-main/hosts/electron/main.ts', 'utf8')).toContain(`setAppUserModelId('${appId}')`);
});

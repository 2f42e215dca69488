import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { AssayError } from '#contract/errors.ts';
import { FailureLog } from '../../src-main/engine/platform/log/index.ts';
import { problemFrom, startApp } from '../support/app.ts';
import { runCli } from '../support/cli.ts';
import { repoWith } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';
import { startAnthropic } from '../support/vendors/index.ts';

const shop = () => repoWith({ base: { 'a.ts': 'one\n' }, tip: { 'a.ts': 'two\n' } });

async function checksWith(env: NodeJS.ProcessEnv, input = {}) {
  const { checks } = await startApp(env).client.doctor.run(input);
  return Object.fromEntries(checks.map(({ name, ...outcome }) => [name, outcome]));
}

test('a sound installation passes, and the check writes nothing', async () => {
  const home = tempDir('home');
  const run = await runCli(['doctor', '--format', 'json', '-C', shop().root], { env: { ASSAY_HOME: home } });
  expect(run.exitCode).toBe(0);
  expect(run.json().checks.filter(({ status }) => status !== 'ok')).toMatchObject([{ name: 'Model' }]);
  expect(run.json().checks.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['git', 'SQLite', 'libgit2', 'Parsers', 'assay.db', 'Review state']),
  );
  expect(readdirSync(home)).toEqual([]);
});

test('each fault is named with its next step, and none hides another', async () => {
  const home = tempDir('home');
  const junk = 'not a database, but long enough to be read as one';
  for (const name of ['assay.db', 'cache.db', 'settings.json']) writeFileSync(join(home, name), junk);
  const run = await runCli(['doctor'], { env: { ASSAY_HOME: home, ASSAY_GIT: join(home, 'no-git') } });
  expect(run.exitCode).toBe(1);
  expect(run.stdout).toMatch(/failed +git .*no such program.*\n +Install git/);
  expect(run.stdout).toMatch(/failed +settings\.json .*not readable JSON/);
  expect(run.stdout).toMatch(/failed +assay\.db +Damaged/);
  expect(run.stdout).toMatch(/warning +cache\.db +Damaged/);
  expect(readFileSync(join(home, 'assay.db'), 'utf8')).toBe(junk);
});

test('a store from a newer Assay fails the check', async () => {
  const home = tempDir('home');
  new Sqlite(join(home, 'assay.db')).exec('PRAGMA user_version = 999').close();
  expect((await checksWith({ ASSAY_HOME: home }))['assay.db']).toMatchObject({
    status: 'failed',
    hint: 'Update Assay.',
  });
});

test('a review left in a recent repository is found, and so is a stale lock', async () => {
  const [entered, locked] = [shop(), shop()];
  const { client } = startApp();
  await client.repo.open({ path: entered.root });
  await client.reviewMode.enter({ repo: entered.root, range: {} });
  locked.write({ '.git/index.lock': '' });
  const { checks } = await client.doctor.run({ dir: locked.root });
  expect(checks.filter(({ name }) => name === 'Review state')).toMatchObject([
    { status: 'warning', detail: expect.stringContaining('index.lock') },
    { status: 'warning', hint: expect.stringContaining('assay exit') },
  ]);
});

test('a provider is asked for its models, unless offline, and a wrong key fails', async () => {
  await using vendor = await startAnthropic();
  const wrong = { ...vendor.env, ANTHROPIC_API_KEY: 'a-key-that-is-wrong' };
  expect((await checksWith(vendor.env)).Anthropic.detail).toMatch(/key from the environment\. Answers/);
  expect((await checksWith(wrong)).Anthropic.status).toBe('failed');
  expect((await checksWith(wrong, { offline: true })).Anthropic.detail).toMatch(/Not contacted/);
});

test('the report holds no key, password, branch name or home folder', async () => {
  await using vendor = await startAnthropic();
  const repo = shop();
  repo.git('branch', '--move', 'private-plans');
  await runCli(['enter', '-C', repo.root]);
  const address = new URL('/private-path?token=in-the-query', vendor.env.ANTHROPIC_BASE_URL);
  address.username = 'someone';
  address.password = 'a-password';
  const home = dirname(repo.root);
  const env = { ...vendor.env, ANTHROPIC_BASE_URL: address.href, HOME: home, USERPROFILE: home };
  const { stdout } = await runCli(['doctor', '-C', repo.root], { env });
  expect(stdout).toMatch(/~\S+ is still in review mode/);
  expect(stdout).toMatch(/failed +Anthropic/);
  for (const hidden of [vendor.env.ANTHROPIC_API_KEY, 'a-password', 'in-the-query', 'private-', home])
    expect(stdout).not.toContain(hidden);
});

test('a failure is logged by route and code, and the report lists it', async () => {
  const { client } = startApp();
  await problemFrom(client.repo.open({ path: tempDir() }));
  expect((await client.doctor.run({})).recentFailures).toEqual([
    expect.stringMatching(/^\S+Z repo\.open NOT_A_REPOSITORY$/),
  ]);
});

test('the log takes frames and codes, and never a message', () => {
  const log = new FailureLog(tempDir('home'));
  const cause = Object.assign(new Error('hunter2'), { code: 'ENOSPC' });
  log.record('review.run', new TypeError('key hunter2\n    at hunter2 (a.ts:1:1)', { cause }));
  log.record('chat.send', new AssayError('CANCELLED', 'Stopped.', { hint: '' }));
  const [entry, ...others] = log.recent(5);
  expect(entry).toMatch(
    /review\.run UNEXPECTED\n {2}TypeError\n {4}at .*doctor\.test\.ts[^]*\n {2}Error ENOSPC/,
  );
  expect(entry).not.toContain('hunter2');
  expect(others).toEqual([]);
});

test('the log rotates, and keeps one older file', () => {
  const home = tempDir('home');
  const log = new FailureLog(home);
  const failure = new AssayError('GIT_FAILED', '', { hint: '' });
  for (let count = 0; count < 1000; count += 1) log.record('x'.repeat(1000), failure);
  const names = readdirSync(join(home, 'logs'));
  expect(names).toEqual(['assay.log', 'assay.log.1']);
  for (const name of names) expect(statSync(join(home, 'logs', name)).size).toBeLessThan(260 * 1024);
});

test('a git program is saved only if it answers as git does', async () => {
  const { client } = startApp();
  for (const gitPath of ['/no/such/git', 'no-such-git', process.execPath]) {
    await expect(client.settings.update({ gitPath })).rejects.toThrow(gitPath);
  }
  expect((await client.settings.get()).gitPath).toBeUndefined();
  expect(await client.settings.update({ gitPath: '"git"' })).toMatchObject({ gitPath: 'git' });
});

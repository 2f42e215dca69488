import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openRepo } from '../../src-main/engine/git/index.ts';
import { problemFrom, startApp } from '../support/app.ts';
import { listen } from '../support/network.ts';
import { repoWith, TestRepo } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';

const simpleRepo = () => repoWith({ base: { 'src/a.ts': 'a\n' }, tip: { 'b.ts': 'b\n' } });

test('a subfolder, a file, the git directory and a quoted path all open their repository', async () => {
  const repo = simpleRepo();
  const { client } = startApp();
  for (const path of [repo.path('src'), repo.path('src/a.ts'), repo.path('.git/refs'), ` "${repo.root}" `]) {
    expect((await client.repo.open({ path })).root).toBe(repo.root);
  }
  expect(await client.repo.recent()).toMatchObject([{ root: repo.root, exists: true }]);
});

test('a recent repository that was deleted is marked, and can be forgotten', async () => {
  const repo = simpleRepo();
  const { client } = startApp();
  await client.repo.open({ path: repo.root });
  rmSync(repo.root, { recursive: true });
  expect(await client.repo.recent()).toMatchObject([{ exists: false }]);
  await client.repo.forget({ repo: repo.root });
  expect(await client.repo.recent()).toEqual([]);
});

test('a half-typed path completes to folders', async () => {
  const repo = simpleRepo();
  const { client } = startApp();
  expect(await client.repo.completePath({ path: repo.root.slice(0, -1) })).toContainEqual({
    path: repo.root,
    isRepo: true,
  });
  expect(await client.repo.completePath({ path: `${repo.root}/` })).toEqual([
    { path: repo.path('src'), isRepo: false },
  ]);
  expect(await client.repo.completePath({ path: `${dirname(repo.root)}/no/such` })).toEqual([]);
});

test('the base and the mode are remembered across a restart', async () => {
  const repo = simpleRepo();
  const env = { ASSAY_HOME: tempDir('home') };
  const base = { kind: 'since', commit: 'main' } as const;
  await startApp(env).openChange(repo, { branch: 'feat', base }, 'readOnly');

  const { client } = startApp(env);
  expect(await client.repo.rememberedBase({ repo: repo.root, branch: 'feat' })).toEqual(base);
  expect(await client.repo.rememberedBase({ repo: repo.root, branch: 'main' })).toBeNull();
  expect((await client.repo.open({ path: repo.root })).preferredMode).toBe('readOnly');
});

describe('fetching', () => {
  test('shows that a branch is behind its upstream, and does not move it', async () => {
    const origin = simpleRepo();
    const clone = origin.clone();
    const before = clone.git('rev-parse', 'feat');
    origin.commit('Pushed later', { 'c.ts': 'c\n' });
    const { client } = startApp();
    await client.repo.fetch({ repo: clone.root });
    const { branches } = await client.repo.branches({ repo: clone.root });
    expect(branches.map(({ name }) => name).sort()).toEqual(['feat', 'origin/feat', 'origin/main']);
    expect(branches.find(({ current }) => current)).toMatchObject({
      commit: { id: before },
      upstream: { name: 'origin/feat', ahead: 0, behind: 1 },
    });
  });

  test('moves no branch of a mirror', async () => {
    const origin = simpleRepo();
    const mirror = origin.clone('--mirror');
    const before = mirror.git('for-each-ref', 'refs/heads');
    const pushed = origin.commit('Pushed later');
    await startApp().client.repo.fetch({ repo: mirror.root });
    expect(mirror.git('for-each-ref', 'refs/heads')).toBe(before);
    expect(mirror.git('rev-parse', 'origin/feat')).toBe(pushed);
  });

  test('goes through the proxy of the settings', async () => {
    const asked: unknown[] = [];
    const proxy = await listen(
      createServer(({ url }, response) => {
        asked.push(url);
        response.writeHead(404).end();
      }),
    );
    const clone = simpleRepo().clone();
    // On loopback, but not among the addresses that skip the proxy.
    const remote = `http://${proxy.replace('127.0.0.1', '127.0.0.2')}/shop.git`;
    clone.git('remote', 'set-url', 'origin', remote);
    const { client } = startApp();
    await client.settings.update({ proxy: `http://${proxy}` });
    await problemFrom(client.repo.fetch({ repo: clone.root }));
    expect(asked).toEqual([`${remote}/info/refs?service=git-upload-pack`]);
  });

  test('names the remote that failed', async () => {
    const origin = simpleRepo();
    const clone = origin.clone();
    rmSync(origin.root, { recursive: true });
    expect(await problemFrom(startApp().client.repo.fetch({ repo: clone.root }))).toMatchObject({
      code: 'FETCH_FAILED',
      message: expect.stringMatching(/^Could not fetch origin: .*does not appear to be a git repository/),
    });
  });
});

test('commits are found by message, id, author and a misspelling', async () => {
  const repo = TestRepo.init();
  const id = repo.commit('Add rate limiting');
  repo.git(
    'commit',
    '--allow-empty',
    '--author=Release bot <bot@example.invalid>',
    '--message=Bump the version',
  );
  repo.commit('Rework the pool\n\nConnections leaked under load.');
  const { client } = startApp();
  const find = async (query: string) =>
    (await client.repo.searchCommits({ repo: repo.root, branch: 'main', query })).map(
      ({ subject }) => subject,
    );

  expect(await find('')).toEqual(['Rework the pool', 'Bump the version', 'Add rate limiting']);
  for (const query of ['LIMIT rate', id.slice(0, 8), 'rate limitng']) {
    expect(await find(query)).toEqual(['Add rate limiting']);
  }
  expect(await find('release bot')).toEqual(['Bump the version']);
  expect(await find('leaked')).toEqual(['Rework the pool']);
  expect(await find('zzzzzz')).toEqual([]);
});

test('a folder that vanishes is not blamed on git', async () => {
  const { root } = TestRepo.init();
  const { git } = await openRepo(root);
  rmSync(root, { recursive: true });
  expect(await problemFrom(git.run(['status']))).toMatchObject({
    code: 'PATH_NOT_FOUND',
    message: expect.stringContaining(root),
  });
});

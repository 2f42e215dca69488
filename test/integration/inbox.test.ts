import { renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import type { Client } from '#contract/index.ts';
import { groupInbox } from '#contract/inbox.ts';
import { runCli } from '../support/cli.ts';
import { Refusal } from '../support/github/index.ts';
import { repoWith, TestRepo } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';
import { amend, startReviewer } from '../support/viewed.ts';
import { NOTES, startPull } from './pulls/support.ts';
import { reviewerOf } from './triage/support.ts';

const shop = () => repoWith({ base: { 'a.txt': '1\n' }, tip: { 'a.txt': '2\n', 'b.txt': 'b\n' } });

async function refreshed(client: Client) {
  const reads = await Array.fromAsync(await client.inbox.refresh({}));
  const repos = [...new Map(reads.map((read) => [read.root, read])).values()];
  return { repos, items: groupInbox(repos).flatMap(([, items]) => items) };
}

/** `feat` has been opened, and one of its two files viewed. */
async function underWay(repo = shop()) {
  const started = startReviewer();
  const { client, openChange, mark } = started;
  await client.repo.open({ path: repo.root });
  await mark(await openChange(repo), ['a.txt']);
  return {
    ...started,
    ...reviewerOf(repo, started),
    repo,
    items: async () => (await refreshed(client)).items,
  };
}

test('a review shows its progress and open comments, is stored, and leaves once it is approved', async () => {
  const { client, repo, target, comment, items } = await underWay();
  const { id } = await comment('Why?', 'b.txt', 1);
  const item = { repo: repo.root, branch: 'feat', section: 'underWay', openComments: 1, viewed: 1, files: 2 };
  expect(await items()).toMatchObject([item]);
  expect(await client.inbox.stored()).toMatchObject([{ items: [item] }]);

  await client.triage.setStatus({ repo: repo.root, id, status: 'resolved' });
  await client.triage.finish({ target, decision: 'request-changes' });
  expect(await items()).toMatchObject([{ openComments: 0, decision: 'request-changes' }]);
  await client.triage.finish({ target, decision: 'approve' });
  expect(await items()).toEqual([]);
  repo.commit('More', { 'c.txt': '\n' });
  expect(await items()).toMatchObject([
    { section: 'moved', moved: { commits: 1, rewritten: false }, decision: null, viewed: 1, files: 3 },
  ]);
});

test('a review follows a rewrite, a rename and a fetch, and leaves once merged or deleted', async () => {
  const origin = shop();
  const { repo, items, openChange, mark } = await underWay(origin.clone());
  amend(origin, { 'a.txt': '3\n' });
  repo.git('fetch', '--quiet');
  expect(await items()).toMatchObject([
    { branch: 'feat', moved: { rewritten: true }, viewed: 0, target: { name: 'origin/feat' } },
  ]);

  repo.git('checkout', '--quiet', '--no-track', '-b', 'mine', 'origin/main');
  repo.commit('Mine', { 'mine.txt': '\n' });
  await mark(await openChange(repo), ['mine.txt']);
  repo.git('branch', '--move', 'renamed');
  expect(await items()).toMatchObject([{ branch: 'feat' }, { branch: 'renamed', viewed: 1, files: 1 }]);

  repo.git('checkout', '--quiet', '-b', 'main');
  repo.git('branch', '--delete', '--force', 'feat');
  repo.git('branch', '--delete', '--remotes', 'origin/feat');
  expect(await items()).toEqual([]);
});

test('each work tree with uncommitted work is listed once, and what review mode staged is not', async () => {
  const repo = shop();
  const linked = new TestRepo(join(tempDir('linked'), 'tree'));
  repo.git('worktree', 'add', '--quiet', '-b', 'agent', linked.root);
  linked.write({ 'new.txt': '1\n', 'a.txt': '3\n' });
  const { client, openChange, mark } = startReviewer();
  for (const { root } of [linked, repo]) await client.repo.open({ path: root });
  await openChange(repo, {}, 'reviewMode');
  const items = async () => (await refreshed(client)).items;
  expect(await items()).toMatchObject([
    { section: 'uncommitted', repo: linked.root, branch: 'agent', files: 2 },
  ]);

  await mark(await openChange(linked, { uncommitted: true, base: { kind: 'since', commit: 'HEAD' } }), [
    'a.txt',
  ]);
  expect(await items()).toMatchObject([
    { section: 'underWay', viewed: 1, files: 2, target: { kind: 'uncommitted', withCommits: false } },
  ]);
  linked.write({ 'new.txt': '2\n' });
  expect(await items()).toMatchObject([{ section: 'moved', moved: { commits: 0 }, uncommitted: 2 }]);
});

test("an agent's request comes first, and a hidden item stays so until it changes", async () => {
  const { client, repo, items } = await underWay();
  await items();
  await client.inbox.hide({ repo: repo.root, branch: 'feat', isHidden: true });
  expect([await items(), (await client.inbox.stored())[0].items]).toEqual([[], []]);

  const other = shop().write({ 'c.txt': '\n' });
  const request = { agent: 'Coder', message: 'Ready' };
  await client.agentLoop.request({ repo: other.root, range: { uncommitted: true }, ...request });
  repo.commit('More', { 'c.txt': '\n' });
  expect(await items()).toMatchObject([
    { section: 'request', repo: other.root, request, files: 3 },
    { section: 'moved', repo: repo.root },
  ]);
});

test('a repository that has moved says so, and takes its review along when it is opened again', async () => {
  const { app, client, repo, comment } = await underWay();
  await comment('Why?', 'b.txt', 1);
  await refreshed(client);
  await app.close();
  const moved = join(tempDir('elsewhere'), 'moved');
  renameSync(repo.root, moved);

  const later = startReviewer({ ASSAY_HOME: app.home }).client;
  expect(await later.inbox.stored()).toMatchObject([{ exists: false, items: [] }]);
  await later.repo.open({ path: moved });
  expect((await refreshed(later)).repos).toMatchObject([
    { root: moved, items: [{ repo: moved, openComments: 1, viewed: 1 }] },
  ]);
});

test('a repository that cannot be read is named, and does not hide the others', async () => {
  const { client, repo } = await underWay();
  const broken = shop();
  await client.repo.open({ path: broken.root });
  rmSync(broken.path('.git'), { recursive: true });
  const { repos, items } = await refreshed(client);
  expect(repos.find(({ root }) => root === broken.root).problems).toMatchObject([
    { code: 'NOT_A_REPOSITORY' },
  ]);
  expect(items).toMatchObject([{ repo: repo.root }]);
});

test('a pull request that awaits the user shows its CI state, and stays while the forge refuses', async () => {
  const { client, clone, site, pull, github } = await startPull(NOTES, {
    env: { GITHUB_TOKEN: 'maintainer-token' },
  });
  await client.repo.open({ path: clone.root });
  expect((await refreshed(client)).items).toEqual([]);
  pull.requestedReviewers.push('maintainer');
  site.checkRuns.push({ head_sha: site.headOf(pull), name: 'test', conclusion: 'failure' });
  const item = { section: 'pull', branch: 'pull/1', pull: { title: 'Make the change', ci: 'failed' } };
  expect((await refreshed(client)).items).toMatchObject([item]);

  github.onNext(/pulls$/, { before: () => Promise.reject(new Refusal(401, 'Bad credentials')) });
  expect((await refreshed(client)).repos).toMatchObject([
    { items: [item], problems: [{ code: 'GITHUB_TOKEN_INVALID' }] },
  ]);
});

test("a pull request's base is the parent, where history alone cannot tell", async () => {
  const { client, origin, site, github } = await startPull();
  origin.git('checkout', '--quiet', '-b', 'upper');
  origin.commit('Build on it', { 'upper.txt': '\n' });
  origin.git('checkout', '--quiet', 'feat');
  origin.commit('Move on', { 'later.txt': '\n' });
  origin.git('checkout', '--quiet', 'main');
  site.openPull({ head: 'upper', base: 'feat' });
  const clone = github.checkout('--no-single-branch');
  const { below } = await client.repo.stack({ repo: clone.root, branch: 'origin/upper' });
  expect(below).toMatchObject([
    { name: 'origin/feat', foundBy: 'pull', base: origin.git('rev-parse', 'feat^') },
  ]);
});

test("the command line lists every recent repository, or with -C one's own", async () => {
  const { app, repo } = await underWay();
  const other = shop().write({ 'c.txt': '\n' });
  const inbox = (...args: string[]) => runCli(['inbox', ...args], { env: { ASSAY_HOME: app.home } });
  expect((await inbox()).stdout).toBe(`Under way\n  ${basename(repo.root)}  feat  (1 of 2 viewed)\n`);
  expect((await inbox('-C', other.root, '--format', 'json')).json()).toMatchObject({
    version: 1,
    items: [{ repo: other.root, branch: 'feat', openComments: 0, viewed: 0, files: 1 }],
  });
});

test('the command line lists a change that was left checked out, and does not say that nothing waits', async () => {
  const repo = shop();
  repo.git('checkout', '--quiet', 'main');
  const run = (...args: string[]) => runCli([...args, '-C', repo.root], { env });
  const env = { ASSAY_HOME: tempDir('home') };
  expect((await run('inbox')).stdout).toBe('Nothing is waiting for you.\n');
  await run('enter', '--branch', 'feat');
  expect((await run('inbox')).stdout).toBe(
    `Still checked out: \`assay exit\` there puts it back\n  ${repo.root}  feat\n`,
  );
  expect((await run('inbox', '--format', 'json')).json()).toMatchObject({
    checkedOut: [{ repo: repo.root, branch: 'feat' }],
  });
});

import { describe, expect, test } from 'vitest';
import { parseTypedRange } from '../../src-renderer/features/picker/typed-range.ts';
import { startApp } from '../support/app.ts';
import { runCli } from '../support/cli.ts';
import { connectMcp } from '../support/mcp.ts';
import { TestRepo } from '../support/repo.ts';
import { amend, startReviewer, text } from '../support/viewed.ts';

function cut(repo: TestRepo, name: string, from?: string) {
  repo.git('checkout', '--quiet', '-b', name, ...(from ? [from] : []));
  repo.commit(`Start ${name}`, { [`${name}.txt`]: `${name}\n` });
}

function on(repo: TestRepo, branch: string) {
  repo.git('checkout', '--quiet', branch);
  return repo;
}

/** main ← a ← b ← c, with c checked out. */
function stacked() {
  const repo = TestRepo.init();
  repo.commit('Start the project', { 'shared.txt': text('shared') });
  for (const name of ['a', 'b', 'c']) cut(repo, name);
  return repo;
}

async function read(repo: TestRepo, branch: string) {
  const { client } = startApp();
  const { below, above } = await client.repo.stack({ repo: repo.root, branch });
  const { files } = await client.change.preview({
    repo: repo.root,
    range: { branch, base: { kind: 'parent' } },
  });
  return { below: below.map(({ name }) => name), above, files: files.map(({ path }) => path) };
}

const B_ALONE = { below: ['a'], above: ['c'], files: ['b.txt'] };

describe('the parent', () => {
  test('is the nearest branch below, and the trunk at the bottom', async () => {
    const repo = stacked();
    expect(await read(repo, 'c')).toEqual({ below: ['b', 'a'], above: [], files: ['c.txt'] });
    expect(await read(repo, 'a')).toEqual({ below: [], above: ['b'], files: ['a.txt'] });
    expect(await read(repo, 'main')).toEqual({ below: [], above: [], files: [] });
  });

  test.for<[string, (repo: TestRepo) => unknown]>([
    ['has moved on', (repo) => on(repo, 'a').commit('More', { 'more.txt': '\n' })],
    ['was amended', (repo) => amend(on(repo, 'a'), { 'a.txt': 'amended\n' })],
    [
      'was amended, and the branch rebased on it',
      (repo) => {
        amend(on(repo, 'a'), { 'more.txt': '\n' });
        repo.git('rebase', '--quiet', '--onto', 'a', 'a@{1}', 'b');
      },
    ],
    [
      'has moved on, and was merged in',
      (repo) => {
        on(repo, 'a').commit('More', { 'more.txt': '\n' });
        on(repo, 'b').git('merge', '--quiet', '--no-edit', 'a');
      },
    ],
    [
      'has a second child, and an unused one',
      (repo) => {
        repo.git('branch', 'a-unused', 'a');
        cut(repo, 'a-sibling', 'a');
      },
    ],
    [
      'lies under a backup of the branch',
      (repo) => {
        on(repo, 'b').git('branch', 'backup');
        repo.commit('Later');
      },
    ],
  ])('is found when it %s', async ([, change]) => {
    const repo = stacked();
    change(repo);
    expect(await read(repo, 'b')).toEqual(B_ALONE);
  });

  test('is found in a fresh clone, and among branches made by splitting one', async () => {
    const clone = on(stacked(), 'main').clone();
    expect(await read(clone, 'origin/b')).toEqual({ ...B_ALONE, below: ['origin/a'], above: ['origin/c'] });
    expect(await read(on(clone, 'b'), 'b')).toMatchObject({ below: ['origin/a'], files: ['b.txt'] });

    cut(clone, 'long', 'main');
    clone.commit('Second half', { 'second.txt': '\n' });
    clone.git('branch', 'first-half', 'HEAD~1');
    expect(await read(clone, 'long')).toMatchObject({ below: ['first-half'], files: ['second.txt'] });
  });

  test('is the upstream, unless that is a copy under another name', async () => {
    const clone = on(stacked(), 'main').clone();
    on(on(clone, 'a'), 'c').git('branch', '--set-upstream-to=a');
    expect(await read(clone, 'c')).toMatchObject({ below: ['a'], files: ['b.txt', 'c.txt'] });

    cut(clone, 'mine', 'main');
    clone.git('push', '--quiet', '--set-upstream', 'origin', 'mine:published');
    clone.commit('Not pushed', { 'later.txt': '\n' });
    expect(await read(clone, 'mine')).toMatchObject({ below: [], files: ['later.txt', 'mine.txt'] });
  });

  test('is the base on the command line only with --parent, for work that has no commit yet too', async () => {
    const repo = stacked();
    repo.write({ 'new.txt': '\n' }).git('checkout', '--quiet', '-b', 'd');
    const review = (...flags: string[]) =>
      runCli(['review', '-C', repo.root, '--no-model', '--no-types', '--format', 'json', ...flags]);
    const { stdout } = await review('--parent', '--uncommitted');
    expect(JSON.parse(stdout)).toMatchObject({ baseRef: 'c', files: [{ path: 'new.txt' }] });
    expect((await review('--parent', '--base', 'a')).stderr).toContain('cannot be used with');
  });
});

test('new commits load on the old parent that the branch still lies on', async () => {
  const repo = stacked();
  amend(on(repo, 'b'), { 'b.txt': 'amended\n' });
  const { client, openChange } = startApp();
  const { id } = await openChange(on(repo, 'c'), { base: { kind: 'parent' } });
  repo.commit('More', { 'more.txt': '\n' });
  const { change } = await client.progress.update({ changeId: id });
  expect(change.files.map(({ path }) => path)).toEqual(['c.txt', 'more.txt']);
});

test('what was viewed below stays viewed, and unmarking it above leaves the rest', async () => {
  const repo = TestRepo.init();
  repo.commit('Start the project', { 'shared.txt': text('shared') });
  cut(repo, 'a');
  repo.commit('Edit', { 'shared.txt': text('shared', { 5: 'a', 25: 'a' }) });
  cut(repo, 'b');
  repo.commit('Edit', { 'shared.txt': text('shared', { 5: 'a', 25: 'a', 50: 'b' }) });
  const { openChange, mark, marksIn } = startReviewer();
  await mark(await openChange(repo, { branch: 'a' }), ['a.txt', 'shared.txt']);

  const alone = await openChange(repo, { base: { kind: 'parent' } });
  expect(await marksIn(alone)).toEqual({ 'b.txt': '- unviewed', 'shared.txt': '- unviewed' });
  const both = await openChange(repo);
  expect(await marksIn(both)).toEqual({
    'a.txt': 'x viewed',
    'b.txt': '- unviewed',
    'shared.txt': 'xx- unviewed',
  });
  await mark(both, [{ path: 'shared.txt', hunks: [0] }], false);
  expect(await marksIn(both)).toMatchObject({ 'shared.txt': '-x- unviewed' });
  expect(await marksIn(await openChange(repo, { branch: 'a' }))).toMatchObject({
    'a.txt': 'x viewed',
    'shared.txt': expect.stringMatching(/^-x /),
  });
});

test.for([
  ['main..feat', { base: 'main', tip: 'feat' }],
  [' v1.2...v1.3 ', { base: 'v1.2', tip: 'v1.3' }],
  ['HEAD~3 .. HEAD', { base: 'HEAD~3', tip: 'HEAD' }],
  ['origin/main..', { base: 'origin/main', tip: 'HEAD' }],
  ['..feat', { base: 'HEAD', tip: 'feat' }],
  ['v1.2', null],
  ['..', null],
] as const)('"%s" typed in the picker', ([typed, range]) => {
  expect(parseTypedRange(typed)).toEqual(range);
});

test('an agent can start at the parent, even with a home that cannot be written to', async () => {
  const repo = stacked();
  repo.git('remote', 'add', 'origin', repo.path('none'));
  const { read } = await connectMcp(repo.root, { home: repo.path('shared.txt/home') });
  expect(await read('list_files', { parent: true, changed: true })).toBe('c.txt (added, +1 -0)');
});

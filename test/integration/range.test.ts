import { describe, expect, test } from 'vitest';
import type { Range } from '#contract/range.ts';
import { problemFrom, startApp } from '../support/app.ts';
import { repoWith, TestRepo } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';

const simpleRepo = () => repoWith({ base: { 'a.ts': 'a\n' }, tip: { 'b.ts': 'b\n' } });

async function preview(repo: TestRepo, range: Range = {}, env = {}) {
  const summary = await startApp(env).client.change.preview({ repo: repo.root, range });
  return { ...summary.range, paths: summary.files.map((file) => file.path), commits: summary.commits };
}

describe('the default base', () => {
  test.each(['main', 'master'])('is the local %s when there is no remote', async (trunk) => {
    const repo = simpleRepo();
    repo.git('branch', '--move', '--force', 'main', trunk);
    expect(await preview(repo)).toMatchObject({
      baseRef: trunk,
      base: repo.git('rev-parse', trunk),
      paths: ['b.ts'],
    });
  });

  test.each(['behind', 'diverged from'])('is the remote trunk when the local one is %s it', async (state) => {
    const origin = TestRepo.init();
    origin.commit('Start', { 'a.ts': 'a\n' });
    const clone = origin.clone();
    const theirs = origin.commit('Their work', { 'other.ts': 'other\n' });
    if (state !== 'behind') clone.commit('Unpushed', { 'local.ts': 'local\n' });
    clone.git('fetch');
    clone.git('checkout', '-b', 'feat', 'origin/main');
    clone.commit('My work', { 'mine.ts': 'mine\n' });
    expect(await preview(clone)).toMatchObject({ baseRef: 'origin/main', base: theirs, paths: ['mine.ts'] });
  });

  test('is the local trunk when that is ahead', async () => {
    const origin = TestRepo.init();
    origin.commit('Start', { 'a.ts': 'a\n' });
    const clone = origin.clone();
    clone.commit('Unpushed', { 'local.ts': 'local\n' });
    clone.git('checkout', '-b', 'feat');
    clone.commit('My work', { 'mine.ts': 'mine\n' });
    expect(await preview(clone)).toMatchObject({ baseRef: 'main', paths: ['mine.ts'] });
  });

  test("follows the remote's default branch, whatever it is called", async () => {
    const origin = simpleRepo();
    origin.git('branch', '--move', 'feat', 'release');
    const clone = origin.clone();
    clone.git('checkout', '-b', 'fix');
    clone.commit('Fix', { 'fix.ts': 'fix\n' });
    expect(await preview(clone)).toMatchObject({ baseRef: 'release', paths: ['fix.ts'] });
  });

  test('is not the reviewed branch itself in a clone that was made while it was checked out', async () => {
    expect(await preview(simpleRepo().clone())).toMatchObject({ baseRef: 'origin/main', paths: ['b.ts'] });
  });

  const GIT_FLOW = {
    'git-flow': 'branch.master=main branch.develop=develop prefix.feature=feature/ prefix.hotfix=hotfix/',
    'git-flow-next': `branch.develop.parent=main branch.feature.prefix=feature/ branch.feature.parent=develop
      branch.hotfix.prefix=hotfix/ branch.hotfix.parent=main`,
  };
  test.each(Object.entries(GIT_FLOW))(
    'is the branch that %s starts this kind from',
    async (_tool, settings) => {
      const repo = TestRepo.init();
      const start = (branch: string, from: string) => {
        repo.git('checkout', '--quiet', '-b', branch, from);
        repo.commit(`Work on ${branch}`, { [`${branch}.ts`]: 'work\n' });
      };
      repo.commit('Start');
      start('develop', 'main');
      start('feature/refunds', 'develop');
      start('feature/stacked', 'feature/refunds');
      start('hotfix/tax', 'main');
      repo.git('config', 'gitflow.branch.feature/stacked.base', 'feature/refunds');
      for (const setting of settings.split(/\s+/)) repo.git('config', ...`gitflow.${setting}`.split('='));
      for (const [branch, baseRef] of Object.entries({
        'feature/refunds': 'develop',
        'feature/stacked': 'feature/refunds',
        'hotfix/tax': 'main',
        develop: 'main',
      })) {
        expect(await preview(repo, { branch })).toMatchObject({ baseRef, paths: [`${branch}.ts`] });
      }
    },
  );

  test('leaves out the trunk work that the branch merged in', async () => {
    const repo = simpleRepo();
    repo.git('checkout', 'main');
    repo.commit('Move on', { 'trunk.ts': 'trunk\n' });
    repo.git('checkout', 'feat');
    repo.git('merge', '--no-edit', 'main');
    expect((await preview(repo)).paths).toEqual(['b.ts']);
  });
});

test('"from" includes the named commit and "since" does not', async () => {
  const repo = simpleRepo();
  const commit = repo.git('rev-parse', 'HEAD');
  repo.commit('More', { 'c.ts': 'c\n' });
  const from = await preview(repo, { base: { kind: 'from', commit } });
  expect(from.paths).toEqual(['b.ts', 'c.ts']);
  expect(from.commits.map(({ subject }) => subject)).toEqual(['Make the change', 'More']);
  expect((await preview(repo, { base: { kind: 'since', commit } })).paths).toEqual(['c.ts']);
});

test('from the root commit, the base is the empty tree', async () => {
  expect(await preview(simpleRepo(), { base: { kind: 'from', commit: 'main' } })).toMatchObject({
    base: null,
    paths: ['a.ts', 'b.ts'],
  });
});

test('a branch wins over a tag of the same name', async () => {
  const repo = simpleRepo();
  repo.git('tag', 'feat', 'main');
  expect((await preview(repo, { branch: 'feat' })).paths).toEqual(['b.ts']);
});

test('a branch named like an option is only a name', async () => {
  const repo = simpleRepo();
  repo.git('update-ref', 'refs/heads/--output=x', 'feat');
  expect((await preview(repo, { branch: '--output=x' })).paths).toEqual(['b.ts']);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('a linked work tree shows nothing of the first checkout', async () => {
  const first = simpleRepo();
  first.git('checkout', 'main');
  first.write({ 'a.ts': 'unsaved\n' });
  const linked = new TestRepo(tempDir('linked'));
  first.git('worktree', 'add', linked.root, 'feat');
  expect((await preview(linked, { uncommitted: true })).paths).toEqual(['b.ts']);
});

test('a bare clone can be reviewed', async () => {
  expect((await preview(simpleRepo().clone('--bare'), { branch: 'feat' })).paths).toEqual(['b.ts']);
});

describe('bad input names its cause', () => {
  const cases: Record<string, () => [TestRepo, Range?, object?]> = {
    PATH_NOT_FOUND: () => [new TestRepo(`${tempDir()}/gone`)],
    NOT_A_REPOSITORY: () => [new TestRepo(tempDir())],
    EMPTY_REPOSITORY: () => [TestRepo.init()],
    GIT_MISSING: () => [simpleRepo(), {}, { ASSAY_GIT: 'no-such-git' }],
    REF_NOT_FOUND: () => [simpleRepo(), { branch: 'faet' }],
    COMMIT_NOT_ON_BRANCH: () => [simpleRepo(), { branch: 'main', base: { kind: 'from', commit: 'feat' } }],
    BRANCH_NOT_CHECKED_OUT: () => [simpleRepo(), { branch: 'main', uncommitted: true }],
    SHALLOW_CLONE: () => [simpleRepo().clone('--depth=1', '--no-single-branch')],
    NO_TRUNK: () => {
      const repo = simpleRepo();
      repo.git('branch', '--delete', 'main');
      return [repo];
    },
    NO_MERGE_BASE: () => {
      const repo = simpleRepo();
      repo.git('checkout', '--orphan', 'island');
      repo.commit('Start again');
      return [repo];
    },
  };

  test.each(Object.entries(cases))('%s', async (code, build) => {
    expect(await problemFrom(preview(...build()))).toMatchObject({ code, hint: expect.stringMatching(/\w/) });
  });

  test("a shallow clone's oldest commit is not taken for a root", async () => {
    const clone = simpleRepo().clone('--depth=1');
    const problem = await problemFrom(preview(clone, { base: { kind: 'from', commit: 'HEAD' } }));
    expect(problem).toMatchObject({ code: 'SHALLOW_CLONE', hint: expect.stringContaining('--unshallow') });
  });
});

describe('uncommitted changes', () => {
  const UNCOMMITTED = { uncommitted: true, base: { kind: 'since', commit: 'HEAD' } } as const;
  const listed = async ({ root }: TestRepo) =>
    (await startApp().client.repo.branches({ repo: root })).uncommittedPaths;

  test('open beside a nested repository that has no commit', async () => {
    const repo = simpleRepo().write({ 'a.ts': 'edited\n', 'scratch [1]/try.ts': 'try\n' });
    repo.git('init', '--quiet', 'scratch [1]');
    expect((await preview(repo, UNCOMMITTED)).paths).toEqual(['a.ts']);
    expect(await listed(repo)).toEqual(['a.ts']);
  });

  test('count a renamed file once, whether or not the rename is staged', async () => {
    const repo = simpleRepo().write({ 'b.ts': null, 'd.ts': 'b\n' });
    repo.git('mv', 'a.ts', 'c.ts');
    expect((await preview(repo, UNCOMMITTED)).paths).toEqual(['c.ts', 'd.ts']);
    expect(await listed(repo)).toEqual(['c.ts', 'd.ts']);
  });
});

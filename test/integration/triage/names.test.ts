import { cpSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openStore } from '../../../src-main/api/parts/store.ts';
import { joinReviews } from '../../../src-main/engine/triage/index.ts';
import { startApp } from '../../support/app.ts';
import { repoWith, type TestRepo } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';

const place = { path: 'a.js', side: 'tip', line: 1, endLine: 1 } as const;

function setUp(...remotes: string[]) {
  const repo = repoWith({ base: { 'a.js': 'one();\n' }, tip: { 'a.js': 'two(;\n' } });
  for (const remote of remotes) {
    repo.git('remote', 'add', remote, join(tempDir('remote'), 'none'));
    repo.git('update-ref', `refs/remotes/${remote}/feat`, 'feat');
  }
  const started = startApp();
  const { client, openChange } = started;
  const target = (branch: string) => ({ repo: repo.root, range: { branch } });
  return {
    ...started,
    repo,
    target,
    say: (branch: string, body: string, id = body) =>
      client.triage.saveComment({ target: target(branch), comment: { id, body, place } }),
    said: async (branch: string) =>
      (await client.triage.list({ target: target(branch) })).comments.map(({ body }) => body).sort(),
    async isViewed(branch: string, at: Pick<TestRepo, 'root'> = repo) {
      const { id } = await openChange(at as TestRepo, { branch });
      return (await client.progress.get({ changeId: id })).files[0].viewed;
    },
  };
}

test('a branch, its copy on a remote and its new name are one review, in every work tree', async () => {
  const { repo, client, openChange, target, say, said, isViewed } = setUp('origin');
  const changeId = (await openChange(repo, { branch: 'origin/feat' })).id;
  const [finding] = (await client.review.static({ changeId })).findings;
  await client.triage.decide({
    target: { changeId },
    finding,
    decision: { action: 'dismiss', reason: 'Meant' },
  });
  await client.progress.mark({ changeId, targets: [{ path: 'a.js' }], viewed: true });
  await client.triage.finish({ target: { changeId }, decision: 'approve' });
  await say('origin/feat', 'remote');
  await say('feat', 'local');
  expect(await said('origin/feat')).toEqual(['local', 'remote']);

  repo.git('branch', '-m', 'feat', 'step');
  repo.git('branch', '-m', 'step', 'renamed');
  expect(await said('renamed')).toEqual(['local', 'remote']);
  expect(await said('origin/feat')).toEqual(['local', 'remote']);
  expect((await client.triage.list({ target: target('renamed') })).finished?.decision).toBe('approve');
  const result = await client.review.static({ changeId: (await openChange(repo, { branch: 'renamed' })).id });
  expect(result.dismissed.map(({ id }) => id)).toEqual([finding.id]);

  const other = join(tempDir('tree'), 'other');
  repo.git('worktree', 'add', '--detach', other);
  expect([await isViewed('renamed'), await isViewed('renamed', { root: other })]).toEqual([true, true]);
});

test('a new branch that takes a former name starts from nothing', async () => {
  const { repo, say, said } = setUp();
  await say('feat', 'first');
  repo.git('branch', '-m', 'feat', 'kept');
  expect(await said('kept')).toEqual(['first']);
  repo.git('branch', 'feat', 'kept');
  await say('feat', 'second');
  expect([await said('kept'), await said('feat')]).toEqual([['first'], ['second']]);
});

test('a name that is used again and again gives each branch only its own comments', async () => {
  const { repo, say, said } = setUp();
  const startFeat = async (body: string) => {
    repo.git('branch', 'feat', 'first');
    await say('feat', body);
  };
  repo.git('branch', '-m', 'feat', 'first');
  await startFeat('of the second');
  repo.git('branch', '-m', 'feat', 'second');
  expect([await said('first'), await said('second')]).toEqual([[], ['of the second']]);

  await startFeat('of the deleted one');
  repo.git('branch', '-D', 'feat');
  expect([await said('first'), await said('second')]).toEqual([[], ['of the second']]);
});

test('a copy of a renamed branch does not take its review', async () => {
  const { repo, say, said } = setUp();
  await say('feat', 'kept');
  repo.git('branch', '-m', 'feat', 'renamed');
  repo.git('branch', '-c', 'renamed', 'backup');
  expect([await said('backup'), await said('renamed')]).toEqual([[], ['kept']]);
});

test('a window that was open before a rename goes on writing to the same review', async () => {
  const { repo, client, openChange, said } = setUp();
  const target = { changeId: (await openChange(repo)).id };
  await client.triage.list({ target });
  repo.git('branch', '-m', 'renamed');
  await said('renamed');
  await client.triage.saveComment({ target, comment: { id: 'late', body: 'late', place } });
  expect(await said('renamed')).toEqual(['late']);
});

test('another fork’s branch of the same name, and an upstream of another name, stay apart', async () => {
  const { repo, say, said } = setUp('origin', 'fork');
  repo.git('branch', '--set-upstream-to', 'fork/feat', 'feat');
  repo.git('branch', '--track', 'stacked', 'origin/feat');
  await say('feat', 'mine');
  await say('origin/feat', 'theirs');
  expect([await said('fork/feat'), await said('origin/feat'), await said('stacked')]).toEqual([
    ['mine'],
    ['theirs'],
    [],
  ]);
});

test('where two reviews join, the comments and drafts of both are kept, even under one id', async () => {
  const { app, repo, client, target, say, said } = setUp();
  repo.git('update-ref', 'refs/assay/pull/7', 'feat');
  for (const branch of ['feat', 'pull/7']) {
    await say(branch, `on ${branch}`, 'same');
    await client.triage.reply({ repo: repo.root, branch, id: 'same', body: `to ${branch}` });
    await client.triage.saveDraft({ target: target(branch), comment: { id: 'draft', body: branch, place } });
  }
  joinReviews(openStore(app), join(repo.root, '.git'), 'pull/7', 'feat');
  expect(await said('pull/7')).toEqual(['on feat', 'on pull/7']);
  const { comments, drafts } = await client.triage.list({ target: target('feat') });
  expect(comments.map(({ replies }) => replies.map(({ body }) => body))).toEqual([
    ['to feat'],
    ['to pull/7'],
  ]);
  expect(drafts.map(({ body }) => body).sort()).toEqual(['feat', 'pull/7']);
});

test('the inbox lists once a branch and its copy that were stored apart', async () => {
  const { app, repo, client, say } = setUp('origin');
  await say('feat', 'local');
  await say('feat', 'remote');
  openStore(app).exec(
    `DELETE FROM review_names; UPDATE triage_log SET branch = 'origin/feat' WHERE subject = 'remote'`,
  );
  const inbox = await Array.fromAsync(await client.inbox.refresh({ repo: repo.root }));
  expect(inbox.at(-1)?.items).toMatchObject([{ branch: 'feat', openComments: 2 }]);
});

test('a moved repository brings its work along, and a copy takes none', async () => {
  const { repo, client, openChange, say, isViewed } = setUp();
  await client.repo.open({ path: repo.root });
  await say('feat', 'kept');
  await client.progress.mark({
    changeId: (await openChange(repo)).id,
    targets: [{ path: 'a.js' }],
    viewed: true,
  });
  const [copy, moved] = [join(tempDir('copy'), 'shop'), join(tempDir('moved'), 'shop')];
  const countIn = async (root: string) =>
    (await client.triage.list({ target: { repo: root, range: {} } })).comments.length;
  cpSync(repo.root, copy, { recursive: true });
  expect(await countIn(copy)).toBe(0);

  renameSync(repo.root, moved);
  const inbox = await Array.fromAsync(await client.inbox.refresh({ repo: moved }));
  expect(inbox.at(-1)?.items).toMatchObject([{ branch: 'feat', openComments: 1 }]);
  expect([await countIn(moved), await isViewed('feat', { root: moved })]).toEqual([1, true]);
  expect((await client.repo.recent()).map(({ root }) => root)).toEqual([moved]);
});

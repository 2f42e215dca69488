import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Range } from '#contract/range.ts';
import { startApp } from '../../support/app.ts';
import { TestRepo } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';

const ON_DISK = { uncommitted: true };

/** On `main`, with nothing uncommitted. */
function setUp() {
  const repo = TestRepo.init();
  repo.commit('Start', { 'a.js': 'one();\n', 'b.js': 'one();\n' });
  const started = startApp();
  const { client } = started;
  const at = (range: Range, { root } = repo) => ({ repo: root, range });
  const commentOn = (path: string, body: string, line = 1) => ({
    id: body,
    body,
    place: { path, side: 'tip' as const, line, endLine: line },
  });
  return {
    ...started,
    repo,
    at,
    commentOn,
    say: (path: string, body: string, line = 1, target = at(ON_DISK)) =>
      client.triage.saveComment({ target, comment: commentOn(path, body, line) }),
    /** The comments of each branch. */
    async said(...branches: string[]) {
      const all = [];
      for (const branch of branches) {
        const { comments } = await client.triage.list({ target: at({ branch }) });
        all.push(comments.map(({ body }) => body).sort());
      }
      return all;
    },
  };
}

test('all of a review follows uncommitted work to the branch that it is committed on', async () => {
  const { repo, client, openChange, at, commentOn, say, said } = setUp();
  repo.write({ 'a.js': 'two(;\n', 'b.js': 'two();\n' });
  const changeId = (await openChange(repo, ON_DISK)).id;
  const target = { changeId };
  const [finding] = (await client.review.static({ changeId })).findings;
  await client.triage.decide({ target, finding, decision: { action: 'dismiss', reason: 'Meant' } });
  await client.progress.mark({ changeId, targets: [{ path: 'a.js' }], viewed: true });
  await say('b.js', 'first');
  await client.triage.reply({ repo: repo.root, id: 'first', body: 'More' });
  await client.triage.saveDraft({ target, comment: commentOn('b.js', 'draft') });
  await client.triage.finish({ target, decision: 'request-changes' });
  await client.agentLoop.send({ target, findings: [], note: 'Use a branch' });

  repo.git('switch', '-c', 'step');
  repo.git('branch', '-m', 'fix');
  repo.commit('Fix', { 'b.js': 'three();\n' });
  repo.git('switch', 'main');
  const inbox = await Array.fromAsync(await client.inbox.refresh({ repo: repo.root }));
  expect(inbox.at(-1)?.items).toMatchObject([{ branch: 'fix', openComments: 1, viewed: 1, files: 2 }]);
  const fix = at({ branch: 'fix' });
  expect(await client.triage.list({ target: fix })).toMatchObject({
    comments: [{ body: 'first', replies: [{ body: 'More' }] }],
    drafts: [{ body: 'draft' }],
    finished: { decision: 'request-changes' },
  });
  expect(await client.agentLoop.receive({ ...fix, waitSeconds: 0 })).toContain('Use a branch');
  expect(await client.triage.list({ target: at(ON_DISK) })).toMatchObject({
    comments: [],
    drafts: [],
    finished: null,
  });

  // The window that was open all along writes to the same review.
  await client.triage.saveComment({ target, comment: commentOn('a.js', 'late') });
  expect(await said('fix', 'main')).toEqual([['first', 'late'], []]);
  const result = await client.review.static({ changeId: (await openChange(repo, fix.range)).id });
  expect(result.dismissed.map(({ id }) => id)).toEqual([finding.id]);
});

test('a waiting request and its comments go with the files, there and back', async () => {
  const { repo, client, at, say, said } = setUp();
  repo.write({ 'a.js': 'two();\n' });
  const asked = client.agentLoop.request({ ...at(ON_DISK), agent: 'bot', message: '' });
  for await (const requests of await client.agentLoop.watch()) if (requests.length > 0) break;
  await client.agentLoop.take({ repo: repo.root, branch: 'main' });
  await asked;
  await say('a.js', 'mine');
  repo.git('switch', '-c', 'fix');
  expect(await said('main', 'fix')).toEqual([[], ['mine']]);
  expect((await client.triage.list({ target: at(ON_DISK) })).request?.range.branch).toBe('fix');
  repo.git('switch', 'main');
  expect(await said('fix', 'main')).toEqual([[], ['mine']]);
});

test('comments on the old branch’s commits stay, even in a file that has uncommitted lines', async () => {
  const { repo, client, at, say, said } = setUp();
  repo.git('switch', '-c', 'lower');
  repo.commit('Lower', { 'a.js': 'one();\nlower();\n', 'c.js': 'lower();\n' });
  repo.write({ 'a.js': 'one();\nlower();\nupper();\n', 'b.js': 'upper();\n' });
  await say('a.js', 'committed line', 2);
  await say('c.js', 'committed file');
  await say('a.js', 'new line', 3);
  await say('b.js', 'new file');
  await client.triage.finish({ target: at(ON_DISK), decision: 'request-changes' });
  repo.git('switch', '-c', 'upper');
  repo.commit('Upper');
  expect(await said('upper', 'lower')).toEqual([
    ['new file', 'new line'],
    ['committed file', 'committed line'],
  ]);
  expect((await client.triage.list({ target: at({ branch: 'lower' }) })).finished).not.toBeNull();
});

test('what was committed before the switch stays', async () => {
  const { repo, say, said } = setUp();
  repo.write({ 'a.js': 'two();\n', 'b.js': 'two();\n' });
  await say('a.js', 'on a');
  await say('b.js', 'on b');
  repo.git('commit', '-m', 'Only a', 'a.js');
  repo.git('switch', '-c', 'fix');
  repo.commit('Both', { 'a.js': 'three();\n' });
  expect(await said('fix', 'main')).toEqual([['on b'], ['on a']]);
});

test('stashed work is followed to where it comes back, and not to other edits of its files', async () => {
  const { repo, say, said } = setUp();
  repo.write({ 'a.js': 'two();\n' });
  await say('a.js', 'mine');
  repo.git('stash');
  repo.git('switch', '-c', 'hotfix');
  repo.commit('Something else', { 'a.js': 'other();\n' });
  expect(await said('hotfix', 'main')).toEqual([[], ['mine']]);
  repo.git('switch', '-c', 'fix', 'main');
  repo.git('stash', 'pop');
  repo.commit('Fix');
  expect(await said('fix', 'main')).toEqual([['mine'], []]);
});

test('a branch takes nothing from later work on the old one, or from another work tree', async () => {
  const { repo, at, say, said } = setUp();
  repo.write({ 'a.js': 'two();\n' });
  await say('a.js', 'first');
  const other = new TestRepo(join(tempDir('tree'), 'other'));
  repo.git('worktree', 'add', '--detach', other.root);
  other.write({ 'a.js': 'elsewhere();\n' });
  await say('a.js', 'detached', 1, at(ON_DISK, other));
  other.git('switch', '-c', 'side');
  other.commit('Side');
  repo.git('switch', '-c', 'fix');
  repo.commit('Fix');
  repo.git('switch', 'main');
  repo.write({ 'a.js': 'three();\n' });
  await say('a.js', 'second');
  expect(await said('side', 'fix', 'main')).toEqual([['detached'], ['first'], ['second']]);
});

test('the trunk does not take the review back when the branch is merged', async () => {
  const { repo, client, at, say, said } = setUp();
  repo.write({ 'a.js': 'two();\n' });
  await say('a.js', 'mine');
  repo.git('switch', '-c', 'fix');
  repo.commit('Fix');
  repo.git('switch', 'main');
  repo.git('merge', 'fix');
  expect((await client.triage.list({ target: at(ON_DISK) })).comments).toEqual([]);
  expect(await said('fix')).toEqual([['mine']]);
});

test.each([
  ['the branch that it was reviewed on', ['switch', '-c', 'step'], []],
  ['a new branch', [], ['switch', '-c', 'step']],
])('work that is committed on %s is found when that is left and renamed', async (_, before, after) => {
  const { repo, say, said } = setUp();
  if (before.length > 0) repo.git(...before);
  repo.write({ 'a.js': 'two();\n' });
  await say('a.js', 'mine');
  if (after.length > 0) repo.git(...after);
  repo.commit('Fix');
  repo.git('switch', 'main');
  repo.git('branch', '-m', 'step', 'fix');
  expect(await said('fix', 'main')).toEqual([['mine'], []]);
});

test('a new branch that takes a former name gets the work that is committed on it', async () => {
  const { repo, say, said } = setUp();
  repo.git('branch', 'fix');
  repo.git('branch', '-m', 'fix', 'earlier');
  await said('earlier');
  repo.write({ 'a.js': 'two();\n' });
  await say('a.js', 'mine');
  repo.git('switch', '-c', 'fix');
  repo.commit('Fix');
  expect(await said('main', 'earlier', 'fix')).toEqual([[], [], ['mine']]);
});

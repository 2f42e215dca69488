import { expect, test } from 'vitest';
import { openRunStore } from '../../../src-main/api/parts/store.ts';
import { startPull } from './support.ts';

/** The clone has `origin/feat` and no local branch. */
async function setUp() {
  const started = await startPull();
  const { client, clone, origin, at } = started;
  clone.git('fetch', '--quiet', origin.root, 'feat:refs/remotes/origin/feat');
  return {
    ...started,
    requestChanges: (branch: string) =>
      client.triage.finish({ target: { repo: at.repo, range: { branch } }, decision: 'request-changes' }),
    async decisionOnPull() {
      const { range } = await client.pulls.fetch(at);
      return (await client.triage.list({ target: { repo: at.repo, range } })).finished?.decision;
    },
  };
}

test('changes requested on the remote’s copy of a branch hold its pull request', async () => {
  const { requestChanges, review } = await setUp();
  await requestChanges('origin/feat');
  expect(await review()).toMatchObject({ verdict: 'pass', decision: 'request-changes', mergeReady: false });
});

test('a branch that was renamed after it was pushed is still one review with its pull request', async () => {
  const { clone, requestChanges, decisionOnPull } = await setUp();
  clone.git('branch', 'feat', 'origin/feat');
  clone.git('branch', '-m', 'feat', 'renamed');
  await requestChanges('renamed');
  expect(await decisionOnPull()).toBe('request-changes');
});

test('a colleague’s pull request from a branch of the same name is another review', async () => {
  const { client, clone, origin, site, pull, at, requestChanges, decisionOnPull } = await setUp();
  clone.git('branch', 'feat', 'origin/feat');
  await requestChanges('feat');
  clone.git('remote', 'add', 'alice', `${site.url}/alice/shop.git`);
  pull.fork = 'alice';
  origin.commit('Work of her own', { 'hers.txt': 'x\n' });
  expect(await client.pulls.ofBranch({ ...at, branch: 'feat' })).toBeNull();
  expect(await decisionOnPull()).toBeUndefined();

  clone.git('fetch', '--quiet', origin.root, 'feat:refs/remotes/alice/feat');
  clone.git('branch', '--set-upstream-to', 'alice/feat', 'feat');
  expect(await decisionOnPull()).toBe('request-changes');
});

test('a branch that was never pushed keeps its comments from a pull request of the same name', async () => {
  const { client, clone, at, site } = await setUp();
  clone.git('switch', '--quiet', '--no-track', '--create', 'feat', 'origin/main');
  clone.commit('Other work', { 'mine.txt': 'x\n' });
  const place = { path: 'mine.txt', side: 'tip' as const, line: 1, endLine: 1 };
  const target = { repo: at.repo, range: { branch: 'feat' } };
  await client.triage.saveComment({ target, comment: { id: 'own', body: 'Not for them.', place } });
  expect(await client.pulls.ofBranch({ ...at, branch: 'feat' })).toBeNull();
  await client.pulls.fetch(at);
  await client.pulls.post({ ...at, runId: null });
  expect(site.reviews).toEqual([]);
});

test('a branch with no upstream is linked by a commit that it has, or had before an amend', async () => {
  const { client, clone, at } = await setUp();
  clone.git('switch', '--quiet', '--no-track', '--create', 'feat', 'origin/feat');
  clone.git('commit', '--quiet', '--amend', '--message', 'Reworded');
  expect(await client.pulls.ofBranch({ ...at, branch: 'feat' })).toMatchObject({ number: 1 });
});

test('--post keeps a branch’s comments back, but not one that an earlier version stored for the pull request', async () => {
  const { app, client, clone, at, cli, site } = await setUp();
  const place = { path: 'notes.txt', side: 'tip' as const, line: 10, endLine: 10 };
  const write = (range: object, id: string) =>
    client.triage.saveComment({ target: { repo: at.repo, range }, comment: { id, body: id, place } });
  await write((await client.pulls.fetch(at)).range, 'Public');
  openRunStore(app).db.exec(`UPDATE triage_log SET state = json_remove(state, '$.pull')`);
  clone.git('branch', 'feat', 'origin/feat');
  await write({ branch: 'feat' }, 'Private');

  const post = (...flags: string[]) =>
    cli(['--no-model', '--no-types', '--post', ...flags], { ASSAY_HOME: app.home });
  const posted = () => site.lineComments.map(({ body }) => /Public|Private/.exec(body)[0]);
  expect((await post()).stderr).toMatch(/Left out: 1 comment .*--all-comments/);
  expect(posted()).toEqual(['Public']);
  await post('--all-comments');
  expect(posted()).toEqual(['Public', 'Private']);
});

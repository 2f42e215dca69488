import { expect, test } from 'vitest';
import { fingerprint } from '../../support/fingerprint.ts';
import { amend, moveTrunk, startReviewer, text } from '../../support/viewed.ts';
import { repoWith } from '../../support/repo.ts';

const branch = () => repoWith({ base: { 'a.txt': text('a') }, tip: { 'a.txt': text('a', { 30: 'first' }) } });

test('new commits are offered and loaded, and after a rebase the trunk’s are not among them', async () => {
  const repo = branch();
  const { client, openChange } = startReviewer();
  const at = { changeId: (await openChange(repo)).id };
  expect(await client.progress.news(at)).toBeNull();
  const head = repo.commit('Go on', { 'b.txt': 'b\n' });
  expect(await client.progress.news(at)).toEqual({ ref: 'feat', head, commits: 1, rewritten: false });

  moveTrunk(repo, { 'trunk.txt': 'theirs\n' });
  repo.git('rebase', '--quiet', 'main');
  expect(await client.progress.news(at)).toMatchObject({ commits: 2, rewritten: true });
  const { change } = await client.progress.update(at);
  expect(change.files.map(({ path }) => path)).toEqual(['a.txt', 'b.txt']);
  expect(await client.progress.news({ changeId: change.id })).toBeNull();
});

test('a chosen first commit stays the first', async () => {
  const repo = branch();
  const commit = repo.commit('Second', { 'b.txt': 'b\n' });
  const { client, openChange } = startReviewer();
  const { id } = await openChange(repo, { base: { kind: 'from', commit } });
  repo.commit('Third', { 'c.txt': 'c\n' });
  const { change } = await client.progress.update({ changeId: id });
  expect(change.files.map(({ path }) => path)).toEqual(['b.txt', 'c.txt']);
});

test('a fetched force-push is loaded in review mode, which keeps edits and moves no branch', async () => {
  const origin = branch();
  const repo = origin.clone();
  const { client, openChange } = startReviewer();
  const { id } = await openChange(repo, {}, 'reviewMode');
  const local = repo.git('rev-parse', 'feat');
  amend(origin, { 'a.txt': text('a', { 30: 'second' }) });
  repo.write({ 'notes.txt': 'mine\n' }).git('fetch', '--quiet');
  expect(await client.progress.news({ changeId: id })).toMatchObject({ ref: 'origin/feat', rewritten: true });

  const { change, savedBranches } = await client.progress.update({ changeId: id });
  expect(change).toMatchObject({ mode: 'reviewMode', range: { branch: 'feat' } });
  expect(repo.read('a.txt')).toContain('second');
  expect(repo.git('show', `${savedBranches[0]}:notes.txt`)).toBe('mine');
  expect(await client.progress.news({ changeId: change.id })).toBeNull();
  await client.reviewMode.close({ changeId: change.id });
  expect(fingerprint(repo).head).toEqual({ branch: 'feat', commit: local });
});

test('a remote is not offered over unpushed commits, nor the trunk that a branch tracks', async () => {
  const origin = branch();
  const repo = origin.clone();
  repo.commit('Mine', { 'mine.txt': 'mine\n' });
  repo.git('branch', '--quiet', '--track', 'topic', 'origin/main');
  origin.commit('Theirs', { 'theirs.txt': 'theirs\n' });
  moveTrunk(origin, { 'trunk.txt': 'more\n' });
  repo.git('fetch', '--quiet');
  const { client, openChange } = startReviewer();
  for (const name of ['feat', 'topic', repo.git('rev-parse', 'feat^')]) {
    const { id } = await openChange(repo, { branch: name });
    expect(await client.progress.news({ changeId: id })).toBeNull();
  }
});

test('in a clone whose own trunk is stale, a rebased branch is loaded against the remote one', async () => {
  const origin = branch();
  const repo = origin.clone('--branch', 'main');
  const { client, openChange } = startReviewer();
  const at = { changeId: (await openChange(repo, { branch: 'origin/feat' })).id };
  moveTrunk(origin, { 'trunk.txt': 'theirs\n' });
  origin.git('rebase', '--quiet', 'main');
  repo.git('fetch', '--quiet');
  expect(await client.progress.news(at)).toMatchObject({ commits: 1 });
  const { change } = await client.progress.update(at);
  expect(change.range.baseRef).toBe('origin/main');
  expect(change.files.map(({ path }) => path)).toEqual(['a.txt']);
});

test.each([
  ['after a trunk commit', 'since', 'main', false, ['a.txt', 'b.txt']],
  ['from the first commit', 'from', 'feat^', false, ['a.txt', 'b.txt']],
  ['after a commit of the branch', 'since', 'feat^', false, ['b.txt']],
  ['from a later commit', 'from', 'feat', false, ['b.txt']],
  ['after a commit that the author then altered', 'since', 'feat^', true, ['a.txt', 'b.txt']],
] as const)(
  'a base chosen %s follows a rebase, loaded or remembered',
  async (_how, kind, rev, alters, paths) => {
    const repo = branch();
    const second = repo.commit('Second', { 'b.txt': 'b\n' });
    const { client, openChange } = startReviewer();
    const { id } = await openChange(repo, { base: { kind, commit: repo.git('rev-parse', rev) } });
    if (alters) {
      repo.git('reset', '--quiet', '--hard', 'HEAD^');
      amend(repo, { 'a.txt': text('a', { 30: 'altered' }) });
      repo.git('cherry-pick', second);
    }
    moveTrunk(repo, { 'trunk.txt': 'theirs\n' });
    repo.git('rebase', '--quiet', 'main');

    const base = (await client.repo.rememberedBase({ repo: repo.root, branch: 'feat' })) ?? undefined;
    const remembered = await client.change.preview({ repo: repo.root, range: { base } });
    const { change: loaded } = await client.progress.update({ changeId: id });
    for (const { files } of [remembered, loaded]) expect(files.map(({ path }) => path)).toEqual(paths);
  },
);

import { chmodSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { problemFrom, startApp } from '../../support/app.ts';
import { Refusal } from '../../support/github/index.ts';
import { repoWith } from '../../support/repo.ts';
import { roleOf } from '../../support/reviewers.ts';
import { tempDir } from '../../support/temp.ts';
import { NOTES, startPull } from './support.ts';

test('a fork’s pull request opens by number or URL against its merge base, and no branch moves', async () => {
  const { client, origin, site, pull, clone, at, openChange } = await startPull();
  pull.fork = 'stranger';
  const mergeBase = origin.git('rev-parse', 'main');
  origin.git('checkout', '--quiet', 'main');
  origin.commit('Move on', { 'later.txt': 'x\n' });
  const branches = () => clone.git('for-each-ref', 'refs/heads', 'refs/remotes', 'refs/tags');
  const before = branches();

  const fetched = await client.pulls.fetch(at);
  expect(fetched.pull).toMatchObject({
    isFork: true,
    headRef: 'stranger:feat',
    head: origin.git('rev-parse', 'feat'),
  });
  for (const named of ['#1', `${site.urlOf(1)}/files#diff-1`])
    expect(await client.pulls.fetch({ ...at, pull: named })).toEqual(fetched);
  const change = await openChange(clone, fetched.range);
  expect(change.range).toMatchObject({ branch: 'pull/1', baseRef: 'main', base: mergeBase });
  expect(change.files.map(({ path }) => path)).toEqual(['notes.txt']);
  expect(await client.pulls.ofChange({ changeId: change.id })).toEqual(fetched);
  expect(branches()).toBe(before);
  expect(clone.read('.git/config')).not.toContain('actions-token');
  expect(
    await client.pulls.ofChange({
      changeId: (await openChange(clone, { base: { kind: 'since', commit: 'HEAD' } })).id,
    }),
  ).toBeNull();
});

test('a pull request that was opened by URL is the same one after a restart', async () => {
  const { app, client, site, clone, env, at } = await startPull(NOTES, {
    env: { GITHUB_REPOSITORY: 'my/fork' },
  });
  const fetched = await client.pulls.fetch({ ...at, pull: site.urlOf(1) });
  const restarted = startApp({ ...env, ASSAY_HOME: app.home });
  const { id } = await restarted.openChange(clone, fetched.range);
  expect(await restarted.client.pulls.ofChange({ changeId: id })).toEqual(fetched);
});

test('a shallow checkout is deepened until it holds the merge base', async () => {
  const { origin, github, client } = await startPull();
  const mergeBase = origin.git('rev-parse', 'main');
  let tip = mergeBase;
  for (let at = 0; at < 60; at++) tip = origin.git('commit-tree', 'main^{tree}', '-p', tip, '-m', 'Move on');
  origin.git('update-ref', 'refs/heads/main', tip);
  const { range } = await client.pulls.fetch({ repo: github.checkout('--depth=1').root, pull: '1' });
  expect(range.base).toMatchObject({ commit: mergeBase });
});

test('an Enterprise server is found from the remote, once the settings name it', async () => {
  const { site, clone } = await startPull();
  site.openPull({ state: 'closed' });
  const { client } = startApp({
    GITHUB_TOKEN: 'for-github-com-only',
    GH_ENTERPRISE_TOKEN: 'maintainer-token',
  });
  const repo = clone.root;
  expect(await problemFrom(client.pulls.fetch({ repo, pull: site.urlOf(1) }))).toMatchObject({
    code: 'GITHUB_HOST_UNTRUSTED',
  });
  await client.settings.update({ githubEnterpriseUrls: [site.url] });
  expect(await client.pulls.repository({ repo })).toMatchObject({
    repository: 'acme/shop',
    tokenSource: 'environment',
  });
  expect(await client.pulls.list({ repo })).toMatchObject([{ number: 1, author: 'contributor' }]);
});

test('the token comes from the environment, then the settings, then gh', async () => {
  const bin = tempDir('bin');
  writeFileSync(
    join(bin, 'gh'),
    '#!/bin/sh\n[ "$*" = "auth token --hostname github.com" ] && echo from-gh\n',
  );
  chmodSync(join(bin, 'gh'), 0o755);
  const PATH = bin + delimiter + process.env.PATH;
  const { client } = startApp({ PATH });
  expect(await client.pulls.hosts()).toEqual([
    { host: 'github.com', tokenSource: 'command', tokenVariable: 'GITHUB_TOKEN' },
  ]);
  expect(await client.pulls.setToken({ host: 'github.com', token: 'typed' })).toMatchObject({
    tokenSource: 'memory',
  });
  expect(await startApp({ PATH, GH_TOKEN: 'set' }).client.pulls.hosts()).toMatchObject([
    { tokenSource: 'environment' },
  ]);
});

test('the description and its issues reach the requirements layer, but no other repository’s', async () => {
  const { client, at, site, pull, vendor, review } = await startPull();
  pull.body =
    'Refunds must be instant. <!-- Template text -->\nFixes #7, closes acme/private#8 and fixes #9.';
  site.issues.push({ number: 7, title: 'Slow refunds', body: 'A refund takes at most a day.' });
  const { requirements, notes } = await client.pulls.fetch(at);
  expect(requirements.map(({ path }) => path)).toEqual(['pull request #1', 'issue #7']);
  expect(notes).toEqual([
    expect.stringMatching(/acme\/private#8.*another repository/),
    expect.stringMatching(/#9.*could not be read/),
  ]);
  await review();
  const { text } = vendor.requests.find((request) => roleOf(request) === 'requirements');
  expect(text).toContain('Refunds must be instant.');
  expect(text).toContain('A refund takes at most a day.');
  expect(text).not.toContain('Template text');
});

test('all 301 files of a pull request are reviewed, and the last can be commented on', async () => {
  const tip = Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`file-${at}.txt`, `${at}\n`]));
  const { reviewAndPost, site } = await startPull({
    ...NOTES,
    tip: { ...tip, 'last.txt': '<<<<<<< a\n1\n=======\n2\n>>>>>>> b\n' },
  });
  const { plan } = await reviewAndPost({ useModel: false });
  expect(plan.result.files).toHaveLength(301);
  expect(site.lineComments).toMatchObject([{ path: 'last.txt' }]);
});

test('threads follow their lines, and can be answered and resolved', async () => {
  const { client, at, site, origin } = await startPull();
  const moved = site.addThread(1, {
    author: 'maintainer',
    body: 'Why twice?',
    path: 'notes.txt',
    startLine: 10,
    line: 11,
  });
  site.addThread(1, { author: 'maintainer', body: 'No refund?', path: 'notes.txt', line: 60 });
  origin.commit('Refund', {
    'notes.txt': `heading\n${origin.read('notes.txt').replace('skip the', 'make the')}`,
  });
  await client.pulls.reply({ ...at, threadId: moved.id, body: 'A slip.' });
  await client.pulls.resolve({ ...at, threadId: moved.id, isResolved: true });
  expect(await client.pulls.threads(at)).toMatchObject([
    {
      line: 11,
      endLine: 12,
      isResolved: true,
      canResolve: true,
      comments: [{ body: 'Why twice?' }, { body: 'A slip.' }],
    },
    { line: null, isOutdated: true, isResolved: false },
  ]);
  expect(await problemFrom(client.pulls.reply({ ...at, threadId: moved.id, body: ' ' }))).toMatchObject({
    code: 'COMMENT_EMPTY',
  });
});

test('what names no pull request is refused by its cause', async () => {
  const { client, at, env } = await startPull();
  const codeOf = async (pull: string, changes = {}, repo = at.repo) =>
    (
      await problemFrom(
        (Object.keys(changes).length > 0 ? startApp({ ...env, ...changes }).client : client).pulls.fetch({
          repo,
          pull,
        }),
      )
    ).code;
  for (const text of ['', '0', '1.5', 'feat', '99999999999']) expect(await codeOf(text)).toBe('PULL_INVALID');
  expect(await codeOf('2')).toBe('GITHUB_NOT_FOUND');
  expect(await codeOf('1', { GITHUB_TOKEN: 'expired' })).toBe('GITHUB_TOKEN_INVALID');
  expect(await codeOf('1', { GITHUB_TOKEN: '' })).toBe('GITHUB_NOT_FOUND');
  expect(await codeOf('1', { GITHUB_REPOSITORY: 'shop' })).toBe('GITHUB_REPOSITORY_INVALID');
  expect(await codeOf('1', { GITHUB_API_URL: 'nowhere' })).toBe('GITHUB_URL_INVALID');
  expect(await codeOf('1', { GITHUB_REPOSITORY: '' }, repoWith(NOTES).root)).toBe('GITHUB_NO_REPOSITORY');
});

test('a comment on one repository’s pull request is never offered to another’s of the same number', async () => {
  const { app, client, clone, env, site } = await startPull();
  const url = `${site.url}/acme/shop/pull/1`;
  const target = {
    repo: clone.root,
    range: (await client.pulls.fetch({ repo: clone.root, pull: url })).range,
  };
  const place = { path: 'notes.txt', side: 'tip', line: 10, endLine: 10 } as const;
  await client.triage.saveComment({ target, comment: { id: 'one', body: 'Why twice?', place } });
  const request = { repo: clone.root, pull: url, runId: null };
  expect((await client.pulls.preview(request)).comments).toHaveLength(1);

  // To this app, a bare number means another repository, whose #1 the comment is then about.
  const other = startApp({ ...env, ASSAY_HOME: app.home, GITHUB_REPOSITORY: 'acme/depot' });
  const { range } = await other.client.pulls.fetch(request);
  expect((await other.openChange(clone, range)).range.branch).toBe('pull/1@acme-shop');
  expect((await other.client.pulls.preview(request)).comments).toEqual([]);
});

test('a request to the team above the user’s awaits them, and a token that may not list teams still gets its own', async () => {
  const { site, pull, github, client, at } = await startPull(undefined, {
    env: { GITHUB_TOKEN: 'maintainer-token' },
  });
  const parent = { id: 1, members: [] };
  site.teams.push(parent, { id: 2, members: ['maintainer'], parent });
  pull.requestedTeams.push(parent);
  site.openPull({ requestedReviewers: ['maintainer'] });
  expect(await client.pulls.awaiting(at)).toMatchObject([{ number: 1 }, { number: 2 }]);
  github.onNext(/teams$/, { before: () => Promise.reject(new Refusal(403, 'Resource not accessible')) });
  expect(await client.pulls.awaiting(at)).toMatchObject([{ number: 2 }]);
});

import { expect, test } from 'vitest';
import { settingsSchema } from '#contract/settings.ts';
import { trustedHosts } from '../../../../src-main/engine/pulls/index.ts';
import { problemFrom, startApp } from '../../../support/app.ts';
import { PROJECT } from '../../../support/gitlab/site.ts';
import { repoWith } from '../../../support/repo.ts';
import { NOTES } from '../support.ts';
import { startMergeRequest } from './support.ts';

test.each([
  [{}, 'https://gitlab.com'],
  [{ GITLAB_URL: 'https://git.example:8443/gitlab/' }, 'https://git.example:8443/gitlab'],
  [{ GITLAB_URL: ' git.example/api/v4 ' }, 'https://git.example'],
  [{ GITLAB_HOST: 'git.example' }, 'https://git.example'],
  [{ CI_SERVER_URL: 'https://ci.example' }, 'https://ci.example'],
  [{ CI_API_V4_URL: 'https://ci.example/api/v4', GITLAB_HOST: 'git.example' }, 'https://ci.example'],
  [{ CI_SERVER_URL: 'https://ci.example', GITLAB_URL: 'https://git.example' }, 'https://git.example'],
])('with %j, GITLAB_TOKEN goes to %s alone', (env, webUrl) => {
  const hosts = trustedHosts(settingsSchema.parse({ forgeUrls: { gitlab: ['https://other.example'] } }), env);
  expect(hosts.filter(({ tokenVariables }) => tokenVariables.includes('GITLAB_TOKEN'))).toMatchObject([
    { webUrl, apiUrl: `${webUrl}/api/v4` },
  ]);
  expect(hosts.map(({ name }) => name)).toEqual(expect.arrayContaining(['gitlab.com', 'other.example']));
});

test('a project is found from a remote with subgroups, and in a fork’s pipeline it is the target', async () => {
  const repo = repoWith(NOTES);
  repo.git('remote', 'add', 'origin', 'unset');
  const find = (url: string, env = {}) => {
    repo.git('remote', 'set-url', 'origin', url);
    return startApp(env).client.pulls.repository({ repo: repo.root });
  };
  const shop = { repository: PROJECT.path, forge: { pull: 'merge request', sign: '!' } };
  expect(await find(`git@gitlab.com:${PROJECT.path}.git`)).toMatchObject({ ...shop, host: 'gitlab.com' });
  const own = { GITLAB_URL: 'https://git.example:8443/gitlab' };
  expect(await find(`ssh://git@git.example:2222/${PROJECT.path}.git`, own)).toMatchObject(shop);
  const job = {
    CI_SERVER_URL: own.GITLAB_URL,
    CI_PROJECT_PATH: 'me/shop',
    CI_MERGE_REQUEST_PROJECT_PATH: PROJECT.path,
  };
  expect(await find('https://gitlab-ci-token:x@git.example:8443/gitlab/me/shop.git', job)).toMatchObject(
    shop,
  );
});

test('a merge request opens by !NUMBER or by any of its pages, with its issues but no confidential one', async () => {
  const { site, pull, client, at } = await startMergeRequest();
  site.issues.push(
    { number: 3, title: 'Keep receipts', body: 'Always.' },
    { number: 4, title: 'A breach', body: 'Secret.', isConfidential: true },
  );
  pull.body = 'Implements #3, and closes #4.';
  for (const typed of ['!1', `${site.urlOf(1)}/diffs?view=inline#note_5`]) {
    const { pull: opened, requirements, notes } = await client.pulls.fetch({ ...at, pull: typed });
    expect(opened).toMatchObject({ number: 1, url: site.urlOf(1), repository: PROJECT.path });
    expect(requirements.map(({ path }) => path)).toEqual(['merge request !1', 'issue #3']);
    expect(notes).toEqual([expect.stringContaining(`${PROJECT.path}#4`)]);
  }
  pull.isPrepared = false;
  expect((await problemFrom(client.pulls.fetch(at))).message).toBe('GitLab has no diff for !1 yet.');
  expect((await problemFrom(client.pulls.fetch({ ...at, pull: '9' }))).message).toContain(
    `did not find ${PROJECT.path}/merge_requests/9.`,
  );
});

test('the list is whole, names a fork, and no longer awaits someone who has reviewed', async () => {
  const { site, pull, client, at } = await startMergeRequest({ env: { GITLAB_TOKEN: 'maintainer-token' } });
  site.pulls.push(...Array.from({ length: 101 }, (_, index) => ({ ...pull, number: index + 2 })));
  Object.assign(site.pull(102), { fork: 'partners/forks', reviewers: { maintainer: 'unreviewed' } });
  site.pull(101).reviewers = { maintainer: 'reviewed', reporter: 'review_started' };
  const listed = await client.pulls.list({ repo: at.repo });
  expect(listed).toHaveLength(102);
  expect(listed.slice(0, 2)).toMatchObject([
    { number: 102, isFork: true, headRef: 'partners/forks:feat' },
    { number: 101, isFork: false, headRef: 'feat' },
  ]);
  expect(await client.pulls.awaiting(at)).toMatchObject([{ number: 102 }]);
});

test('a public project is reviewed with no token, and says that its comments were not read', async () => {
  const { site, client, at, review } = await startMergeRequest({ env: { GITLAB_TOKEN: '' } });
  site.isPrivate = false;
  expect((await client.pulls.fetch(at)).notes).toEqual([
    'GitLab shows comments only to a token, so threads and dismissals were not read.',
  ]);
  const plan = await client.pulls.preview({ ...at, runId: await review({ useModel: false }) });
  expect(plan).toMatchObject({ viewer: null, summaries: [{ action: 'create' }] });
});

test('a dismissal in an internal note is not read, since the summary would quote it', async () => {
  const files = {
    base: { 'a.txt': 'one\n' },
    tip: { 'a.txt': '<<<<<<< ours\none\n=======\ntwo\n>>>>>>> theirs\n' },
  };
  const { site, client, at, review } = await startMergeRequest({ files });
  const runId = await review({ useModel: false });
  const result = async () => (await client.pulls.preview({ ...at, runId })).result;
  const note = site.addNote(1, 'maintainer', `assay dismiss ${(await result()).findings[0].id}: a sample`);
  expect((await result()).dismissed).toHaveLength(1);
  note.isInternal = true;
  expect((await result()).dismissed).toEqual([]);
});

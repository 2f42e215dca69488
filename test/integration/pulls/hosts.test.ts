import { expect, test } from 'vitest';
import { problemFrom, startApp } from '../../support/app.ts';
import { TestRepo } from '../../support/repo.ts';

function cloneOf(remote: string) {
  const repo = TestRepo.init();
  repo.git('remote', 'add', 'origin', remote);
  return { repo: repo.root };
}

const GITEA = { GITEA_URL: 'https://git.example.invalid/code/', GITEA_TOKEN: 'for-gitea' };
const ACTIONS = {
  GITEA_ACTIONS: 'true',
  GITEA_TOKEN: 'for-the-job',
  GITHUB_SERVER_URL: 'https://git.example.invalid',
  GITHUB_API_URL: 'https://git.example.invalid/api/v1',
  GITHUB_REPOSITORY: 'acme/shop',
};

test.each([
  ['https://git.example.invalid/code/acme/shop.git', GITEA, 'gitea', 'environment'],
  ['ssh://git@git.example.invalid:2222/acme/shop.git', GITEA, 'gitea', 'environment'],
  ['git@codeberg.org:acme/shop.git', GITEA, 'gitea', null],
  ['https://codeberg.org/acme/shop', { GITEA_TOKEN: 'for-no-host' }, 'gitea', null],
  ['https://gitlab.com/acme/shop.git', { GITLAB_URL: GITEA.GITEA_URL, GITLAB_TOKEN: 'x' }, 'gitlab', null],
  ['https://gitlab.com/acme/shop.git', { GITHUB_TOKEN: 'x', ...GITEA }, 'gitlab', null],
  ['/srv/mirror.git', ACTIONS, 'gitea', 'environment'],
])(
  '%s finds its forge, and only the token that was given for it: %o',
  async (remote, env, kind, tokenSource) => {
    expect(await startApp(env).client.pulls.repository(cloneOf(remote))).toMatchObject({
      forge: { kind },
      repository: 'acme/shop',
      tokenSource,
    });
  },
);

test('an unknown server gets a question that names every kind, and the answer is kept', async () => {
  const { client } = startApp(GITEA);
  const at = cloneOf('https://someone:secret@code.example.invalid:8443/acme/shop.git');
  const url = 'https://code.example.invalid:8443';
  expect(await problemFrom(client.pulls.list(at))).toMatchObject({
    code: 'GITHUB_HOST_UNTRUSTED',
    message: expect.stringContaining('a GitHub, GitLab or Gitea server?'),
    hint: expect.stringMatching(/githubEnterpriseUrls.*GITLAB_URL.*GITEA_URL/),
  });
  expect(await client.pulls.unknownHost(at)).toBe(url);
  const pull = 'https://other.example.invalid/a/b/c/-/merge_requests/3/diffs';
  expect(await problemFrom(client.pulls.fetch({ ...at, pull }))).toMatchObject({
    code: 'GITHUB_HOST_UNTRUSTED',
  });
  expect(await client.pulls.unknownHost({ ...at, pull })).toBe('https://other.example.invalid');

  await client.settings.update({ forgeUrls: { gitea: [url] } });
  expect(await client.pulls.repository(at)).toMatchObject({ forge: { name: 'Gitea' }, tokenSource: null });
  // With no token nothing is asked unprompted, so these answer although the server does not exist.
  expect(await client.pulls.awaiting(at)).toEqual([]);
  expect(await client.pulls.ofBranch({ ...at, branch: 'main' })).toBeNull();
});

test('an address that is none, or the URL of an issue, is refused with what to write', async () => {
  const at = cloneOf('https://git.example.invalid/code/acme/shop.git');
  expect(
    await problemFrom(startApp({ GITEA_URL: 'git.example.invalid' }).client.pulls.list(at)),
  ).toMatchObject({
    code: 'GITEA_URL_INVALID',
  });
  const pull = 'https://git.example.invalid/code/acme/shop/issues/3';
  expect(await problemFrom(startApp(GITEA).client.pulls.fetch({ ...at, pull }))).toMatchObject({
    code: 'PULL_INVALID',
    hint: expect.stringContaining('/code/OWNER/NAME/pulls/12'),
  });
});

const ON_GITHUB = 'https://github.com/acme/shop.git';
const ON_GITLAB = 'https://gitlab.com/acme/shop.git';
const GITLAB_JOB = { CI_SERVER_URL: 'https://gitlab.com', CI_PROJECT_PATH: 'acme/jobs' };

test.each([
  [{ origin: ON_GITHUB, upstream: ON_GITLAB }, { GITHUB_TOKEN: 'x' }, 'github'],
  [{ origin: 'https://codeberg.org/acme/shop.git', github: ON_GITHUB }, { GH_TOKEN: 'x' }, 'github'],
  [{ origin: ON_GITHUB }, { ...GITLAB_JOB, GITHUB_TOKEN: 'x' }, 'github'],
  [{ origin: ON_GITHUB }, { ...GITLAB_JOB, GITHUB_TOKEN: 'x', GITLAB_TOKEN: 'y' }, 'github'],
  [{ origin: ON_GITHUB, mirror: ON_GITLAB }, { GITLAB_TOKEN: 'y' }, 'github'],
  [{ origin: ON_GITLAB, mirror: ON_GITHUB }, { GITHUB_TOKEN: 'x', GITLAB_TOKEN: 'y' }, 'gitlab'],
  [{ origin: ON_GITHUB }, { GITHUB_TOKEN: 'x', GITLAB_URL: 'https://me:y@gitlab.com/a/b.git' }, 'github'],
  [{ origin: ON_GITHUB }, { GITHUB_TOKEN: 'x', GITEA_URL: 'git.example.invalid' }, 'github'],
  [{ origin: '/srv/mirror.git' }, { ...ACTIONS, GITEA_URL: 'https://public.example.invalid' }, 'gitea'],
])('with the remotes %o and the variables %o, the forge is %s', async (remotes, env, kind) => {
  const repo = TestRepo.init();
  for (const [name, url] of Object.entries(remotes)) repo.git('remote', 'add', name, url);
  expect(await startApp(env).client.pulls.repository({ repo: repo.root })).toMatchObject({
    forge: { kind },
    repository: 'acme/shop',
  });
});

test.each(['GITLAB_HOST', 'GITLAB_URI', 'GL_HOST'])(
  'a token for the server in %s is not gitlab.com’s',
  async (variable) => {
    const { client } = startApp({ [variable]: 'git.example.invalid', GITLAB_TOKEN: 'x' });
    expect(await client.pulls.repository(cloneOf(ON_GITLAB))).toMatchObject({ tokenSource: null });
  },
);

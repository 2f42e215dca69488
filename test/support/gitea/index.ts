import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Page, Person, Step, TestForge } from '../forges/driver.ts';
import type { TestRepo } from '../repo.ts';
import { ADMIN, PASSWORD, startGiteaServer } from './server.ts';

const ACCESS: Record<Person, string> = {
  maintainer: 'write',
  colleague: 'write',
  contributor: 'read',
  reader: 'read',
};
const STATES = { passed: 'success', failed: 'failure', running: 'pending' };
const STEPS: Record<Step, RegExp> = {
  patches: /^GET .*\.diff$/,
  review: /^POST .*\/reviews$/,
  summary: /^POST .*\/issues\/\d+\/comments$/,
  status: /^POST .*\/statuses\//,
  reply: /^POST .*\/reviews$/,
  merge: /^POST .*\/merge$/,
};

/** A real Gitea with the organisation `acme` and four people, none of whom administers anything. */
export async function startGitea() {
  const server = await startGiteaServer();
  const tokens: Record<string, string> = {};

  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- whatever Gitea answers
  async function api(who: string, line: string, body?: object): Promise<any> {
    const [method, path] = line.split(' ');
    const authorization = tokens[who] ? `token ${tokens[who]}` : `Basic ${btoa(`${who}:${PASSWORD}`)}`;
    const response = await fetch(`${server.url}/api/v1${path}`, {
      method,
      headers: { authorization, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${line}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  }

  async function all(path: string) {
    const items = [];
    for (let page = 1, more = true; more; page++) {
      const some = await api(ADMIN, `GET ${path}?page=${page}`);
      items.push(...some);
      more = some.length > 0;
    }
    return items;
  }

  for (const username of [ADMIN, ...Object.keys(ACCESS)]) {
    const account = { username, password: PASSWORD, email: `${username}@example.invalid` };
    if (username !== ADMIN)
      await api(ADMIN, 'POST /admin/users', { ...account, must_change_password: false });
    // The scopes that the manual asks for.
    const scopes = username === ADMIN ? ['all'] : ['write:repository', 'write:issue', 'read:user'];
    tokens[username] = (
      await api(username, `POST /users/${username}/tokens`, { name: 'tests', scopes })
    ).sha1;
  }
  await api(ADMIN, 'POST /orgs', { username: 'acme' });
  let made = 0;

  /** A new repository each time. */
  async function openPull(origin: TestRepo, { isFork = false, title = 'Make the change' } = {}) {
    const name = `shop-${++made}`;
    const repo = `/repos/acme/${name}`;
    // The relay is in this process, so git must not block it.
    const pushTo = (owner: string, ...refs: string[]) => {
      const url = `${server.url.replace('//', `//${ADMIN}:${tokens[ADMIN]}@`)}/${owner}/${name}.git`;
      return promisify(execFile)('git', ['push', '--quiet', '--force', url, ...refs], { cwd: origin.root });
    };
    const until = async (isDone: () => Promise<boolean>) => {
      while (!(await isDone().catch(() => false))) await sleep(100);
    };

    await api(ADMIN, 'POST /orgs/acme/repos', { name, private: true, default_branch: 'main' });
    for (const [person, permission] of Object.entries(ACCESS))
      await api(ADMIN, `PUT ${repo}/collaborators/${person}`, { permission });
    await pushTo('acme', 'main', ...(isFork ? [] : ['feat']));
    await until(async () => !(await api(ADMIN, `GET ${repo}`)).empty);
    if (isFork) {
      await api('contributor', `POST ${repo}/forks`, {});
      await pushTo('contributor', 'feat');
    } else await api(ADMIN, `PUT ${repo}/collaborators/contributor`, { permission: 'write' });
    const opened = { title, base: 'main', head: isFork ? 'contributor:feat' : 'feat' };
    const { number, html_url: url } = await api('contributor', `POST ${repo}/pulls`, opened);
    const pull = `${repo}/pulls/${number}`;
    const head = () => origin.git('rev-parse', 'feat');

    const review = (person: Person, fields: object) =>
      api(person, `POST ${pull}/reviews`, { event: 'COMMENT', commit_id: head(), ...fields });
    const startThread = (person: Person, path: string, line: number, body: string) =>
      review(person, { comments: [{ path, new_position: line, body }] });

    async function read(): Promise<Page> {
      const { state, merged, head } = await api(ADMIN, `GET ${pull}`);
      const reviews = (await all(`${pull}/reviews`)).filter(({ state }) => state !== 'PENDING');
      const comments = [];
      for (const { id } of reviews)
        comments.push(...(await api(ADMIN, `GET ${pull}/reviews/${id}/comments`)));
      const notes = await api(ADMIN, `GET ${repo}/issues/${number}/comments`);
      const statuses = (await all(`${repo}/statuses/${head.sha}`)).sort((a, b) => b.id - a.id);
      return {
        state: merged ? 'merged' : state,
        lineComments: comments
          .sort((a, b) => a.id - b.id)
          .map(({ user, path, position, original_position, body }) => ({
            author: user.login,
            path,
            side: position ? 'tip' : 'base',
            line: position || original_position,
            body,
          })),
        texts: [...reviews, ...notes].flatMap(({ body }) => body || []),
        approvedBy: reviews.filter(({ state }) => state === 'APPROVED').map(({ user }) => user.login),
        status: statuses.find(({ context }) => context === 'assay')?.status ?? null,
      };
    }

    const forge: TestForge = {
      number,
      url,
      envOf: (person) => ({ GITEA_URL: server.url, GITEA_TOKEN: tokens[person] }),
      checkout() {
        const clone = origin.clone('--single-branch', '--branch=main');
        clone.git('remote', 'set-url', 'origin', `${server.url}/acme/${name}.git`);
        return clone;
      },
      async push() {
        await pushTo(isFork ? 'contributor' : 'acme', 'feat');
        const ref = `GET ${repo}/git/refs/pull/${number}/head`;
        await until(async () => [await api(ADMIN, ref)].flat()[0].object.sha === head());
      },
      close: () => api(ADMIN, `PATCH ${pull}`, { state: 'closed' }),
      openIssue: async (title, body) => (await api(ADMIN, `POST ${repo}/issues`, { title, body })).number,
      describe: (body) => api('contributor', `PATCH ${repo}/issues/${number}`, { body }),
      startThread,
      async reply(person, index, body) {
        const { path, line } = (await read()).lineComments[index];
        await startThread(person, path, line, body);
      },
      comment: (person, body) => api(person, `POST ${repo}/issues/${number}/comments`, { body }),
      decide: (person, decision) =>
        review(person, { event: decision === 'approve' ? 'APPROVED' : 'REQUEST_CHANGES', body: 'Decided.' }),
      requestReview: (person) => api(ADMIN, `POST ${pull}/requested_reviewers`, { reviewers: [person] }),
      async requestTeamReview(members) {
        const team = { name: `${name}-reviewers`, permission: 'write', units: ['repo.code', 'repo.pulls'] };
        const { id } = await api(ADMIN, 'POST /orgs/acme/teams', team);
        for (const person of members) await api(ADMIN, `PUT /teams/${id}/members/${person}`);
        await api(ADMIN, `PUT /teams/${id}${repo}`);
        await api(ADMIN, `POST ${pull}/requested_reviewers`, { team_reviewers: [team.name] });
      },
      requireChecks: () =>
        api(ADMIN, `POST ${repo}/branch_protections`, {
          rule_name: 'main',
          enable_status_check: true,
          status_check_contexts: ['build', 'assay'],
        }),
      async tryMerge() {
        await until(async () => (await api(ADMIN, `GET ${pull}`)).mergeable);
        return api('maintainer', `POST ${pull}/merge`, { Do: 'merge' }).then(
          () => true,
          (error: Error) => (/: 405 .*status checks/.test(error.message) ? false : Promise.reject(error)),
        );
      },
      report: (context, state) =>
        api(ADMIN, `POST ${repo}/statuses/${head()}`, { context, state: STATES[state] }),
      read,
      onNext: (step, interruption) => server.onNext(STEPS[step], interruption),
    };
    return { ...forge, repo, pull };
  }

  return { ...server, api, tokens, openPull };
}

export type Gitea = Awaited<ReturnType<typeof startGitea>>;

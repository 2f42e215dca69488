import { AssayError } from '#contract/errors.ts';
import { pullName } from '#contract/forges.ts';
import { pullBranch, type PullRequest } from '#contract/pulls.ts';
import type { Range } from '#contract/range.ts';
import { shortId } from '#contract/wording.ts';
import { findCommit, findMergeBase, gitComplaint, isShallow, type Repo } from '../git/index.ts';
import type { Forge } from './forge.ts';
import { repositoryUrl } from './hosts/host.ts';

/** Tried in turn on a shallow clone, until the merge base is certain. */
const DEPTHS = ['--deepen=50', '--deepen=500', '--unshallow'];

interface Source {
  from: string;
  env?: NodeJS.ProcessEnv;
}

/** The user's own remote and credentials first. Git sends the token only to the trusted address, with no redirect. */
function sourcesOf({ kind, hosted, token }: Forge): Source[] {
  const { host, remote } = hosted;
  const header = `http.${host.webUrl}/.extraheader`;
  const settings = [
    // An empty value drops the header that a CI checkout leaves behind; GitHub refuses two.
    [header, ''],
    [header, `Authorization: Basic ${btoa(`${kind.gitUser}:${token}`)}`],
    ['http.followRedirects', 'false'],
  ];
  const given = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const env: NodeJS.ProcessEnv = { GIT_CONFIG_COUNT: String(given + settings.length) };
  for (const [index, [key, value]] of settings.entries()) {
    env[`GIT_CONFIG_KEY_${given + index}`] = key;
    env[`GIT_CONFIG_VALUE_${given + index}`] = value;
  }
  const direct = { from: `${repositoryUrl(hosted)}.git`, ...(token !== null && { env }) };
  return remote === null ? [direct] : [{ from: remote }, direct];
}

function hintForFetch(complaints: string): string {
  if (complaints === '') return 'Try again, to get its newest commit.';
  if (/certificate/i.test(complaints))
    return 'Git has its own certificates. Name the issuer’s file with `git config http.sslCAInfo FILE`.';
  if (/proxy|CONNECT tunnel|\b407\b/i.test(complaints))
    return 'Check the proxy’s address, user and password, also in git’s own http.proxy.';
  if (
    /Authentication failed|could not read (Username|Password)|Permission denied|not found|\b40[13]\b/i.test(
      complaints,
    )
  )
    return 'Check that `git fetch` works in a terminal, or that the token may read the repository’s contents. Then try again.';
  return 'Check your connection, and that `git fetch` works in a terminal. Then try again.';
}

/** With no destination and no refmap, no ref is written. A server may refuse bare ids, so refs are tried too. */
async function fetchCommits(repo: Repo, forge: Forge, pull: PullRequest, depth: string[]): Promise<void> {
  const options = [
    '--quiet',
    '--no-tags',
    '--no-prune',
    '--no-recurse-submodules',
    '--no-write-fetch-head',
    '--refmap=',
  ];
  const wanted = [
    [pull.head, pull.base],
    [forge.kind.headRef(pull.number), `refs/heads/${pull.baseRef}`],
  ];
  const complaints: string[] = [];
  for (const { from, env } of sourcesOf(forge)) {
    for (const names of wanted) {
      const result = await repo.git.run(['fetch', ...options, ...depth, '--end-of-options', from, ...names], {
        expectedExitCodes: [0, 1, 128],
        detached: true,
        signal: forge.signal,
        env: { ...forge.proxyEnv, ...env },
      });
      if (result.exitCode === 0 && (await hasCommits(repo, pull))) return;
      if (result.exitCode !== 0) complaints.push(gitComplaint(result));
    }
  }
  throw new AssayError(
    'FETCH_FAILED',
    `Could not fetch ${pull.forge.sign}${pull.number} at ${shortId(pull.head)}: ${complaints[0] ?? 'it has moved on'}`,
    {
      hint: hintForFetch(complaints.join('\n')),
    },
  );
}

async function hasCommits(repo: Repo, { head, base }: PullRequest): Promise<boolean> {
  // In a partial clone, looking for a commit would fetch it.
  const local = { ...repo, git: repo.git.with({ GIT_NO_LAZY_FETCH: '1' }) };
  return (await findCommit(local, head)) !== null && (await findCommit(local, base)) !== null;
}

/** Where a shallow clone cuts either side short, a later merge base may lie behind the cut. */
async function findCertainMergeBase(repo: Repo, { head, base }: PullRequest): Promise<string | null> {
  const found = await findMergeBase(repo, base, head);
  if (found === null || !(await isShallow(repo))) return found;
  return (await repo.git.text(['rev-list', '--max-parents=0', head, base, `^${found}`])) === ''
    ? found
    : null;
}

/** Fetches as much as it takes to know the commit at which the pull request left its base branch. */
export async function fetchMergeBase(repo: Repo, forge: Forge, pull: PullRequest): Promise<string> {
  if (!(await hasCommits(repo, pull)))
    await fetchCommits(repo, forge, pull, (await isShallow(repo)) ? ['--depth=50'] : []);
  let found = await findCertainMergeBase(repo, pull);
  for (const depth of DEPTHS) {
    if (found !== null || !(await isShallow(repo))) break;
    await fetchCommits(repo, forge, pull, [depth]);
    found = await findCertainMergeBase(repo, pull);
  }
  found ??= await findMergeBase(repo, pull.base, pull.head);
  if (found !== null) return found;
  throw new AssayError(
    'NO_MERGE_BASE',
    `The ${pullName(pull.forge, pull.number)} shares no commit with ${pull.baseRef}.`,
    { hint: `Check its base branch on ${pull.forge.name}.` },
  );
}

/** Keeps the head under a ref of Assay's own, which gives stored runs and comments a name that outlives a push. */
export async function fetchRange(repo: Repo, forge: Forge, pull: PullRequest): Promise<Range> {
  const commit = await fetchMergeBase(repo, forge, pull);
  const branch = `refs/assay/${pullBranch(pull.number, forge.hosted)}`;
  await repo.git.run(['update-ref', '--no-deref', branch, pull.head]);
  return { branch, base: { kind: 'since', commit, name: pull.baseRef } };
}

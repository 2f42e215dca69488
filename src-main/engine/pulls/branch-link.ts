import type { PullRequest, PullSummary } from '#contract/pulls.ts';
import { findBranchNames, findCommit, listRemotes, type BranchNames, type Repo } from '../git/index.ts';
import type { Forge } from './forge.ts';
import { readRemotes, type Remote } from './hosts/remotes.ts';

// A branch and a pull request belong together where the pull request comes from a branch of that name, in the repository
// itself or in a fork that is one of this clone's remotes. A stranger's fork may use any name, and a colleague may
// have pushed a name that is also in use here for other work.

const MOST_FORMER_TIPS = 200;

/** Whose branch it can be: the owner of the remote that has its copy, or else any, with the repository's first. */
function listOwners({ hosted }: Forge, remotes: readonly Remote[], copyAt: string | undefined): string[] {
  const owner = remotes.find(({ remote }) => remote === copyAt)?.place?.owner;
  if (owner !== undefined) return [owner];
  return [...new Set([hosted.owner, ...remotes.flatMap(({ place }) => place?.owner ?? [])])];
}

/** A fork's branch is written `owner:branch`, and the name of a branch holds no colon. */
function sourceOf({ hosted }: Forge, { isFork, headRef }: PullSummary): { owner: string; branch: string } {
  const colon = headRef.lastIndexOf(':');
  const owner = isFork ? headRef.slice(0, Math.max(colon, 0)) : hosted.owner;
  return { owner: owner.toLowerCase(), branch: headRef.slice(colon + 1) };
}

function comesFrom(forge: Forge, pull: PullSummary, branch: string, owners: readonly string[]): boolean {
  const source = sourceOf(forge, pull);
  return source.branch === branch && owners.some((owner) => owner.toLowerCase() === source.owner);
}

/** Whether a local branch tracks the pull request's, or holds one of its commits, now or before an amend or a rebase. */
async function isSameWork(
  repo: Repo,
  { branch, isLocal, remote }: BranchNames,
  pull: PullSummary & { base?: string },
): Promise<boolean> {
  const ref = `refs/heads/${branch}`;
  if (!isLocal || (await findCommit(repo, ref)) === pull.head) return true;
  // In a partial clone, looking for a commit would fetch it.
  const git = repo.git.with({ GIT_NO_LAZY_FETCH: '1' });
  const copy = remote === undefined ? [] : [`refs/remotes/${remote}/${branch}`];
  if (copy.includes(await git.text(['for-each-ref', '--format=%(upstream)', ref]))) return true;
  const bases = [
    ...(pull.base ? [pull.base] : []),
    `refs/heads/${pull.baseRef}`,
    ...(await listRemotes(repo)).flatMap((one) => [
      `refs/remotes/${one}/${pull.baseRef}`,
      `refs/remotes/${one}/HEAD`,
    ]),
  ];
  const countWithout = (excluded: string[]): Promise<string> =>
    git.text(['rev-list', '--count', '--ignore-missing', pull.head, ...copy, '--not', ...excluded, '--']);
  const formerTips = await git.text([
    'rev-list',
    '--walk-reflogs',
    `--max-count=${MOST_FORMER_TIPS}`,
    ref,
    '--',
  ]);
  const tips = [ref, ...formerTips.split('\n').filter(Boolean)];
  return (await countWithout([...bases, ...tips])) !== (await countWithout(bases));
}

/** `name` may be a remote's copy, such as `origin/fix`. Of several open pull requests, the last updated. */
export async function findPullOfBranch(
  repo: Repo,
  forge: Forge,
  name: string,
): Promise<{ pull: PullSummary; branch: string } | null> {
  const names = await findBranchNames(repo, name);
  const { branch, isLocal, copies } = names;
  // A commit or a tag.
  if (!isLocal && copies.length === 0) return null;
  const owners = listOwners(forge, await readRemotes(repo, [forge.hosted.host]), names.remote);
  for (const owner of owners) {
    const pulls = await forge.listPulls({ owner, branch });
    const pull = pulls.find((one) => comesFrom(forge, one, branch, owners));
    if (pull && (await isSameWork(repo, names, pull))) return { pull, branch };
  }
  return null;
}

/** The branch that a pull request comes from, where this clone has it or its copy on a remote. */
export async function findBranchOfPull(
  repo: Repo,
  forge: Forge,
  pull: PullRequest,
): Promise<BranchNames | null> {
  if (forge.hosted.isForeign) return null;
  const names = await findBranchNames(repo, sourceOf(forge, pull).branch);
  if (!names.isLocal && names.remote === undefined) return null;
  // A branch can be pushed to more than one remote.
  const isSameCommit = (await findCommit(repo, `refs/heads/${names.branch}`)) === pull.head;
  const remotes = await readRemotes(repo, [forge.hosted.host]);
  const owners = listOwners(forge, remotes, isSameCommit ? undefined : names.remote);
  return comesFrom(forge, pull, names.branch, owners) && (await isSameWork(repo, names, pull)) ? names : null;
}

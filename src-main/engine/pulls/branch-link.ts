import type { PullSummary } from '#contract/pulls.ts';
import { findBranchNames, findCommit, type Repo } from '../git/index.ts';
import type { Forge } from './forge.ts';
import { readRemotes } from './hosts/remotes.ts';

// A branch and a pull request belong together where the pull request comes from a branch of that name, in the repository
// itself or in a fork that is one of this clone's remotes. A stranger's fork may use any name.

/** The repository's owner first. */
async function listOwners(repo: Repo, { hosted }: Forge): Promise<string[]> {
  const remotes = await readRemotes(repo, [hosted.host]);
  return [...new Set([hosted.owner, ...remotes.flatMap(({ place }) => place?.owner ?? [])])];
}

function sourceBranchOf({ isFork, headRef }: PullSummary, owners: readonly string[]): string | null {
  if (!isFork) return headRef;
  const owner = owners.find((one) => headRef.toLowerCase().startsWith(`${one.toLowerCase()}:`));
  return owner === undefined ? null : headRef.slice(owner.length + 1);
}

/** `name` may be a remote's copy, such as `origin/fix`. Of several open pull requests, the last updated. */
export async function findPullOfBranch(
  repo: Repo,
  forge: Forge,
  name: string,
): Promise<{ pull: PullSummary; branch: string } | null> {
  const { branch, isLocal, others } = await findBranchNames(repo, name);
  // A commit or a tag.
  if (!isLocal && others.length === 0) return null;
  const owners = await listOwners(repo, forge);
  for (const owner of owners) {
    const pulls = await forge.listPulls({ owner, branch });
    const pull = pulls.find((one) => sourceBranchOf(one, owners) === branch);
    if (pull) return { pull, branch };
  }
  return null;
}

/** The local branch that a pull request comes from. */
export async function findBranchOfPull(repo: Repo, forge: Forge, pull: PullSummary): Promise<string | null> {
  const branch = forge.hosted.isForeign ? null : sourceBranchOf(pull, await listOwners(repo, forge));
  return branch !== null && (await findCommit(repo, `refs/heads/${branch}`)) !== null ? branch : null;
}

import type { Repo } from './repo.ts';
import { isAncestor } from './revisions.ts';

interface BranchTip {
  /** As people write it: `feat`, `origin/feat`. */
  ref: string;
  commit: string;
}

/** Whether the remote once held `local`'s commit, which is so after a force-push too. */
async function isSuperseded(
  repo: Repo,
  local: string,
  remote: { name: string; commit: string },
): Promise<boolean> {
  if (await isAncestor(repo, local, remote.commit)) return true;
  const args = ['merge-base', '--fork-point', remote.name, local];
  return (await repo.git.text(args, { expectedExitCodes: [0, 1] })) === local;
}

/**
 * The newest state of a branch: the tip of the remote branch that it tracks, unless it has commits of its own
 * that were never pushed. Null for a name that is no branch's.
 */
export async function findBranchTip(repo: Repo, branch: string): Promise<BranchTip | null> {
  const [asLocal, asRemote] = [`refs/heads/${branch}`, `refs/remotes/${branch}`];
  const format = '--format=%(refname) %(objectname) %(upstream)';
  const listing = await repo.git.text([
    'for-each-ref',
    format,
    asLocal,
    asRemote,
    `refs/remotes/*/${branch}`,
  ]);
  const refs = listing.split('\n').map((line) => {
    const [name = '', commit = '', upstream = ''] = line.split(' ');
    return { name, commit, upstream };
  });
  const named = (name: string): (typeof refs)[number] | undefined => refs.find((ref) => ref.name === name);

  const local = named(asLocal);
  // A branch that tracks the trunk has no copy: only refs of its own name are listed.
  const copy = local && named(local.upstream);
  const isCopyNewer = copy && copy.commit !== local.commit && (await isSuperseded(repo, local.commit, copy));
  const newest =
    (isCopyNewer ? copy : local) ??
    named(asRemote) ??
    named(`refs/remotes/origin/${branch}`) ??
    refs.find(({ name }) => name.endsWith(`/${branch}`));
  return newest ? { ref: newest.name.replace(/^refs\/(heads|remotes)\//, ''), commit: newest.commit } : null;
}

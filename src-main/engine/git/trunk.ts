import { findGitFlowParents } from './git-flow.ts';
import type { Repo } from './repo.ts';
import { findMergeBase, isAncestor, listRemotes } from './revisions.ts';

export interface Trunk {
  name: string;
  commit: string;
}

const ALWAYS_TRUNKS = ['main', 'master', 'trunk'];
const USUAL_TRUNKS = [...ALWAYS_TRUNKS, 'develop', 'development', 'dev'];

export const isTrunkName = (branch: string): boolean => USUAL_TRUNKS.includes(branch);

interface Refs {
  byName: Map<string, { commit: string; target: string }>;
  /** The remotes that the trunk is looked for on. */
  homes: string[];
}

async function readRefs(repo: Repo): Promise<Refs> {
  const format = '--format=%(refname) %(objectname) %(symref)';
  const [listing, remotes] = await Promise.all([
    repo.git.text(['for-each-ref', format, 'refs/heads', 'refs/remotes']),
    listRemotes(repo),
  ]);
  const rows = listing.split('\n').map((line) => line.split(' '));
  return {
    byName: new Map(rows.map(([ref = '', commit = '', target = '']) => [ref, { commit, target }])),
    // Other remotes are usually contributors' forks, whose `main` may be the very work under review.
    homes: remotes.filter((remote, index) => index === 0 || remote === 'upstream'),
  };
}

/** `origin/main` gives `main`. */
function withoutRemote({ byName, homes }: Refs, name: string): string {
  const remote = homes.find((one) => name.startsWith(`${one}/`) && !byName.has(`refs/heads/${name}`));
  return remote ? name.slice(remote.length + 1) : name;
}

/** Whether `tip` forks from `candidate` at a later commit than it does from `best`. */
async function forksLater(
  repo: Repo,
  candidate: Trunk,
  best: Trunk,
  tip: string | undefined,
): Promise<boolean> {
  if (tip === undefined || candidate.commit === best.commit) return false;
  const [ours, theirs] = await Promise.all(
    [candidate, best].map(({ commit }) => findMergeBase(repo, commit, tip)),
  );
  return Boolean(ours && ours !== theirs && (!theirs || (await isAncestor(repo, theirs, ours))));
}

async function newestCopy(
  repo: Repo,
  refs: Refs,
  branch: string,
  tip: string | undefined,
): Promise<Trunk | null> {
  let best: Trunk | null = null;
  for (const name of [branch, ...refs.homes.map((remote) => `${remote}/${branch}`)]) {
    const commit = refs.byName.get(name === branch ? `refs/heads/${name}` : `refs/remotes/${name}`)?.commit;
    if (!commit || commit === best?.commit) continue;
    const copy: Trunk = { name, commit };
    if (!best || (await isAncestor(repo, best.commit, commit)) || (await forksLater(repo, copy, best, tip)))
      best = copy;
  }
  return best;
}

/** Of a branch and its remote copies, the one that leaves the least of other people's work in a review of `tip`. */
export async function findNewestCopy(repo: Repo, name: string, tip: string): Promise<Trunk | null> {
  const refs = await readRefs(repo);
  return newestCopy(repo, refs, withoutRemote(refs, name), tip);
}

/** The branch that work merges into: the local one, or a remote's where that is ahead. Null if none is known. */
export async function findTrunk(
  repo: Repo,
  reviewed?: { branch: string; commit: string },
): Promise<Trunk | null> {
  const refs = await readRefs(repo);
  const [branch, tip] = [withoutRemote(refs, reviewed?.branch ?? ''), reviewed?.commit];
  const [gitFlowParents, configured] = await Promise.all([
    findGitFlowParents(repo, branch),
    repo.git.text(['config', 'init.defaultBranch'], { expectedExitCodes: [0, 1] }),
  ]);

  let parent: Trunk | null = null;
  for (const name of gitFlowParents) {
    const copy = await newestCopy(repo, refs, name, tip);
    if (copy && (!parent || (await forksLater(repo, copy, parent, tip)))) parent = copy;
  }
  if (parent) return parent;

  const remoteDefaults = refs.homes
    .map(
      (remote) =>
        refs.byName.get(`refs/remotes/${remote}/HEAD`)?.target.slice(`refs/remotes/${remote}/`.length) ?? '',
    )
    // A clone of someone's checkout records whichever branch they were on as the default.
    .filter((name) => ALWAYS_TRUNKS.includes(name) || name !== branch);
  for (const name of [...remoteDefaults, ...USUAL_TRUNKS, configured]) {
    const copy = await newestCopy(repo, refs, name, tip);
    if (copy) return copy;
  }
  return null;
}

import { findTrunk, type Repo } from '../../git/index.ts';

/** Where all of a repository's branches are, read with a few commands however many there are. */
export interface Tips {
  /** Differs once the branch or a copy of it has moved. Empty for a name that is no branch's or pull request's. */
  stateOf(branch: string): string;
  /** Whether it names a remote's branch, as `origin/fix` does. */
  isRemote(name: string): boolean;
  /** Whether the trunk holds this tip of a branch. */
  isMerged(commit: string): boolean;
}

async function listRefs({ git }: Repo, ...filters: string[]): Promise<string[][]> {
  const refs = ['refs/heads', 'refs/remotes', 'refs/assay'];
  const listing = await git.text(['for-each-ref', '--format=%(refname) %(objectname)', ...filters, ...refs]);
  return listing.split('\n').map((line) => line.split(' '));
}

export async function readTips(repo: Repo): Promise<Tips> {
  const trunk = await findTrunk(repo);
  const [all, merged] = await Promise.all([
    listRefs(repo),
    trunk ? listRefs(repo, `--merged=${trunk.commit}`) : [],
  ]);
  const byShortName = Map.groupBy(all, ([ref = '']) => ref.replace(/^refs\/(remotes\/[^/]+|[^/]+)\//, ''));
  const byName = Map.groupBy(all, ([ref = '']) => ref.replace(/^refs\/[^/]+\//, ''));
  const mergedCommits = new Set(merged.map(([, commit]) => commit));
  return {
    stateOf: (branch) => (byShortName.get(branch) ?? byName.get(branch) ?? []).join(),
    isRemote: (name) => byName.get(name)?.some(([ref]) => ref === `refs/remotes/${name}`) ?? false,
    isMerged: (commit) => mergedCommits.has(commit),
  };
}

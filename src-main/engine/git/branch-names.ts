import type { Repo } from './repo.ts';
import { listRemotes } from './revisions.ts';

/** The names that one piece of work goes by. */
export interface BranchNames {
  /** Its name as a local branch, whether or not there is one. */
  branch: string;
  isLocal: boolean;
  /** Its copy on a remote, and the names that it had before a rename. */
  others: string[];
}

/** Each ref that exists, with the remote branch that it tracks. */
async function readRefs({ git }: Repo, refs: readonly string[]): Promise<Map<string, string>> {
  const listing = await git.text(['for-each-ref', '--format=%(refname) %(upstream:lstrip=2)', ...refs]);
  const pairs = listing
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(' '));
  return new Map(pairs.map(([ref = '', upstream = '']) => [ref, upstream]));
}

/** A name that another branch has taken since belongs to that branch. */
async function findFormerNames(repo: Repo, branch: string): Promise<string[]> {
  const args = [
    'log',
    '--walk-reflogs',
    '--grep-reflog=Branch: renamed',
    '--format=%gs',
    `refs/heads/${branch}`,
  ];
  const log = await repo.git.text([...args, '--'], { expectedExitCodes: [0, 128] });
  const refs = [...log.matchAll(/^Branch: renamed (refs\/heads\/\S+) to /gm)].map(([, ref = '']) => ref);
  const taken = refs.length > 0 ? await readRefs(repo, refs) : new Map();
  return refs.filter((ref) => !taken.has(ref)).map((ref) => ref.slice('refs/heads/'.length));
}

/**
 * Two forks can each have a `fix`, so only one remote's branch counts as the copy: the one that the local branch
 * tracks, or else the first that exists. An upstream of another name, such as the trunk, is no copy.
 */
export async function findBranchNames(repo: Repo, name: string): Promise<BranchNames> {
  const remotes = await listRemotes(repo);
  const remote = remotes.find((one) => name.startsWith(`${one}/`));
  const branch = remote === undefined ? name : name.slice(remote.length + 1);
  const copies = remotes.map((one) => `${one}/${branch}`);
  const refs = await readRefs(repo, [
    `refs/heads/${name}`,
    `refs/heads/${branch}`,
    ...copies.map((copy) => `refs/remotes/${copy}`),
  ]);
  const upstream = refs.get(`refs/heads/${branch}`);
  const copy =
    copies.find((one) => one === upstream) ??
    copies.find((one) => refs.has(`refs/remotes/${one}`)) ??
    copies[0];
  const isLocal = refs.has(`refs/heads/${name}`);
  if (refs.size === 0 || (name !== branch && (isLocal || name !== copy)))
    return { branch: name, isLocal, others: [] };

  const former = upstream === undefined ? [] : await findFormerNames(repo, branch);
  const isFormerCopy = remotes.some((one) => former.some((old) => upstream === `${one}/${old}`));
  return {
    branch,
    isLocal: upstream !== undefined,
    others: [copy, ...former, isFormerCopy ? upstream : undefined].filter((other) => other !== undefined),
  };
}

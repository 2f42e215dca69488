import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Repo } from './repo.ts';
import { listRemotes } from './revisions.ts';

/** The names that one piece of work goes by. */
export interface BranchNames {
  /** Its name as a local branch, whether or not there is one. */
  branch: string;
  isLocal: boolean;
  /** The remote that has its copy, if one does. */
  remote?: string;
  /** Its names on a remote. */
  copies: string[];
  /** The renames that led to its name. */
  renames: Rename[];
}

/** A rename in the reflog of `branch`. */
export interface Rename {
  branch: string;
  from: string;
  /** In seconds since 1970. */
  at: number;
}

/** HEAD is detached while a rebase is stopped, and git has no command that names its branch. */
export async function findBranchInRebase({ gitDir }: Repo): Promise<string | undefined> {
  const reads = ['rebase-merge', 'rebase-apply'].map((folder) =>
    readFile(join(gitDir, folder, 'head-name'), 'utf8'),
  );
  return /^refs\/heads\/(.+)/.exec(await Promise.any(reads).catch(() => ''))?.[1];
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

/** Those of one local branch, or of all. `git branch -c` copies the reflog, and the copy was never renamed. */
export async function listRenames({ git }: Repo, only?: string): Promise<Rename[]> {
  const options = ['--walk-reflogs', '--grep-reflog=^Branch: ', '--date=unix', '--format=%gD %gs'];
  const refs = only === undefined ? '--glob=refs/heads' : `refs/heads/${only}`;
  const log = await git.text(['log', ...options, refs, '--'], { expectedExitCodes: [0, 128] });
  const entries = log.matchAll(
    /^refs\/heads\/(\S+)@\{(\d+)\} Branch: (renamed|copied) refs\/heads\/(\S+) /gm,
  );
  const [renames, copies] = [[] as Rename[], new Set<string>()];
  for (const [, branch = '', at, action, from = ''] of entries) {
    if (action === 'copied') copies.add(branch);
    if (!copies.has(branch)) renames.push({ branch, from, at: Number(at) });
  }
  return renames;
}

/** A name that another branch has had since belongs to that branch. */
async function findRenamesOf(repo: Repo, branch: string): Promise<Rename[]> {
  const own = await listRenames(repo, branch);
  if (own.length === 0) return [];
  const refOf = ({ from }: Rename): string => `refs/heads/${from}`;
  const [taken, all] = await Promise.all([readRefs(repo, own.map(refOf)), listRenames(repo)]);
  return own.filter(
    (rename) =>
      !taken.has(refOf(rename)) && !all.some(({ from, at }) => from === rename.from && at > rename.at),
  );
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
    return { branch: name, isLocal, copies: [], renames: [] };

  const renames = upstream === undefined ? [] : await findRenamesOf(repo, branch);
  const isFormerCopy = remotes.some((one) => renames.some(({ from }) => upstream === `${one}/${from}`));
  return {
    branch,
    isLocal: upstream !== undefined,
    remote: remotes.find((one) => `${one}/${branch}` === copy && refs.has(`refs/remotes/${copy}`)),
    copies: [copy, isFormerCopy ? upstream : undefined].filter((one) => one !== undefined),
    renames,
  };
}

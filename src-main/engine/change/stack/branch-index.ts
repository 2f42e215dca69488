import { remember } from '#contract/remember.ts';
import { listRemotes, type Repo } from '../../git/index.ts';

/** Enough for months of work in a busy clone. Older entries only make the choice of parent less sure. */
const MOST_REFLOG_ENTRIES = 20_000;

export interface ReflogEntry {
  commit: string;
  seconds: number;
  /** Git's account of the step, such as `commit: Add tax` or `branch: Created from HEAD`. */
  action: string;
}

export interface IndexedBranch {
  /** As people write it: `feat`, `origin/feat`. */
  name: string;
  /** Without its remote, so the same for all copies of a branch. */
  shortName: string;
  isLocal: boolean;
  commit: string;
  /** The name of the branch that it tracks. Empty for none. */
  upstream: string;
  /** Where it has been in this clone, oldest first. */
  reflog: ReflogEntry[];
}

const withoutKind = (ref: string): string => ref.replace(/^refs\/(heads|remotes)\//, '');

async function readReflogs({ git }: Repo): Promise<Map<string, ReflogEntry[]>> {
  const options = [`--max-count=${MOST_REFLOG_ENTRIES}`, '--date=unix', '--format=%gD %H %gs'];
  const refs = ['--glob=refs/heads', '--glob=refs/remotes'];
  const log = await git.text(['log', '--walk-reflogs', '--no-show-signature', ...options, ...refs, '--'], {
    expectedExitCodes: [0, 128],
  });
  const reflogs = new Map<string, ReflogEntry[]>();
  for (const [, ref = '', seconds, commit = '', action = ''] of log.matchAll(
    /^(\S+)@\{(\d+)\} (\w+) (.*)$/gm,
  ))
    remember(reflogs, ref, () => []).unshift({ commit, seconds: Number(seconds), action });
  return reflogs;
}

/** Every branch, local ones first, with where each has been. */
export async function indexBranches(repo: Repo): Promise<IndexedBranch[]> {
  const format = '--format=%(refname) %(objectname) %(upstream) %(symref)';
  const [listing, remotes, reflogs] = await Promise.all([
    repo.git.text(['for-each-ref', format, 'refs/heads', 'refs/remotes']),
    listRemotes(repo),
    readReflogs(repo),
  ]);
  return listing.split('\n').flatMap((line) => {
    const [ref = '', commit = '', upstream = '', symref] = line.split(' ');
    if (ref === '' || symref) return [];
    const [name, isLocal] = [withoutKind(ref), ref.startsWith('refs/heads/')];
    const remote = isLocal ? undefined : remotes.find((one) => name.startsWith(`${one}/`));
    const shortName = remote === undefined ? name : name.slice(remote.length + 1);
    return {
      name,
      shortName,
      isLocal,
      commit,
      upstream: withoutKind(upstream),
      reflog: reflogs.get(ref) ?? [],
    };
  });
}

/** The names of the branches that have any of `commits` in their history. */
export async function findContaining({ git }: Repo, commits: readonly string[]): Promise<Set<string>> {
  if (commits.length === 0) return new Set();
  const filters = commits.map((commit) => `--contains=${commit}`);
  const listing = await git.text([
    'for-each-ref',
    '--format=%(refname)',
    ...filters,
    'refs/heads',
    'refs/remotes',
  ]);
  return new Set(listing.split('\n').map(withoutKind));
}

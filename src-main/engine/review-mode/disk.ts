import { lstatSync, readdirSync, type BigIntStats } from 'node:fs';
import { AssayError } from '#contract/errors.ts';
import { count, listSome } from '#contract/wording.ts';
import { printableName } from '#contract/printable.ts';
import { decodePath, encodePath, type Repo } from '../git/index.ts';
import { differences, isSubmodule, type Difference } from './trees.ts';

// Only a crafted tree holds such a path. Git refuses to check it out, and it is never looked up on disk.
const LEAVES_WORK_TREE = /(^|\/)(\.\.?|\.git)(\/|$)/i;

interface DiskEntry {
  path: string;
  stats: BigIntStats;
}

export function onDisk(repo: Repo, path: string): Buffer {
  return encodePath(`${repo.root}/${path}`);
}

export function nameFiles(paths: readonly string[]): string {
  return listSome(paths.map(printableName));
}

/** What is at `path`, or the file or link that is where one of its folders would be. Follows no link. */
export function findOnDisk(repo: Repo, path: string): DiskEntry | null {
  for (let end = path.indexOf('/'); ; end = path.indexOf('/', end + 1)) {
    const prefix = end < 0 ? path : path.slice(0, end);
    let stats: BigIntStats;
    try {
      stats = lstatSync(onDisk(repo, prefix), { bigint: true });
    } catch {
      // Missing, or a name that this file system cannot hold, which git will report.
      return null;
    }
    if (end < 0 || !stats.isDirectory()) return { path: prefix, stats };
  }
}

function filesAt(repo: Repo, entry: DiskEntry | null): DiskEntry[] {
  if (!entry?.stats.isDirectory()) return entry ? [entry] : [];
  return readdirSync(onDisk(repo, entry.path), 'buffer').flatMap((name) =>
    filesAt(repo, findOnDisk(repo, `${entry.path}/${decodePath(name)}`)),
  );
}

/** Untracked files, ignored or not, that lie where the changes would put something. */
export function untrackedInTheWay(repo: Repo, changes: readonly Difference[]): string[] {
  // Files are told apart by inode, since the disk may take `Name` and `name` for one path.
  const leaving = new Set(
    changes.filter(({ to }) => !to).map(({ path }) => findOnDisk(repo, path)?.stats.ino),
  );
  const found = changes
    .filter(({ path, from, to }) => to && (!from || isSubmodule(from)) && !LEAVES_WORK_TREE.test(path))
    .flatMap(({ path, to }) => {
      const entry = findOnDisk(repo, path);
      return isSubmodule(to) && entry?.stats.isDirectory() ? [] : filesAt(repo, entry);
    });
  return [...new Set(found.filter(({ stats }) => !leaving.has(stats.ino)).map(({ path }) => path))];
}

/** Git checks this too, but only once it has begun, and not inside a submodule that becomes a file. */
export async function requireNothingInTheWay(
  repo: Repo,
  move: { from: string; to: string; name: string },
  hint: string,
): Promise<void> {
  const paths = untrackedInTheWay(repo, await differences(repo, move.from, move.to));
  if (paths.length === 0) return;
  const files = count(paths.length, 'ignored or untracked file');
  const message = `Checking out ${move.name} would overwrite ${files}: ${nameFiles(paths)}.`;
  throw new AssayError('FILES_IN_THE_WAY', message, { hint, paths });
}

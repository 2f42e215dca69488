import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { encodePath, joinRecords, listTree, splitRecords, type Repo } from '../git/index.ts';
import type { Journal } from './journal.ts';

// The branch under review can drop a line from .gitignore. What the user's own branch ignores stays private
// all the same: it is neither committed nor reviewed.

/** Whether a path was ignored before the review, or lies in a folder that was. */
export function ignoredBefore({ ignored }: Journal): (path: string) => boolean {
  const entries = new Set(ignored);
  return (path) =>
    entries.has(path) || path.matchAll(/\//g).some(({ index }) => entries.has(path.slice(0, index + 1)));
}

/** Those of `paths` that git would ignore if `commit` were checked out. */
async function ignoredAt(repo: Repo, commit: string, paths: readonly string[]): Promise<string[]> {
  const folders = new Set(
    paths.flatMap((path) => ['', ...path.matchAll(/\//g).map(({ index }) => path.slice(0, index + 1))]),
  );
  const entries = await listTree(repo.git, commit);
  const scratch = await mkdtemp(join(tmpdir(), 'assay-ignored-'));
  try {
    for (const folder of folders) {
      const rules = entries.get(`${folder}.gitignore`);
      if (rules?.kind !== 'file') continue;
      const file = join(scratch, rules.path);
      await mkdir(encodePath(dirname(file)), { recursive: true });
      await writeFile(encodePath(file), await repo.blobs.read(rules.contentId));
    }
    // This command refuses literal pathspecs. The "./" keeps a leading colon from being read as pathspec magic.
    const { stdout } = await repo.git.run(['-C', scratch, 'check-ignore', '--no-index', '-z', '--stdin'], {
      env: { GIT_DIR: repo.gitDir, GIT_WORK_TREE: scratch, GIT_LITERAL_PATHSPECS: undefined },
      input: joinRecords(paths.map((path) => `./${path}`)),
      expectedExitCodes: [0, 1],
    });
    return splitRecords(stdout).map((path) => path.slice('./'.length));
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

/**
 * Untracked or newly staged files that are ignored on the branch which the review started from, whether they
 * were there on entering or have been made since. `head` is the commit that HEAD is at.
 */
export async function findExposedFiles(repo: Repo, journal: Journal, head: string): Promise<string[]> {
  const { range, base, original } = journal;
  const list = async (...args: string[]): Promise<string[]> =>
    splitRecords((await repo.git.run(args)).stdout);
  const files = new Set([
    ...(await list('ls-files', '-z', '--others', '--exclude-standard')),
    ...(await list('diff-index', '-z', '--cached', '--name-only', '--diff-filter=A', range.head, '--')),
  ]);
  if (files.size === 0) return [];
  // Ignore rules do not apply to tracked files. After `git reset`, even the tip's files are listed as untracked.
  for (const commit of new Set([range.head, head, original.commit ?? base, base])) {
    for (const path of (await listTree(repo.git, commit)).keys()) files.delete(path);
  }
  const wasIgnored = ignoredBefore(journal);
  const { known = [], made = [] } = Object.groupBy(files, (path) => (wasIgnored(path) ? 'known' : 'made'));
  return original.commit && made.length > 0
    ? [...known, ...(await ignoredAt(repo, original.commit, made))]
    : known;
}

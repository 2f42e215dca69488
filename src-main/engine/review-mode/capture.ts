import { existsSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { AssayError } from '#contract/errors.ts';
import { joinRecords, splitRecords, type Git, type Repo } from '../git/index.ts';
import { nameFiles, findOnDisk, untrackedInTheWay } from './disk.ts';
import { ignoredBefore } from './ignored.ts';
import type { Journal } from './journal.ts';
import { differences, indexInfo, type Difference } from './trees.ts';

/** The index and the files on disk, each as a tree. */
export interface Captured {
  staged: string;
  files: string;
}

// What is captured is about to be deleted from the work tree, so its objects must reach the disk first.
const SCRATCH_CONFIG = ['core.splitIndex=false', 'core.safecrlf=false', 'core.fsync=loose-object'].flatMap(
  (setting) => ['-c', setting],
);

async function withScratchIndex<Result>(
  repo: Repo,
  work: (git: Git, index: string) => Promise<Result>,
): Promise<Result> {
  const index = join(repo.gitDir, 'assay-review.index');
  const clear = (): Promise<unknown> =>
    Promise.all([index, `${index}.lock`].map((path) => rm(path, { force: true })));
  await clear();
  try {
    return await work(repo.git.with({ GIT_INDEX_FILE: index }), index);
  } finally {
    await clear();
  }
}

function writeTree(git: Git): Promise<string> {
  return git.text([...SCRATCH_CONFIG, 'write-tree', '--missing-ok']);
}

async function updateIndex(git: Git, options: string[], input: Buffer): Promise<void> {
  if (input.length > 0) await git.run([...SCRATCH_CONFIG, 'update-index', '-z', ...options], { input });
}

/** The tree of `commit` with the changes applied. */
export function treeWith(repo: Repo, commit: string, changes: readonly Difference[]): Promise<string> {
  return withScratchIndex(repo, async (git) => {
    await git.run([...SCRATCH_CONFIG, 'read-tree', commit]);
    await updateIndex(git, ['--index-info'], indexInfo(changes));
    return writeTree(git);
  });
}

async function changedOnDisk(git: Git): Promise<{ changed: string[]; deleted: string[] }> {
  const { stdout } = await git.run(['diff-files', '-z', '--name-status', '--ignore-submodules']);
  const records = splitRecords(stdout);
  const having = (letters: string): string[] =>
    records.filter((_, at) => at % 2 === 1 && letters.includes(records[at - 1] ?? ''));
  const paths = having('U');
  if (paths.length === 0) return { changed: having('AMT'), deleted: having('D') };
  throw new AssayError(
    'UNRESOLVED_CONFLICTS',
    `These files have unresolved conflicts: ${nameFiles(paths)}.`,
    {
      hint: 'Run `git add` on them, resolved or not, then exit again. They will be saved on a branch.',
      paths,
    },
  );
}

/**
 * Changes neither the index nor a file. Leaves out submodules, nested repositories and ignored files, except
 * those at a path of one of the `checkedOut` commits, which a checkout put there.
 */
export function capture(repo: Repo, journal: Journal, checkedOut: readonly string[]): Promise<Captured> {
  return withScratchIndex(repo, async (git, index) => {
    // Git compares the index's own time with each file's, to catch edits made in the same instant.
    const realIndex = join(repo.gitDir, 'index');
    if (existsSync(realIndex)) await cp(realIndex, index, { preserveTimestamps: true });
    const { changed, deleted } = await changedOnDisk(git);
    const staged = await writeTree(git);

    const wasIgnored = ignoredBefore(journal);
    const others = splitRecords((await git.run(['ls-files', '-z', '--others', '--exclude-standard'])).stdout);
    const added = new Set([...changed, ...others.filter((path) => !path.endsWith('/') && !wasIgnored(path))]);
    // A `git add --all` during the review stages the user's ignored files, which must stay on disk.
    let stagedIgnored: string[] | undefined;
    for (const commit of checkedOut) {
      const changes = await differences(repo, staged, commit);
      const inTheWay = new Set(untrackedInTheWay(repo, changes));
      for (const { path, to } of changes) if (to && inTheWay.has(path)) added.add(path);
      const absent = new Set(
        changes.filter(({ path, to }) => !to && wasIgnored(path)).map(({ path }) => path),
      );
      stagedIgnored = (stagedIgnored ?? [...absent]).filter((path) => absent.has(path));
    }
    const removed = [...deleted, ...(stagedIgnored ?? []).filter((path) => findOnDisk(repo, path))];
    for (const path of removed) added.delete(path);
    if (added.size + removed.length === 0) return { staged, files: staged };

    await updateIndex(git, ['--force-remove', '--stdin'], joinRecords(removed));
    await updateIndex(git, ['--add', '--remove', '--replace', '--stdin'], joinRecords([...added]));
    return { staged, files: await writeTree(git) };
  });
}

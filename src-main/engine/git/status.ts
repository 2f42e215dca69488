import { splitRecords } from './paths.ts';
import { findRenames } from './renames.ts';
import type { Repo } from './repo.ts';
import { captureWorkingTree, findEmptyRepositories } from './working-tree.ts';

/** Two letters for the state in the index and on disk, by path. */
async function readStatus(repo: Repo): Promise<Map<string, string>> {
  if (repo.bare) return new Map();
  const options = ['--porcelain', '-z', '--untracked-files=all', '--ignore-submodules=none', '--no-renames'];
  const { stdout } = await repo.git.run(['status', ...options]);
  const states = new Map(splitRecords(stdout).map((record) => [record.slice(3), record.slice(0, 2)]));
  for (const path of await findEmptyRepositories(repo, [...states.keys()])) states.delete(path);
  return states;
}

/** `git status` pairs only staged renames. This pairs the files as the review of them will. */
async function findUncommittedRenames(repo: Repo): Promise<Map<string, string>> {
  const captured = await captureWorkingTree(repo);
  try {
    return await findRenames(captured.repo.git, 'HEAD', captured.tree);
  } finally {
    await captured.discard();
  }
}

/** Staged, unstaged and untracked, whatever the user's config hides. A renamed file is listed once, by its new name. */
export async function uncommittedPaths(repo: Repo): Promise<string[]> {
  const states = await readStatus(repo);
  const hasAny = (letters: RegExp): boolean => states.values().some((state) => letters.test(state));
  // A file that cannot be read is reported when the change is opened.
  const renames = hasAny(/D/) && hasAny(/[A?]/) ? await findUncommittedRenames(repo).catch(() => null) : null;
  return [...states.keys()].filter((path) => !renames?.has(path));
}

import { existsSync } from 'node:fs';
import type { Repo } from './repo.ts';

/** The folders of a repository's work trees, less any that was deleted. A bare repository's own is not one. */
export async function listWorkTrees({ git, root, bare, gitDir, commonDir }: Repo): Promise<string[]> {
  const records = (await git.text(['worktree', 'list', '--porcelain'])).split('\n\n');
  const folders = records.map((record) =>
    /^bare$/m.test(record) ? undefined : /^worktree (.+)/.exec(record)?.[1],
  );
  // For a submodule, git gives the git directory as the first one.
  if (!bare && gitDir === commonDir) folders[0] = root;
  return folders.filter((folder) => folder !== undefined).filter((folder) => existsSync(folder));
}

import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { joinRecords, splitRecords } from './paths.ts';
import type { Repo } from './repo.ts';
import { inScratch } from './scratch.ts';

const UNSHARED = ['-c', 'core.splitIndex=false', '-c', 'core.safecrlf=false'];

export interface CapturedTree {
  tree: string;
  /** The same repository, seen together with the captured objects. */
  repo: Repo;
  discard(): Promise<void>;
}

/** Those of the untracked `paths` that are repositories with no commit, which git has no way to record. */
export async function findEmptyRepositories({ git }: Repo, paths: readonly string[]): Promise<string[]> {
  const empty: string[] = [];
  // Git lists a nested repository as one folder.
  for (const path of paths.filter((one) => one.endsWith('/'))) {
    const args = [`--git-dir=${path}.git`, 'rev-parse', '--quiet', '--verify', 'HEAD'];
    if ((await git.text(args, { expectedExitCodes: [0, 1, 128] })) === '') empty.push(path);
  }
  return empty;
}

async function addAll(repo: Repo): Promise<void> {
  const add = [...UNSHARED, 'add', '--all'];
  try {
    await repo.git.run(add);
  } catch (error) {
    const { stdout } = await repo.git.run(['ls-files', '-z', '--others', '--exclude-standard']);
    const empty = await findEmptyRepositories(repo, splitRecords(stdout));
    if (empty.length === 0) throw error;
    await repo.git.run([...add, '--pathspec-from-file=-', '--pathspec-file-nul'], {
      env: { GIT_LITERAL_PATHSPECS: undefined },
      input: joinRecords(['.', ...empty.map((path) => `:(exclude,literal)${path}`)]),
    });
  }
}

/** Records the files on disk as a tree, in a scratch index and object store, so the repository is not written to. */
export function captureWorkingTree(original: Repo, leftOut: readonly string[] = []): Promise<CapturedTree> {
  return inScratch(original, 'working-tree', async ({ repo, env, discard }) => {
    // Git compares the index's own time with each file's, to catch edits made in the same instant.
    const index = join(repo.gitDir, 'index');
    if (existsSync(index)) await cp(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
    await addAll(repo);
    if (leftOut.length > 0) {
      const input = joinRecords(leftOut);
      await repo.git.run([...UNSHARED, 'update-index', '--force-remove', '-z', '--stdin'], { input });
    }
    return { tree: await repo.git.text([...UNSHARED, 'write-tree']), repo, discard };
  });
}

import { existsSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Change, Snapshot } from '../change/index.ts';
import {
  captureWorkingTree,
  encodePath,
  findCommit,
  listTree,
  openRepo,
  type GitOptions,
  type Repo,
} from '../git/index.ts';

/** Whether the working tree is exactly the tip: a clean checkout, review mode, or unedited uncommitted changes. */
export async function diskHoldsTip({ repo, tip }: Change): Promise<boolean> {
  if (repo.bare) return false;
  // Git does not look at a file that is outside a sparse checkout, or marked as unchanged.
  if (/^[a-zS] /m.test(await repo.git.text(['ls-files', '-v']))) return false;
  const onDisk = await captureWorkingTree(repo).catch(() => null);
  await onDisk?.discard();
  return onDisk?.tree === tip.tree;
}

/** Builds and tests often ask git for a version, a root or a list of files. */
async function shareHistory(repo: Repo, commit: string | null, gitDir: string): Promise<void> {
  const format = await repo.git.text(['rev-parse', '--show-object-format']);
  const unbound = { GIT_OBJECT_DIRECTORY: undefined, GIT_INDEX_FILE: undefined };
  await repo.git.run(['init', '--quiet', '--template=', `--object-format=${format}`, join(gitDir, '..')], {
    env: { ...unbound, GIT_DEFAULT_REF_FORMAT: 'files' },
  });
  const objects = resolve(repo.root, await repo.git.text(['rev-parse', '--git-path', 'objects']));
  await writeFile(join(gitDir, 'objects', 'info', 'alternates'), `${objects}\n`);
  const tags = await repo.git.run(['for-each-ref', '--format=%(objectname) %(refname)', 'refs/tags']);
  await writeFile(join(gitDir, 'packed-refs'), tags.stdout);
  if (commit) await writeFile(join(gitDir, 'HEAD'), `${commit}\n`);
  const shallow = join(repo.commonDir, 'shallow');
  if (existsSync(shallow)) await copyFile(shallow, join(gitDir, 'shallow'));
}

/** From the copy on this machine, never the network. False if that lacks the commit. */
async function checkOutSubmodule(
  parent: Repo,
  path: string,
  commit: string,
  folder: string,
): Promise<boolean> {
  const source = join(parent.root, path);
  if (!existsSync(join(source, '.git'))) return false;
  const repo = await openRepo(source, parent.git.program);
  try {
    if ((await findCommit(repo, commit)) === null) return false;
    return (await checkOut({ repo, tree: commit }, commit, folder)).length === 0;
  } finally {
    repo.blobs.close();
  }
}

/** With the original's objects and filters, and the checkout's files and index. */
async function runInCheckout(
  repo: Repo,
  folder: string,
  args: string[],
  options: GitOptions = {},
): Promise<void> {
  const settings = ['core.sparseCheckout=false', 'index.sparse=false', 'core.splitIndex=false'];
  // The temporary folder may push a path past the 260 characters that Git for Windows allows by default.
  const flags = [...settings, 'core.longpaths=true'].flatMap((setting) => ['-c', setting]);
  const env = { GIT_DIR: repo.gitDir, GIT_WORK_TREE: folder, GIT_INDEX_FILE: join(folder, '.git', 'index') };
  await repo.git.run(['-C', folder, ...flags, ...args], { ...options, env });
}

/** Puts `paths` of a checkout back as the snapshot has them, or removes those that it lacks. */
export async function restoreFiles(
  snapshot: Snapshot,
  folder: string,
  paths: readonly string[],
): Promise<void> {
  const { repo, tree } = snapshot;
  const entries = await snapshot.list();
  const kept = paths.filter((path) => entries.has(path));
  const input = encodePath(kept.map((path) => `${path}\0`).join(''));
  await runInCheckout(repo, folder, ['read-tree', tree]);
  await runInCheckout(repo, folder, ['checkout-index', '--force', '-z', '--stdin'], { input });
  for (const path of paths.filter((one) => !entries.has(one)))
    await runInCheckout(repo, folder, ['clean', '--force', '-x', '--quiet', '--', path]);
}

/**
 * Writes a snapshot into `folder`, as a repository of its own. The original gains no worktree entry and runs
 * no hook, while its filters, such as LFS, still apply. Returns the submodules that had to stay empty.
 */
export async function checkOut(
  { repo, tree }: Pick<Snapshot, 'repo' | 'tree'>,
  commit: string | null,
  folder: string,
  signal?: AbortSignal,
): Promise<string[]> {
  const gitDir = join(folder, '.git');
  await mkdir(folder, { recursive: true });
  await shareHistory(repo, commit, gitDir);
  await runInCheckout(repo, folder, ['read-tree', '--reset', '-u', '--no-recurse-submodules', tree], {
    signal,
  });

  const empty: string[] = [];
  for (const { path, kind, contentId } of (await listTree(repo.git, tree)).values()) {
    if (kind !== 'submodule') continue;
    if (!(await checkOutSubmodule(repo, path, contentId, join(folder, path)))) empty.push(path);
  }
  return empty;
}

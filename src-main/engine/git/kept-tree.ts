import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Repo } from './repo.ts';

/**
 * Copies what `tree` holds and `baseTree` does not into `folder`, which a repository can then borrow. Objects that
 * the repository has are copied too, since `git gc` may drop them. The folder appears whole or not at all.
 */
export async function keepTree({ git }: Repo, tree: string, baseTree: string, folder: string): Promise<void> {
  if (existsSync(folder)) return;
  await mkdir(dirname(folder), { recursive: true, mode: 0o700 });
  const unfinished = await mkdtemp(`${folder}.`);
  try {
    await mkdir(join(unfinished, 'pack'));
    const pack = join(unfinished, 'pack', 'pack-kept.pack');
    const packing = git.spawn(['pack-objects', '--revs', '--stdout', '--quiet', '--window=0']);
    packing.stdin.end(`${tree}\n^${baseTree}\n`);
    await pipeline(packing.stdout, createWriteStream(pack));
    // This also refuses a pack that was cut short.
    await git.run(['index-pack', pack]);
    await rename(unfinished, folder);
  } catch (error) {
    // Another request may have kept the same tree meanwhile.
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(unfinished, { recursive: true, force: true });
  }
}

const UNCOMMITTED_AUTHOR = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Not committed yet'],
    [`GIT_${role}_EMAIL`, 'assay@localhost'],
  ]),
);

/** A commit of uncommitted work, for what needs one. `scratch` must be a scratch repository. */
export function commitInScratch(scratch: Repo, tree: string, parent: string | null): Promise<string> {
  return scratch.git.text(['commit-tree', '--no-gpg-sign', ...(parent ? ['-p', parent] : []), tree], {
    input: 'Uncommitted changes\n',
    env: UNCOMMITTED_AUTHOR,
  });
}

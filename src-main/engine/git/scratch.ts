import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Repo } from './repo.ts';

export interface Scratch {
  /** The same repository, whose index and new objects go to `folder`. */
  repo: Repo;
  folder: string;
  /** Sends any git's index and new objects there. */
  env: { GIT_OBJECT_DIRECTORY: string; GIT_INDEX_FILE: string };
  discard(): Promise<void>;
}

/**
 * Runs `fill` where git can write without writing to the repository. If it fails, the folder is removed.
 * `moreEnv` adds to the environment of the scratch repository's git.
 */
export async function inScratch<Result>(
  repo: Repo,
  name: string,
  fill: (scratch: Scratch) => Promise<Result>,
  moreEnv?: (folder: string) => NodeJS.ProcessEnv,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), `assay-${name}-`));
  const objects = join(folder, 'objects');
  const env = { GIT_OBJECT_DIRECTORY: objects, GIT_INDEX_FILE: join(folder, 'index') };
  const git = repo.git.with({ ...env, ...moreEnv?.(folder) });
  const blobs = repo.blobs.through(git);
  const discard = async (): Promise<void> => {
    blobs.close();
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  };

  try {
    await mkdir(join(objects, 'info'), { recursive: true });
    const borrowed = repo.borrowed ?? [];
    const alternates = [join(repo.commonDir, 'objects'), ...borrowed];
    await writeFile(join(objects, 'info', 'alternates'), `${alternates.join('\n')}\n`);
    return await fill({
      repo: { ...repo, git, blobs, borrowed: [...borrowed, objects] },
      folder,
      env,
      discard,
    });
  } catch (error) {
    await discard();
    throw error;
  }
}

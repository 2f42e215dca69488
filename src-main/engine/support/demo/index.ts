import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readFile, realpath, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Git } from '../../git/index.ts';
import { installedPath } from '../../platform/install/index.ts';

/** `resources/demo/history.json`. Each commit lays its folder over the files so far. */
interface DemoHistory {
  name: string;
  branch: string;
  commits: { folder: string; message: string; startsBranch?: boolean; removes?: string[] }[];
}

const HOUR_SECONDS = 3600;

/** The user's own config could sign, filter or refuse these commits. */
const OWN_SETTINGS = {
  // Git for Windows understands this name, and refuses the system's own.
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Assay demo',
  GIT_AUTHOR_EMAIL: 'demo@example.invalid',
  GIT_COMMITTER_NAME: 'Assay demo',
  GIT_COMMITTER_EMAIL: 'demo@example.invalid',
};

async function commitHistory(
  { branch, commits }: DemoHistory,
  root: string,
  gitProgram: string,
): Promise<void> {
  const git = new Git(gitProgram, root, OWN_SETTINGS);
  await git.run(['init', '--initial-branch=main']);
  for (const [index, commit] of commits.entries()) {
    if (commit.startsBranch) await git.run(['checkout', '-b', branch]);
    await cp(installedPath('resources', 'demo', commit.folder), root, { recursive: true });
    for (const path of commit.removes ?? []) await rm(join(root, path));
    const date = `${Math.floor(Date.now() / 1000) - (commits.length - index) * 5 * HOUR_SECONDS} +0000`;
    await git.run(['add', '--all']);
    await git.run(['commit', '--message', commit.message], {
      env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
    });
  }
}

/** Builds the sample project under `home`. One that is there already is kept, with whatever the user did in it. */
export async function ensureDemo(
  home: string,
  gitProgram: string,
): Promise<{ repo: string; branch: string }> {
  const history = JSON.parse(
    await readFile(installedPath('resources', 'demo', 'history.json'), 'utf8'),
  ) as DemoHistory;
  const parent = join(home, 'demo');
  const root = join(parent, history.name);
  if (!existsSync(root)) {
    await mkdir(parent, { recursive: true });
    // Built in another folder, so that a half-built demo is never mistaken for a finished one.
    const scratch = await mkdtemp(join(parent, '.building-'));
    try {
      await commitHistory(history, scratch, gitProgram);
      if (!existsSync(root)) await rename(scratch, root);
    } finally {
      await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
    }
  }
  return { repo: await realpath(root), branch: history.branch };
}

import { realpath, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { AssayError } from '#contract/errors.ts';
import { BlobReader } from './blobs.ts';
import { Libgit2 } from './libgit2.ts';
import { Git, gitComplaint, type GitResult } from './run.ts';

export interface RepoLocation {
  /** The top of the work tree, or the git directory of a bare repository. */
  root: string;
  /** This work tree's own git directory. */
  gitDir: string;
  /** The git directory that all work trees share. */
  commonDir: string;
  bare: boolean;
}

export interface Repo extends RepoLocation {
  git: Git;
  /** Close it when done with the repository. */
  blobs: BlobReader;
  /** Folders of objects outside the repository, which a scratch repository made from this one can read too. */
  borrowed?: readonly string[];
}

async function folderAt(path: string): Promise<string> {
  try {
    const real = await realpath(path);
    return (await stat(real)).isDirectory() ? real : dirname(real);
  } catch (cause) {
    throw new AssayError('PATH_NOT_FOUND', `There is no folder that Assay can read at ${resolve(path)}.`, {
      hint: 'Check the path and its permissions, or choose another folder.',
      cause,
    });
  }
}

function notOpenable(folder: string, result: GitResult): AssayError {
  if (result.stderr.includes('not a git repository')) {
    return new AssayError('NOT_A_REPOSITORY', `${folder} is not inside a git repository.`, {
      hint: 'Choose a folder that you cloned, or run `git init` there. `assay demo` makes a sample to try.',
    });
  }
  return new AssayError('REPOSITORY_UNREADABLE', `Git would not open ${folder}: ${gitComplaint(result)}`, {
    hint: 'Run `git status` in that folder, and follow its advice.',
  });
}

/** Opens the repository that holds `path`, which may be a subfolder or a file. */
export async function openRepo(path: string, gitProgram = 'git'): Promise<Repo> {
  const folder = await folderAt(path);
  const questions = ['--is-bare-repository', '--absolute-git-dir', '--git-common-dir', '--show-toplevel'];
  // With no work tree, git answers the first three and fails on the last.
  const result = await new Git(gitProgram, folder).run(['rev-parse', ...questions], {
    expectedExitCodes: [0, 128],
  });
  const [bare, gitDir, commonDir, topLevel] = result.stdout.toString().split('\n');
  if (!gitDir || !commonDir) throw notOpenable(folder, result);
  if (!topLevel && bare !== 'true') return openRepo(dirname(gitDir), gitProgram);

  const root = resolve(topLevel || gitDir);
  const git = new Git(gitProgram, root);
  return {
    root,
    gitDir: resolve(gitDir),
    commonDir: resolve(folder, commonDir),
    bare: bare === 'true',
    git,
    blobs: new BlobReader(git, new Libgit2(gitDir)),
  };
}

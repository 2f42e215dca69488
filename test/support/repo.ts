import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempDir } from './temp.ts';

/** By path. Null deletes the file. */
export type Files = Record<string, string | Buffer | null>;

/** A real repository in a temporary folder, with a fixed author and clock. */
export class TestRepo {
  readonly root: string;
  #clock = 1_700_000_000;

  constructor(root: string) {
    this.root = root;
  }

  static init(...initOptions: string[]) {
    const repo = new TestRepo(tempDir('repo'));
    repo.git('init', '--quiet', '--initial-branch=main', ...initOptions);
    return repo;
  }

  clone(...cloneOptions: string[]) {
    const copy = new TestRepo(tempDir('clone'));
    copy.git('clone', '--quiet', ...cloneOptions, `file://${this.root}`, '.');
    return copy;
  }

  /** Standard output, without its last line ending. */
  git(...args: string[]) {
    const date = `${(this.#clock += 60)} +0000`;
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
    // Otherwise each commit starts another git, to see whether the repository needs packing.
    return execFileSync('git', [...identity, '-c', 'maintenance.auto=false', ...args], {
      cwd: this.root,
      env: { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 1 << 28,
    }).replace(/\n$/, '');
  }

  path(file: string) {
    return join(this.root, file);
  }

  read(file: string) {
    return readFileSync(this.path(file), 'utf8');
  }

  write(files: Files) {
    for (const [file, content] of Object.entries(files)) {
      if (content === null) {
        rmSync(this.path(file), { recursive: true });
      } else {
        mkdirSync(dirname(this.path(file)), { recursive: true });
        writeFileSync(this.path(file), content);
      }
    }
    return this;
  }

  /** Commits everything on disk after writing `files`, and returns the commit's id. */
  commit(message: string, files: Files = {}) {
    this.write(files);
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
    return this.git('rev-parse', 'HEAD');
  }
}

/** `main` holds `base`; `feat`, which is left checked out, changes it by `tip`. */
export function repoWith({ base, tip }: { base: Files; tip: Files }, root = tempDir('repo')) {
  const repo = new TestRepo(root);
  repo.git('init', '--quiet', '--initial-branch=main');
  repo.commit('Start the project', base);
  repo.git('checkout', '--quiet', '-b', 'feat');
  repo.commit('Make the change', tip);
  return repo;
}

import { CatFile } from './cat-file.ts';
import type { Libgit2 } from './libgit2.ts';
import type { Git } from './run.ts';

const IDLE_MS = 5000;

/**
 * Reads blobs in process through libgit2, and through `git cat-file` whatever that does not give. Both hold caches
 * and pack files, which they give up when nothing has been read for a while.
 */
export class BlobReader {
  readonly reads = { libgit2: 0, catFile: 0 };
  readonly #libgit2: Libgit2;
  readonly #catFile: CatFile;
  #idle: NodeJS.Timeout | undefined;

  constructor(git: Git, libgit2: Libgit2) {
    this.#libgit2 = libgit2;
    this.#catFile = new CatFile(git);
  }

  /** A reader of the same repository, whose `git` sees more objects. Close it too. */
  through(git: Git): BlobReader {
    return new BlobReader(git, this.#libgit2);
  }

  async read(id: string): Promise<Buffer> {
    try {
      const content = await this.#libgit2.read(id);
      this.reads[content ? 'libgit2' : 'catFile'] += 1;
      return content ?? (await this.#catFile.read(id));
    } finally {
      clearTimeout(this.#idle);
      this.#idle = setTimeout(() => this.#rest(), IDLE_MS).unref();
    }
  }

  close(): void {
    this.#catFile.close();
  }

  #rest(): void {
    this.#libgit2.release();
    this.#catFile.stopIfIdle();
  }
}

import { listTree, type Repo, type TreeEntry } from '../git/index.ts';
import { decodeText } from '../platform/text/index.ts';

/** The files of a commit, of the empty tree or of the working tree. It never changes once made. */
export class Snapshot {
  /** Reaches this snapshot's objects, which the plain repository may not. */
  readonly repo: Repo;
  /** Equal for equal content, and usable wherever git takes a tree. */
  readonly tree: string;
  #entries: Promise<ReadonlyMap<string, TreeEntry>> | undefined;

  constructor(repo: Repo, tree: string) {
    this.repo = repo;
    this.tree = tree;
  }

  static async ofCommit(repo: Repo, commit: string): Promise<Snapshot> {
    return new Snapshot(repo, await repo.git.text(['rev-parse', '--verify', `${commit}^{tree}`]));
  }

  /** By path, in git's order. */
  list(): Promise<ReadonlyMap<string, TreeEntry>> {
    return (this.#entries ??= listTree(this.repo.git, this.tree));
  }

  /** Null for a missing path or a submodule. A symlink gives its target's name, and is never followed. */
  async read(path: string): Promise<Buffer | null> {
    const entry = (await this.list()).get(path);
    return entry && entry.kind !== 'submodule' ? this.repo.blobs.read(entry.contentId) : null;
  }

  async readText(path: string): Promise<string | null> {
    const content = await this.read(path);
    return content && decodeText(content);
  }
}

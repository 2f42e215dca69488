import type { Database } from '../../platform/store/index.ts';
import { followBranch, reviewKeyOf, type Reviewed } from '../review-key.ts';

/** `file` and `mark` are JSON, which keeps a path that is not UTF-8 intact. */
export interface MarkRow {
  file: string;
  mark: string;
  /** A tree in which the file has that name. */
  tree: string;
}

/** One branch's marks. Those that match nothing today are kept, since the code may come back. */
export class MarkStore {
  readonly #db: Database;
  readonly #review: Reviewed;

  constructor(db: Database, review: Reviewed) {
    this.#db = db;
    this.#review = review;
  }

  get #owner(): [repo: string, branch: string] {
    const { repo, branch } = reviewKeyOf(this.#db, this.#review);
    return [repo, branch];
  }

  async all(): Promise<MarkRow[]> {
    await followBranch(this.#db, this.#review);
    const sql = 'SELECT file, mark, tree FROM viewed_marks WHERE root = ? AND branch = ?';
    return this.#db.prepare<[string, string], MarkRow>(sql).all(...this.#owner);
  }

  replace(removed: readonly MarkRow[], added: readonly MarkRow[]): void {
    const remove = this.#db.prepare(
      'DELETE FROM viewed_marks WHERE root = ? AND branch = ? AND file = ? AND mark = ?',
    );
    const add = this.#db.prepare('INSERT OR REPLACE INTO viewed_marks VALUES (?, ?, ?, ?, ?)');
    const owner = this.#owner;
    this.#db.transaction(() => {
      for (const { file, mark } of removed) remove.run(...owner, file, mark);
      for (const { file, mark, tree } of added) add.run(...owner, file, mark, tree);
    })();
  }
}

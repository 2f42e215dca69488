import type { Database } from '../../platform/store/index.ts';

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
  readonly #owner: [root: string, branch: string];

  constructor(db: Database, root: string, branch: string) {
    this.#db = db;
    this.#owner = [root, branch];
  }

  all(): MarkRow[] {
    const sql = 'SELECT file, mark, tree FROM viewed_marks WHERE root = ? AND branch = ?';
    return this.#db.prepare<[string, string], MarkRow>(sql).all(...this.#owner);
  }

  replace(removed: readonly MarkRow[], added: readonly MarkRow[]): void {
    const remove = this.#db.prepare(
      'DELETE FROM viewed_marks WHERE root = ? AND branch = ? AND file = ? AND mark = ?',
    );
    const add = this.#db.prepare('INSERT OR REPLACE INTO viewed_marks VALUES (?, ?, ?, ?, ?)');
    this.#db.transaction(() => {
      for (const { file, mark } of removed) remove.run(...this.#owner, file, mark);
      for (const { file, mark, tree } of added) add.run(...this.#owner, file, mark, tree);
    })();
  }
}

import { Stacks, type PullBases } from '../../change/index.ts';
import type { Database } from '../../platform/store/index.ts';
import type { Mark } from './marks.ts';
import { followBranch } from '../following/follow-branch.ts';
import { reviewKeyOf, type Reviewed } from '../review-key.ts';

/** `file` and `mark` are JSON, which keeps a path that is not UTF-8 intact. */
export interface MarkRow {
  file: string;
  mark: string;
  /** A tree in which the file has that name. */
  tree: string;
}

type Stacked = Reviewed & { range: { head: string } };

/** It says that a branch's whole diff of the file was viewed, which is not so for another branch. */
const FINISHED = JSON.stringify({ kind: 'finished' } satisfies Mark);

/**
 * One branch's marks, together with those of the branches below it in its stack. Marks that match nothing today
 * are kept, since the code may come back.
 */
export class MarkStore {
  readonly #db: Database;
  readonly #review: Stacked;
  readonly #pullBases: PullBases | undefined;
  /** Undefined until another branch is seen to have marks. */
  #below: string[] | undefined;

  constructor(db: Database, review: Stacked, pullBases?: PullBases) {
    this.#pullBases = pullBases;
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
    const select = this.#db.prepare<[string, string], MarkRow>(sql);
    await this.#findBelow();
    const inherited = this.#ownersBelow.flatMap((owner) => select.all(...owner));
    return [...select.all(...this.#owner), ...inherited.filter(({ mark }) => mark !== FINISHED)];
  }

  async #findBelow(): Promise<void> {
    const sql = 'SELECT 1 FROM viewed_marks WHERE root = ? AND branch != ?';
    if (this.#below || !this.#db.prepare(sql).get(...this.#owner)) return;
    const { repo, range } = this.#review;
    const head = { branch: range.branch, commit: range.head };
    const parents = await (await Stacks.around(repo, head, this.#pullBases)).below(head);
    this.#below = parents.map(({ name }) => name);
  }

  get #ownersBelow(): [repo: string, branch: string][] {
    return (this.#below ?? []).map((name) => {
      const { repo, branch } = reviewKeyOf(this.#db, { repo: this.#review.repo, range: { branch: name } });
      return [repo, branch];
    });
  }

  /** What is removed and not added again is removed below too, or it would still count. */
  replace(removed: readonly MarkRow[], added: readonly MarkRow[]): void {
    const remove = this.#db.prepare(
      'DELETE FROM viewed_marks WHERE root = ? AND branch = ? AND file = ? AND mark = ?',
    );
    const add = this.#db.prepare('INSERT OR REPLACE INTO viewed_marks VALUES (?, ?, ?, ?, ?)');
    const owner = this.#owner;
    const kept = new Set(added.map(({ file, mark }) => file + mark));
    const unmarked = removed.filter(({ file, mark }) => mark !== FINISHED && !kept.has(file + mark));
    this.#db.transaction(() => {
      for (const below of this.#ownersBelow)
        for (const { file, mark } of unmarked) remove.run(...below, file, mark);
      for (const { file, mark } of removed) remove.run(...owner, file, mark);
      for (const { file, mark, tree } of added) add.run(...owner, file, mark, tree);
    })();
  }
}

import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Snapshot, type Change, type EarlierState } from '../../change/index.ts';
import { keepTree } from '../../git/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { followBranch } from '../following/follow-branch.ts';
import { reviewKeyOf } from '../review-key.ts';

// A row's `head` is a commit. For uncommitted work it is `COMMIT+TREE`: the commit that was checked out, and the
// tree of the files on disk, whose objects are kept in a folder of that name.

/** Of a branch's uncommitted states, this many of those last opened are kept, and as many of those last marked. */
const ROUNDS_KEPT = 3;
const ROUND_LIFETIME_MS = 90 * 24 * 60 * 60 * 1000;

export type ReviewedTip = EarlierState & { at: string };

/** The states of each branch that the reviewer has opened, or marked something in. */
export class ReviewedTips {
  readonly #db: Database;
  readonly #roundsFolder: string;

  constructor(db: Database, home: string) {
    this.#db = db;
    this.#roundsFolder = join(home, 'rounds');
  }

  async record(change: Change, what: 'opened' | 'marked'): Promise<void> {
    const { range, base, tip } = change;
    await followBranch(this.#db, change);
    const head = await nameTip(change);
    const isRound = head !== range.head;
    if (isRound) await keepTree(tip.repo, tip.tree, base.tree, join(this.#roundsFolder, head));
    const now = new Date().toISOString();
    // The base is the one under which the marks were made, whichever was chosen for a later look.
    const sql = `INSERT INTO reviewed_tips VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
      base = iif(marked_at IS NULL OR excluded.marked_at IS NOT NULL, excluded.base, base),
      opened_at = excluded.opened_at,
      marked_at = coalesce(excluded.marked_at, marked_at)`;
    const { repo, branch } = reviewKeyOf(this.#db, change);
    this.#db.prepare(sql).run(repo, branch, head, range.base, now, what === 'marked' ? now : null);
    if (what === 'opened') await this.#dropOldRounds(change);
  }

  /**
   * A tip that was only looked at does not take the place of one at which something was marked. Uncommitted work
   * on top of a commit is no earlier state of that commit.
   */
  async findLast(change: Change): Promise<ReviewedTip | null> {
    const { range } = change;
    await followBranch(this.#db, change);
    const { repo, branch } = reviewKeyOf(this.#db, change);
    const sql = `SELECT head, base, coalesce(marked_at, opened_at) AS at FROM reviewed_tips
      WHERE root = ? AND branch = ? AND head NOT LIKE ? ORDER BY marked_at IS NULL, at DESC, rowid DESC LIMIT 1`;
    const current = range.uncommitted ? await nameTip(change) : `${range.head}%`;
    const row = this.#db.prepare<string[], ReviewedTip>(sql).get(repo, branch, current);
    if (!row) return null;
    const { head, tree } = splitTipName(row.head);
    return {
      ...row,
      head,
      ...(tree && { uncommitted: { tree, folder: join(this.#roundsFolder, row.head) } }),
    };
  }

  async #dropOldRounds(change: Change): Promise<void> {
    const rounds = `reviewed_tips WHERE head LIKE '%+%'`;
    const own = 'root = :repo AND branch = :branch';
    const newest = (time: string): string =>
      `SELECT head FROM ${rounds} AND ${own} AND ${time} IS NOT NULL ORDER BY ${time} DESC LIMIT ${ROUNDS_KEPT}`;
    const sql = `DELETE FROM ${rounds} AND (opened_at < :expired
      OR (${own} AND head NOT IN (${newest('opened_at')}) AND head NOT IN (${newest('marked_at')}))) RETURNING head`;
    const expired = new Date(Date.now() - ROUND_LIFETIME_MS).toISOString();
    const dropped = this.#db
      .prepare<[object], string>(sql)
      .pluck()
      .all({ ...reviewKeyOf(this.#db, change), expired });
    const isUsed = this.#db.prepare('SELECT 1 FROM reviewed_tips WHERE head = ?');
    for (const head of dropped) {
      if (!isUsed.get(head)) await rm(join(this.#roundsFolder, head), { recursive: true, force: true });
    }
  }
}

export function splitTipName(name: string): { head: string; tree?: string } {
  const [head = '', tree] = name.split('+');
  return { head, tree };
}

/** A working tree with nothing uncommitted is the same state as its commit. */
async function nameTip({ repo, range, tip }: Change): Promise<string> {
  const isCommit = !range.uncommitted || (await Snapshot.ofCommit(repo, range.head)).tree === tip.tree;
  return isCommit ? range.head : `${range.head}+${tip.tree}`;
}

import { baseChoiceSchema, type BaseChoice } from '#contract/range.ts';
import type { OpenMode } from '#contract/repo.ts';
import type { Database } from './connection.ts';

const MAX_RECENT = 20;

/** Which repositories were opened, and what was chosen in each. */
export class RepoHistory {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  recordOpened(root: string): void {
    const sql = `INSERT INTO repositories (root, opened_at) VALUES (?, ?)
      ON CONFLICT DO UPDATE SET opened_at = excluded.opened_at`;
    this.#db.prepare(sql).run(root, new Date().toISOString());
  }

  /** Takes it off the recent list. Its choices are kept for the next time. */
  forget(root: string): void {
    this.#db.prepare('UPDATE repositories SET opened_at = NULL WHERE root = ?').run(root);
  }

  recent(): { root: string; openedAt: string }[] {
    const sql = `SELECT root, opened_at AS openedAt FROM repositories
      WHERE opened_at IS NOT NULL ORDER BY opened_at DESC LIMIT ?`;
    return this.#db.prepare<[number], { root: string; openedAt: string }>(sql).all(MAX_RECENT);
  }

  preferredMode(root: string): OpenMode | null {
    const sql = 'SELECT preferred_mode FROM repositories WHERE root = ?';
    return this.#db.prepare<[string], OpenMode | null>(sql).pluck().get(root) ?? null;
  }

  rememberMode(root: string, mode: OpenMode): void {
    const sql = `INSERT INTO repositories (root, preferred_mode) VALUES (?, ?)
      ON CONFLICT DO UPDATE SET preferred_mode = excluded.preferred_mode`;
    this.#db.prepare(sql).run(root, mode);
  }

  /** `head` is the branch's tip when the choice was made. Earlier versions did not store it. */
  rememberedBase(root: string, branch: string): { choice: BaseChoice; head?: string } | null {
    const sql = 'SELECT choice FROM branch_bases WHERE root = ? AND branch = ?';
    const json = this.#db.prepare<[string, string], string>(sql).pluck().get(root, branch);
    if (json === undefined) return null;
    const stored = JSON.parse(json) as { head?: string };
    return { choice: baseChoiceSchema.parse(stored), head: stored.head };
  }

  rememberBase(root: string, branch: string, choice: BaseChoice, head: string): void {
    this.#db
      .prepare('INSERT OR REPLACE INTO branch_bases VALUES (?, ?, ?)')
      .run(root, branch, JSON.stringify({ ...choice, head }));
  }
}

import { tryWriting, type Database } from '../platform/store/index.ts';

const KEPT_MS = 30 * 24 * 3600 * 1000;

/** Answers that have been paid for, as JSON. A write that fails costs only the saving. */
export class AnswerStore {
  readonly #db: Database;
  readonly #select: { get(key: string): unknown };

  constructor(db: Database) {
    this.#db = db;
    this.#select = db.prepare('SELECT body FROM review_answers WHERE key = ?').pluck();
  }

  read<Value>(key: string): Value | null {
    const body = this.#select.get(key);
    return typeof body === 'string' ? (JSON.parse(body) as Value) : null;
  }

  keep(key: string, value: unknown): void {
    const sql = 'INSERT OR REPLACE INTO review_answers (key, written_at, body) VALUES (?, ?, ?)';
    tryWriting(() => this.#db.prepare(sql).run(key, Date.now(), JSON.stringify(value)));
  }

  dropOld(): void {
    const sql = 'DELETE FROM review_answers WHERE written_at < ?';
    tryWriting(() => this.#db.prepare(sql).run(Date.now() - KEPT_MS));
  }
}

import { existsSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { isDamaged } from './damage.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { RepoHistory } from './repo-history.ts';

export type DatabaseState = { kind: 'absent' | 'damaged' } | { kind: 'sound'; format: number };

export const STORE_FORMAT = MIGRATIONS.length;

function withReadOnly<Result>(path: string, read: (db: Sqlite.Database) => Result): Result {
  const db = new Sqlite(path, { readonly: true, timeout: 2000 });
  try {
    return read(db);
  } finally {
    db.close();
  }
}

export function sqliteVersion(): string {
  const db = new Sqlite(':memory:');
  const version = db.prepare<[], string>('SELECT sqlite_version()').pluck().get();
  db.close();
  return version ?? '';
}

/** Reads every page, and neither migrates nor repairs. */
export function inspectDatabase(path: string): DatabaseState {
  if (!existsSync(path)) return { kind: 'absent' };
  try {
    return withReadOnly(path, (db) =>
      db.pragma('quick_check(1)', { simple: true }) === 'ok'
        ? { kind: 'sound', format: db.pragma('user_version', { simple: true }) as number }
        : { kind: 'damaged' },
    );
  } catch (error) {
    if (isDamaged(error)) return { kind: 'damaged' };
    throw error;
  }
}

/** None where the store cannot be read. */
export function recentRootsIn(path: string): string[] {
  try {
    return withReadOnly(path, (db) => new RepoHistory(db).recent().map(({ root }) => root));
  } catch {
    return [];
  }
}

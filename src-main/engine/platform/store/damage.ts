import { existsSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';

/** Reading every page of a larger file would slow each start, so that waits until a query has met damage. */
const ALWAYS_CHECKED_BYTES = 8 * 1024 * 1024;

const markerOf = (path: string): string => `${path}.suspect`;

export function isDamaged(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code);
}

/** Makes the next start check every page. */
export function suspectDamage(path: string): void {
  try {
    writeFileSync(markerOf(path), '');
  } catch {
    // In a folder that cannot be written, the file could not be moved aside either.
  }
}

/** If a page is damaged, throws an error that `isDamaged` recognises. */
export function checkPages(db: Sqlite.Database): void {
  if (db.memory) return;
  if (statSync(db.name).size > ALWAYS_CHECKED_BYTES && !existsSync(markerOf(db.name))) return;
  const verdict = String(db.pragma('quick_check(1)', { simple: true }));
  if (verdict !== 'ok') throw new Sqlite.SqliteError(verdict, 'SQLITE_CORRUPT');
  rmSync(markerOf(db.name), { force: true });
}

/** Returns the file's new path. */
export function setAside(path: string): string {
  const kept = `${path}.damaged-${Date.now()}`;
  // The log goes first: left behind by a kill, it would be taken for that of the new file.
  for (const suffix of ['-wal', '-shm', '']) {
    if (existsSync(path + suffix)) renameSync(path + suffix, kept + suffix);
  }
  return kept;
}

/** Stops at the first page that cannot be read. */
function* readableRows(db: Sqlite.Database, sql: string): Generator<Record<string, unknown>> {
  try {
    yield* db.prepare<[], Record<string, unknown>>(sql).iterate();
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error;
  }
}

function copyTable(from: Sqlite.Database, to: Sqlite.Database, table: string): number {
  const select = `SELECT * FROM "${table}" NOT INDEXED`;
  const forwards = [...readableRows(from, select)];
  const backwards = [...readableRows(from, `${select} ORDER BY rowid DESC`)].reverse();
  let copied = 0;
  for (const row of [...forwards, ...backwards]) {
    const columns = Object.keys(row).map((name) => `"${name}"`);
    const sql = `INSERT OR IGNORE INTO "${table}" (${columns.join()}) VALUES (${columns.map(() => '?').join()})`;
    try {
      copied += to.prepare(sql).run(Object.values(row)).changes;
    } catch {
      // A garbled row, or one whose parent is lost, stays in the file that was set aside.
    }
  }
  return copied;
}

/** Copies the rows on either side of the damage into `to`, and counts them. The damaged file is only read. */
export function salvage(damagedPath: string, to: Sqlite.Database): number {
  const sql =
    "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%' ORDER BY rowid";
  const tables = to.prepare<[], string>(sql).pluck().all();
  const from = new Sqlite(damagedPath, { readonly: true });
  try {
    return to.transaction(() => tables.reduce((sum, table) => sum + copyTable(from, to, table), 0))();
  } finally {
    from.close();
  }
}

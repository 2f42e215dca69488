import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { isDamaged, type Database } from '../../../platform/store/index.ts';

interface Connection {
  db: Database;
  select: Sqlite.Statement<[string], { value: Buffer; checksum: number }>;
  insert: Sqlite.Statement<[string, Buffer, number]>;
}

const MAX_BYTES = 1024 * 1024 * 1024;
const FLUSH_AFTER_MS = 250;

function connect(path: string): Connection {
  const db = new Sqlite(path, { timeout: 2000 });
  try {
    db.pragma('page_size = 16384');
    // In kilobytes. An entry is seldom read twice, so only the index is worth keeping.
    db.pragma('cache_size = -2000');
    db.pragma('journal_mode = WAL');
    // A power cut may then damage it, which only costs a rebuild.
    db.pragma('synchronous = OFF');
    db.exec('CREATE TABLE IF NOT EXISTS entries_1 (key TEXT UNIQUE, checksum INTEGER, value BLOB)');
    const count = (name: string): number => db.pragma(name, { simple: true }) as number;
    if ((count('page_count') - count('freelist_count')) * count('page_size') > MAX_BYTES) {
      db.exec('DELETE FROM entries_1 WHERE rowid < (SELECT avg(rowid) FROM entries_1)');
    }
    return {
      db,
      select: db.prepare('SELECT value, checksum FROM entries_1 WHERE key = ?'),
      insert: db.prepare('INSERT OR REPLACE INTO entries_1 (key, value, checksum) VALUES (?, ?, ?)'),
    };
  } catch (error) {
    db.close();
    throw error;
  }
}

/** `cache.db`. It never fails its caller: a damaged one is rebuilt, and one that cannot be used holds nothing. */
export class DiskCache {
  readonly #home: string;
  readonly #unwritten = new Map<string, Buffer>();
  #connection: Connection | undefined;
  #rebuilt = false;
  #unusable = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(home: string) {
    this.#home = home;
  }

  get(key: string): Buffer | undefined {
    const unwritten = this.#unwritten.get(key);
    if (unwritten) return unwritten;
    const row = this.#use(({ select }) => select.get(key));
    return Buffer.isBuffer(row?.value) && crc32(row.value) === row.checksum ? row.value : undefined;
  }

  set(key: string, value: Buffer): void {
    this.#unwritten.set(key, value);
    this.#timer ??= setTimeout(() => this.#flush(), FLUSH_AFTER_MS).unref();
  }

  close(): void {
    this.#flush();
    this.#connection?.db.close();
    this.#unusable = true;
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#unwritten.size === 0) return;
    this.#use(({ db, insert }) =>
      db
        .transaction(() => this.#unwritten.forEach((value, key) => insert.run(key, value, crc32(value))))
        .immediate(),
    );
    this.#unwritten.clear();
  }

  #use<Result>(work: (connection: Connection) => Result): Result | undefined {
    if (this.#unusable) return undefined;
    const path = join(this.#home, 'cache.db');
    try {
      if (!this.#connection) mkdirSync(this.#home, { recursive: true, mode: 0o700 });
      return work((this.#connection ??= connect(path)));
    } catch (error) {
      if (error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY')) return undefined;
      this.#connection?.db.close();
      this.#connection = undefined;
      this.#unusable = this.#rebuilt || !isDamaged(error) || !this.#discard(path);
      return this.#use(work);
    }
  }

  #discard(path: string): boolean {
    this.#rebuilt = true;
    try {
      for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
      return true;
    } catch {
      return false;
    }
  }
}

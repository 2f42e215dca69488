import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { AssayError } from '#contract/errors.ts';
import { checkPages, isDamaged, salvage, setAside } from './damage.ts';
import { MIGRATIONS } from './migrations/index.ts';

export type Database = Sqlite.Database;

const WAIT_MS = 10_000;

export const storePath = (home: string): string => join(home, 'assay.db');

/** SQLite does not wait for its turn to change the journal mode, so two first starts can collide. */
function useWriteAheadLog(db: Database): void {
  for (const deadline = Date.now() + WAIT_MS; ;) {
    try {
      return void db.pragma('journal_mode = WAL');
    } catch (error) {
      const isBusy = error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');
      if (!isBusy || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

function migrate(db: Database): void {
  const version = (): number => db.pragma('user_version', { simple: true }) as number;
  if (version() > MIGRATIONS.length) {
    throw new AssayError(
      'STORE_TOO_NEW',
      `${db.name} was written by a newer Assay, and has been left untouched.`,
      {
        hint: 'Update Assay, or set ASSAY_HOME to another folder.',
      },
    );
  }
  checkPages(db);
  useWriteAheadLog(db);
  if (version() === MIGRATIONS.length) return;
  // The version is read again under the write lock, since another process may be migrating too.
  db.transaction(() => {
    for (const migration of MIGRATIONS.slice(version())) db.exec(migration);
    db.pragma(`user_version = ${MIGRATIONS.length}`);
  }).immediate();
}

function connect(path: string): Database {
  const db = new Sqlite(path, { timeout: WAIT_MS });
  try {
    migrate(db);
    db.pragma('foreign_keys = ON');
    // What the user was told is saved must outlast a power cut too.
    db.pragma('synchronous = FULL');
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** An in-memory database with every table. */
export function openScratchStore(): Database {
  return connect(':memory:');
}

const identityOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.ino;

function connectOrReplace(path: string, notify: (notice: string) => void): Database {
  const identity = identityOf(path);
  try {
    return connect(path);
  } catch (error) {
    if (!isDamaged(error)) throw error;
  }
  // Another process has already replaced the file.
  if (identityOf(path) !== identity) return connect(path);
  const kept = setAside(path);
  const db = connect(path);
  const saved = salvage(kept, db) > 0 ? ', with all that could still be read' : '';
  notify(`Assay's database was damaged, so it has started a new one${saved}. The old one is at ${kept}.`);
  return db;
}

/** Opens `assay.db`, which holds what the user made. A damaged one is kept under another name. */
export function openDatabase(home: string, notify: (notice: string) => void): Database {
  const path = storePath(home);
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    return connectOrReplace(path, notify);
  } catch (cause) {
    if (cause instanceof AssayError) throw cause;
    throw new AssayError('STORE_UNAVAILABLE', `Assay could not open ${path}: ${(cause as Error).message}`, {
      hint: 'Check that the folder is writable and the disk is not full, or set ASSAY_HOME to another folder.',
      cause,
    });
  }
}

import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { AssayError } from '#contract/errors.ts';
import type { Repo } from '../git/index.ts';
import { cannotWrite } from './journal.ts';

// Node has no file locks, so an open transaction on an empty SQLite file stands in for one. The operating
// system drops it when the process dies, which leaves no process id to be reused or to linger as a zombie.

export interface ReviewLock {
  release(): void;
}

// A process that only asks who the owner is holds the file for an instant.
const ATTEMPTS = 8;
const RETRY_MS = 25;

function lockPath(repo: Repo): string {
  return join(repo.gitDir, 'assay-review.owner');
}

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? '';
}

function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.birthtimeNs}`;
}

function createIfMissing(path: string): void {
  try {
    // Closing any descriptor of a file drops this process's locks on it, so an existing one is never opened.
    writeFileSync(path, '', { flag: 'wx' });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}

async function tryLock(path: string): Promise<Database | null> {
  const { default: Sqlite } = await import('better-sqlite3');
  createIfMissing(path);
  const identity = identityOf(path);
  let db: Database | undefined;
  try {
    db = new Sqlite(path, { timeout: 0, fileMustExist: true });
    db.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    // The last owner may have deleted the file between our opening it and locking it.
    if (identity && identityOf(path) === identity) return db;
  } catch (error) {
    if (codeOf(error) !== 'SQLITE_BUSY' && identityOf(path) === identity) {
      db?.close();
      throw error;
    }
  }
  db?.close();
  return null;
}

function unlock(db: Database, path: string): void {
  try {
    rmSync(path, { force: true });
  } catch {
    // Windows cannot delete an open file. Left there unlocked, it means nothing.
  }
  db.close();
}

/** Makes this process the only one that may enter or exit in this work tree. */
export async function lockReview(repo: Repo): Promise<ReviewLock> {
  const path = lockPath(repo);
  for (let attempt = 1; attempt <= ATTEMPTS; attempt += 1) {
    const db = await tryLock(path).catch((cause: unknown) => Promise.reject(cannotWrite(repo, cause)));
    if (db) return { release: () => unlock(db, path) };
    await pause(RETRY_MS * Math.random() * 2);
  }
  throw new AssayError('REVIEW_OWNED', `Another Assay process is reviewing ${repo.root}.`, {
    hint: 'Exit the review there, or close that process. Read-only review works meanwhile.',
  });
}

/** True also for a file that a killed process left. */
export function hasLockFile(repo: Repo): boolean {
  return existsSync(lockPath(repo));
}

/** Writes nothing. */
export async function isLocked(repo: Repo): Promise<boolean> {
  if (!hasLockFile(repo)) return false;
  const { default: Sqlite } = await import('better-sqlite3');
  let db: Database | undefined;
  try {
    db = new Sqlite(lockPath(repo), { timeout: 0, readonly: true });
    db.pragma('schema_version');
    return false;
  } catch (error) {
    return codeOf(error) === 'SQLITE_BUSY';
  } finally {
    db?.close();
  }
}

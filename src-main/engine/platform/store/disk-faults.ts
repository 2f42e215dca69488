import Sqlite from 'better-sqlite3';
import { AssayError } from '#contract/errors.ts';
import { isDamaged } from './damage.ts';

/** Names a failure that is the disk's or the database's, and not Assay's. Null for any other. */
export function diskFault(cause: unknown): AssayError | null {
  if (!(cause instanceof Error) || cause instanceof AssayError) return null;
  const { code = '', path } = cause as NodeJS.ErrnoException;
  const what = cause instanceof Sqlite.SqliteError ? 'its database' : (path ?? 'a file');
  const named = (name: string, message: string, hint: string): AssayError =>
    new AssayError(name, message, { hint, cause });

  if (/^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_SHMSIZE)$/.test(code))
    return named(
      'DISK_FULL',
      `The disk is full, so Assay could not write ${what}.`,
      'Free some space, then try again.',
    );
  if (/^(EROFS|EACCES|SQLITE_READONLY.*)$/.test(code))
    return named(
      'NOT_PERMITTED',
      `Assay has no permission to use ${what}.`,
      'Check its owner and permissions, then try again.',
    );
  if (/^(EIO|EFBIG|SQLITE_IOERR.*)$/.test(code))
    return named(
      'DISK_FAILED',
      `The disk would not read or write ${what}.`,
      'Check the disk and its free space, then try again.',
    );
  if (code.startsWith('SQLITE_BUSY'))
    return named(
      'STORE_BUSY',
      'Another program is holding Assay’s database.',
      'Close that program, then try again.',
    );
  if (isDamaged(cause))
    return named(
      'STORE_DAMAGED',
      'Assay’s database is damaged.',
      'Start Assay again. It sets the file aside and keeps what can be read.',
    );
  return null;
}

/** For a write that the work can do without. Returns the disk's reason if it fails. */
export function tryWriting(write: () => unknown): AssayError | null {
  try {
    write();
    return null;
  } catch (error) {
    const fault = isDamaged(error) ? null : diskFault(error);
    if (!fault) throw error;
    return fault;
  }
}

import Sqlite from 'better-sqlite3';
import { AssayError } from '#contract/errors.ts';
import { isDamaged } from './damage.ts';

/** Turns a disk or database failure into an error for the user. Null for any other failure. */
export function diskFault(cause: unknown): AssayError | null {
  if (!(cause instanceof Error) || cause instanceof AssayError) return null;
  const { code = '', path } = cause as NodeJS.ErrnoException;
  const what = cause instanceof Sqlite.SqliteError ? 'its database' : (path ?? 'a file');
  const fail = (name: string, message: string, step: string): AssayError =>
    new AssayError(name, message, { hint: `${step}, then try again.`, cause });

  if (/^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_SHMSIZE)$/.test(code))
    return fail('DISK_FULL', `The disk is full, so Assay could not write ${what}.`, 'Free some space');
  if (/^(EROFS|EACCES|SQLITE_READONLY.*)$/.test(code))
    return fail(
      'NOT_PERMITTED',
      `Assay has no permission to use ${what}.`,
      'Check its owner and permissions',
    );
  if (/^(EIO|EFBIG|SQLITE_IOERR.*)$/.test(code))
    return fail(
      'DISK_FAILED',
      `The disk would not read or write ${what}.`,
      'Check the disk and its free space',
    );
  if (code.startsWith('SQLITE_BUSY'))
    return fail('STORE_BUSY', 'Another program is holding Assay’s database.', 'Close that program');
  const hint = 'Start Assay again. It sets the file aside and keeps what can be read.';
  return isDamaged(cause)
    ? new AssayError('STORE_DAMAGED', 'Assay’s database is damaged.', { hint, cause })
    : null;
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

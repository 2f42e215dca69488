import { createHash } from 'node:crypto';
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';

const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** The name keeps its ending, by which the editor knows the language. */
function safeName(path: string): string {
  const name = posix.basename(path).toWellFormed();
  return name.replace(/[\p{Cc}\\:*?"<>|]|^\.+$/gu, '_');
}

async function removeOld(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const { mtimeMs } = await stat(join(folder, name));
    if (Date.now() - mtimeMs > KEPT_MS) await rm(join(folder, name), { recursive: true, force: true });
  }
}

/** Writes a read-only copy below `folder`, and gives its path. The same content gets the same path. */
export async function writeCopy(folder: string, path: string, content: Buffer): Promise<string> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // Another process may be tidying too.
  await removeOld(folder).catch(() => undefined);
  const own = join(folder, createHash('sha256').update(content).digest('hex').slice(0, 12));
  await mkdir(own, { recursive: true });
  const file = join(own, safeName(path));
  await writeFile(file, content, { mode: 0o444, flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EEXIST') throw error;
  });
  return file;
}

import { rm, writeFile } from 'node:fs/promises';

/** False where the file exists. A failed write removes its partial file, so that a retry starts afresh. */
export async function createFile(path: string, text: string): Promise<boolean> {
  try {
    await writeFile(path, text, { flag: 'wx' });
    return true;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST') return false;
    if (syscall !== 'open') await rm(path, { force: true });
    throw error;
  }
}

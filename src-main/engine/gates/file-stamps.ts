import { lstat } from 'node:fs/promises';
import { resolve } from 'node:path';
import pMap from 'p-map';
import { encodePath } from '../git/index.ts';

/** By path, a value that any write changes, even one that is undone. It is empty for a missing file. */
export type FileStamps = ReadonlyMap<string, string>;

const FILES_AT_ONCE = 64;

export async function stampFiles(root: string, paths: Iterable<string>): Promise<FileStamps> {
  const stamp = async (path: string): Promise<[string, string]> => {
    const stats = await lstat(encodePath(resolve(root, path)), { bigint: true }).catch(() => null);
    return [path, stats && !stats.isDirectory() ? `${stats.ino} ${stats.size} ${stats.ctimeNs}` : ''];
  };
  return new Map(await pMap(paths, stamp, { concurrency: FILES_AT_ONCE }));
}

/** The files that were written, created or removed since they were stamped. */
export async function findTouched(root: string, before: FileStamps): Promise<string[]> {
  const now = await stampFiles(root, before.keys());
  return [...before.keys()].filter((path) => now.get(path) !== before.get(path));
}

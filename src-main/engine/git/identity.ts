import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Repo } from './repo.ts';

/**
 * Tells one clone from another of the same project, wherever its folder is. The reflog's first entry says when it
 * was made, and survives a move to another disk. A bare clone has no reflog, and goes by its folder's inode.
 */
export async function identifyClone({ commonDir }: Repo): Promise<string> {
  const log = await readFile(join(commonDir, 'logs', 'HEAD'), 'utf8').catch(() => '');
  const { ino, birthtimeMs } = await stat(commonDir);
  return createHash('sha256')
    .update(log.split('\n', 1)[0] || `${ino} ${birthtimeMs}`)
    .digest('hex');
}

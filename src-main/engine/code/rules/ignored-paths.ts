import ignore from 'ignore';
import type { Snapshot } from '../../change/index.ts';
import { foldersAbove, joinPath } from '../languages/index.ts';

/** Whether a `.gitignore` of the snapshot covers the path, which usually means that a build makes the file. */
export async function isIgnored(snapshot: Snapshot, path: string): Promise<boolean> {
  for (const folder of foldersAbove(path)) {
    const rules = ignore({ allowRelativePaths: true }).add(
      (await snapshot.readText(joinPath(folder, '.gitignore'))) ?? '',
    );
    const { ignored, unignored } = rules.test(folder ? path.slice(folder.length + 1) : path);
    if (ignored || unignored) return ignored;
  }
  return false;
}

import { isUtf8 } from 'node:buffer';
import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Snapshot } from '../../change/index.ts';
import { isBinary } from '../../git/index.ts';
import { doesNotApply } from './rewrite.ts';

function editableText(path: string, content: Buffer): string {
  if (isBinary(content) || !isUtf8(content)) throw doesNotApply(`${path} is not UTF-8 text.`);
  return content.toString();
}

/** `a/b/c` gives `a` and `a/b`. */
function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

export async function readFromSnapshot(snapshot: Snapshot, path: string): Promise<string | null> {
  const entries = await snapshot.list();
  const entry = entries.get(path);
  if (entry?.kind === 'file') return editableText(path, await snapshot.repo.blobs.read(entry.contentId));
  const inTheWay = entries
    .keys()
    .some((other) => `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`));
  if (inTheWay) throw doesNotApply(`${path} is not a plain file in a plain folder.`);
  return null;
}

/** Follows no link, and enters no submodule, since either leads out of the repository. */
export async function readFromDisk(root: string, path: string): Promise<string | null> {
  const stat = (at: string): Promise<{ isDirectory(): boolean; isFile(): boolean } | null> =>
    lstat(join(root, at)).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') return null;
      throw doesNotApply(`${path} cannot be read: ${error.message}`);
    });
  for (const folder of foldersAbove(path)) {
    if ((await stat(folder))?.isDirectory() === false || (await stat(`${folder}/.git`))) {
      throw doesNotApply(`${folder} is not a plain folder of this repository.`);
    }
  }
  const found = await stat(path);
  if (found && !found.isFile()) throw doesNotApply(`${path} is not a plain file.`);
  return found && editableText(path, await readFile(join(root, path)));
}

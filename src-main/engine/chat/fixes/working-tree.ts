import { rm, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeFile } from 'atomically';
import { applyPatch, structuredPatch } from 'diff';
import { AssayError } from '#contract/errors.ts';
import type { Subject } from '../../models/tools/index.ts';
import { currentBranch, isAncestor } from '../../git/index.ts';
import { type Rewrite, readFromDisk } from '../../triage/fixes/index.ts';

/** Review mode detaches HEAD. A pull request's branch may share its name with an unrelated one here. */
export async function isOwnCheckout({ tip: { repo }, branch, head }: Subject): Promise<boolean> {
  return !repo.bare && (await currentBranch(repo)) === branch && (await isAncestor(repo, head, 'HEAD'));
}

async function put(root: string, path: string, text: string | null): Promise<void> {
  if (text !== null) return writeFile(join(root, path), text);
  await rm(join(root, path), { force: true });
  for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) {
    // Only an empty folder goes.
    await rmdir(join(root, folder)).catch(() => undefined);
  }
}

/** All of them or none. */
export async function writeRewrites(root: string, rewrites: readonly Rewrite[]): Promise<void> {
  for (const [index, { path, after }] of rewrites.entries()) {
    try {
      await put(root, path, after);
    } catch (cause) {
      for (const written of rewrites.slice(0, index)) await put(root, written.path, written.before);
      throw new AssayError('FIX_NOT_WRITTEN', `Assay could not write ${path}: ${(cause as Error).message}`, {
        hint: 'No file has changed. Check its permissions and the free space, or save the fix as a patch.',
        cause,
      });
    }
  }
}

/** False when the file has since changed where the fix did. */
function withoutFix({ before, after }: Rewrite, now: string | null): string | null | false {
  if (now === after || now === before) return before;
  if (now === null || before === null) return false;
  return applyPatch(now, structuredPatch('', '', after, before, '', '', { context: 3 }));
}

/** Keeps what has since been changed elsewhere in the files. */
export async function revertRewrites(root: string, rewrites: readonly Rewrite[]): Promise<void> {
  const reverted = new Map<string, string | null>();
  for (const rewrite of rewrites) {
    const text = withoutFix(rewrite, await readFromDisk(root, rewrite.path));
    if (text === false) {
      throw new AssayError(
        'FIX_CHANGED',
        `${rewrite.path} has been edited in the same place since the fix.`,
        {
          hint: 'Nothing has been undone. Take the fix back by hand, so that the later edit is kept.',
        },
      );
    }
    reverted.set(rewrite.path, text);
  }
  for (const [path, text] of reverted) await put(root, path, text);
}

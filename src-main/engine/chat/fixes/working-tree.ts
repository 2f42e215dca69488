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

/** False where `text` no longer has the lines that the step from `from` to `to` changes. */
function repeatStep(text: string, from: string, to: string): string | false {
  return applyPatch(text, structuredPatch('', '', from, to, '', '', { context: 3 }));
}

/** Whether a file that now holds `now` still has the fix. `edited`: the same lines have been changed again. */
export function fixStateIn({ before, after }: Rewrite, now: string | null): 'present' | 'gone' | 'edited' {
  if (now === after) return 'present';
  if (now === before) return 'gone';
  if (now === null || before === null) return 'edited';
  const [canUndo, canApply] = [
    repeatStep(now, after, before) !== false,
    repeatStep(now, before, after) !== false,
  ];
  // At either end of a file, a step that only adds lines applies whether or not they are there.
  if (canUndo && canApply) return after.length > before.length ? 'present' : 'gone';
  return canUndo ? 'present' : canApply ? 'gone' : 'edited';
}

/** False when the file has since changed where the fix did. */
function withoutFix(rewrite: Rewrite, now: string | null): string | null | false {
  const state = fixStateIn(rewrite, now);
  if (state !== 'present') return state === 'gone' && now;
  return now === null || rewrite.before === null ? null : repeatStep(now, rewrite.after, rewrite.before);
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

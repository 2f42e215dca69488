import type { FixCheck, FixTarget } from '#contract/chat-fix.ts';
import type { Edit } from '#contract/edit-blocks.ts';
import { AssayError } from '#contract/errors.ts';
import type { Subject } from '../../models/tools/index.ts';
import {
  checkSyntax,
  DOES_NOT_APPLY,
  hunksOf,
  readFromDisk,
  readFromSnapshot,
  rewrite,
  type Rewrite,
} from '../../triage/fixes/index.ts';
import type { Symbols } from '../../code/symbols/index.ts';
import { isOwnCheckout } from './working-tree.ts';

/** A branch cannot hold work that is not committed, so a fix on top of such work cannot go to one. */
export async function possibleTargets(subject: Subject): Promise<FixTarget[]> {
  return [
    ...((await isOwnCheckout(subject)) ? (['workingTree'] as const) : []),
    'patch',
    ...(subject.change?.range.uncommitted ? [] : (['branch'] as const)),
  ];
}

/** The working tree's files are read as they are now, which may no longer be as the tip has them. */
export function rewritesFor({ tip }: Subject, edits: readonly Edit[], target: FixTarget): Promise<Rewrite[]> {
  return rewrite(edits, (path) =>
    target === 'workingTree' ? readFromDisk(tip.repo.root, path) : readFromSnapshot(tip, path),
  );
}

export async function checkFix(
  subject: Subject,
  symbols: Symbols,
  edits: readonly Edit[],
): Promise<Omit<FixCheck, 'applied'>> {
  const targets: FixTarget[] = [];
  let rewrites: Rewrite[] | undefined;
  let reason = '';
  for (const target of await possibleTargets(subject)) {
    try {
      const found = await rewritesFor(subject, edits, target);
      rewrites ??= found;
      targets.push(target);
    } catch (error) {
      if (!(error instanceof AssayError && error.code === DOES_NOT_APPLY)) throw error;
      reason = error.message;
    }
  }
  if (!rewrites) return { state: 'doesNotApply', reason, files: [], targets };
  const files = rewrites.map((one) => ({ path: one.path, created: one.before === null, diff: hunksOf(one) }));
  return { ...(await checkSyntax(symbols, rewrites)), files, targets };
}

import type { ResolvedRange } from '#contract/range.ts';
import type { DiskNews } from '#contract/viewed.ts';
import { shortId } from '#contract/wording.ts';
import {
  captureWorkingTree,
  currentBranch,
  isAncestor,
  listChangedContent,
  resolveRevision,
  splitRecords,
  type Repo,
} from '../git/index.ts';
import type { Change } from './change.ts';
import { moveRange } from './follow-base.ts';
import { resolveRange } from './range.ts';

/** What the files on disk lie on. `branch` is null on a detached HEAD. */
export interface CheckedOut {
  branch: string | null;
  commit: string;
}

export async function readCheckedOut(repo: Repo): Promise<CheckedOut> {
  const [branch, commit] = await Promise.all([currentBranch(repo), resolveRevision(repo, 'HEAD')]);
  return { branch, commit };
}

const nameOf = ({ branch, commit }: CheckedOut): string => branch ?? shortId(commit);

/**
 * How the files on disk differ from the tip of `change`. Null where they do not, and for a committed change
 * that is not checked out. `leftOut` is as for `loadChange`.
 */
export async function findDiskNews(
  { repo, range, tip }: Change,
  checkedOut: CheckedOut,
  leftOut: readonly string[],
): Promise<DiskNews | null> {
  const isSameBranch = nameOf(checkedOut) === range.branch;
  if (!range.uncommitted && !(isSameBranch && checkedOut.commit === range.head)) return null;
  const captured = await captureWorkingTree({ ...repo, borrowed: tip.repo.borrowed }, leftOut);
  try {
    if (captured.tree === tip.tree && isSameBranch) return null;
    const args = ['diff-tree', '-r', '-M', '-z', '--name-only', tip.tree, captured.tree, '--'];
    const paths = splitRecords((await captured.repo.git.run(args)).stdout);
    return { paths, checkedOut: isSameBranch ? null : nameOf(checkedOut) };
  } finally {
    await captured.discard();
  }
}

/** Whether `commit` builds on the change's HEAD, and has changed one of its files since. */
async function continuesWork({ repo, range, files }: Change, commit: string): Promise<boolean> {
  if (!(await isAncestor(repo, range.head, commit))) return false;
  const committed = await listChangedContent(repo, range.head, commit);
  return files.some(({ path }) => committed.has(path));
}

/** The change's range with the files on disk as its tip. What was committed meanwhile stays in it, on a new branch too. */
export async function moveRangeToDisk(change: Change, checkedOut: CheckedOut): Promise<ResolvedRange> {
  const { repo, range } = change;
  const { commit } = checkedOut;
  const branch = nameOf(checkedOut);
  if (branch !== range.branch && !(range.base === range.head && (await continuesWork(change, commit)))) {
    const base = range.base === range.head ? ({ kind: 'since', commit, name: 'HEAD' } as const) : undefined;
    return resolveRange(repo, { uncommitted: true, base }, { branch, commit });
  }
  if (commit === range.head) return { ...range, uncommitted: true };
  const baseRef = range.baseRef === 'HEAD' && range.base ? shortId(range.base) : range.baseRef;
  return { ...(await moveRange(repo, { ...range, branch, baseRef }, commit)), uncommitted: true };
}

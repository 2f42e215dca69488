import type { BranchNews } from '#contract/viewed.ts';
import type { ResolvedRange } from '#contract/range.ts';
import { findBranchTip, findCommit, findMergeBase, isAncestor, type Repo } from '../git/index.ts';
import { resolveRange } from './range.ts';

const COMMIT_ID = /^[0-9a-f]{7,64}\^?$/;

/** A rewritten commit may have been pruned since it was opened. */
async function isInHistory(repo: Repo, commit: string, head: string): Promise<boolean> {
  return (await findCommit(repo, commit)) !== null && isAncestor(repo, commit, head);
}

/** The range that the same choice of base gives at another tip. */
async function movedTo(repo: Repo, range: ResolvedRange, head: string): Promise<ResolvedRange> {
  const { branch, base, baseRef } = range;
  if (base === null) return { ...range, head };
  const named = COMMIT_ID.test(baseRef) ? null : await findCommit(repo, baseRef);
  // A name such as `HEAD~3` has moved with the branch, and one that holds the new tip would hide all of it.
  const follows = named && !/[~^@]/.test(baseRef) && (await findMergeBase(repo, named, head));
  if (follows && follows !== head) return { ...range, head, base: follows };
  if (await isInHistory(repo, base, head)) return { ...range, head };
  // The commit that was chosen as the base has been rewritten.
  return resolveRange(repo, {}, { branch, commit: head });
}

/** Null where the branch is still at the tip under review, or that tip is not a branch's. */
export async function findBranchNews(
  repo: Repo,
  range: ResolvedRange,
): Promise<{ news: BranchNews; range: ResolvedRange } | null> {
  const tip = range.uncommitted ? null : await findBranchTip(repo, range.branch);
  if (!tip || tip.commit === range.head) return null;
  const moved = await movedTo(repo, range, tip.commit);
  const known = [range.head, ...(moved.base ? [moved.base] : [])].map((commit) => `^${commit}`);
  const [commits, follows] = await Promise.all([
    repo.git.text(['rev-list', '--count', '--ignore-missing', tip.commit, ...known, '--']),
    isInHistory(repo, range.head, tip.commit),
  ]);
  return {
    news: { ref: tip.ref, head: tip.commit, commits: Number(commits), rewritten: !follows },
    range: moved,
  };
}

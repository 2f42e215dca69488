import type { BranchNews } from '#contract/viewed.ts';
import type { ResolvedRange } from '#contract/range.ts';
import { findBranchTip, type Repo } from '../git/index.ts';
import { isInHistory, moveRange } from './follow-base.ts';

/** Null where the branch is still at the tip under review, or that tip is not a branch's. */
export async function findBranchNews(
  repo: Repo,
  range: ResolvedRange,
): Promise<{ news: BranchNews; range: ResolvedRange } | null> {
  const tip = range.uncommitted ? null : await findBranchTip(repo, range.branch);
  if (!tip || tip.commit === range.head) return null;
  const moved = await moveRange(repo, range, tip.commit);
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

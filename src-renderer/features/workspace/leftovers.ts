import type { RecentRepo } from '#contract/repo.ts';
import { isLeftOver, type ActiveReviewMode } from '#contract/review-mode.ts';
import { client, currentForge } from '../../client/index.ts';

export interface Leftover {
  repo: RecentRepo;
  review: ActiveReviewMode;
}

/** The recent repositories that are in review mode with no process to exit it. */
export async function findLeftovers(signal?: AbortSignal): Promise<Leftover[]> {
  const recent = await client.repo.recent(undefined, { signal });
  const found = await Promise.all(
    recent.map(async (repo) => {
      // One that cannot be read explains itself when it is opened.
      const review = await client.reviewMode.status({ repo: repo.root }, { signal }).catch(() => null);
      return review && isLeftOver(review) ? [{ repo, review }] : [];
    }),
  );
  return found.flat();
}

export function describeLeftover({ state, owner, range }: ActiveReviewMode): string {
  if (owner === 'other')
    return `Another Assay process is reviewing ${currentForge.labelOf(range.branch)} here.`;
  return `The review of ${currentForge.labelOf(range.branch)} ${state === 'reviewing' ? 'is still open' : 'was interrupted'}.`;
}

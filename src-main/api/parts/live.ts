import type { ResolvedRange } from '#contract/range.ts';
import type { DiskEvent } from '#contract/repo.ts';
import type { DiskNews } from '#contract/viewed.ts';
import {
  findBranchNews,
  findDiskNews,
  moveRangeToDisk,
  readCheckedOut,
  type Change,
  type CheckedOut,
} from '../../engine/change/index.ts';
import { findCommit, requireInPlace, watchRepo, type Repo } from '../../engine/git/index.ts';
import { filesExposedByReview, reviewHoldingHead } from '../../engine/review-mode/index.ts';
import { appPart, type App } from '../app.ts';
import type { HeldChange } from './open-changes.ts';

const closingOf = appPart(
  () => new AbortController(),
  (closing) => closing.abort(),
);

/** In review mode the files on disk are those of the review's tip, although HEAD is at its base. */
async function checkedOutIn(repo: Repo): Promise<CheckedOut> {
  const review = (await reviewHoldingHead(repo))?.range;
  return review ? { branch: review.branch, commit: review.head } : readCheckedOut(repo);
}

/** Ends when the caller stops listening, or the app closes. */
export async function* watchDisk(
  app: App,
  repo: Repo,
  signal?: AbortSignal,
): AsyncGenerator<DiskEvent, void> {
  const stop = AbortSignal.any([closingOf(app).signal, ...(signal ? [signal] : [])]);
  for await (const changed of watchRepo(repo, stop)) yield { changed, head: await findCommit(repo, 'HEAD') };
}

/** Edits made in review mode are not news: they are the reviewer's own, and exiting saves them. */
export async function diskNewsOf({ change, mode }: HeldChange): Promise<DiskNews | null> {
  const { repo, range } = change;
  requireInPlace(repo);
  if (repo.bare || mode === 'reviewMode') return null;
  const leftOut = range.uncommitted ? await filesExposedByReview(repo) : [];
  return findDiskNews(change, await (range.uncommitted ? checkedOutIn(repo) : readCheckedOut(repo)), leftOut);
}

/** What loading the news opens. Null where there is nothing to load. */
export async function findNewerRange(
  change: Change,
  withUncommitted: boolean,
): Promise<ResolvedRange | null> {
  const { repo, range } = change;
  if (range.uncommitted || withUncommitted) return moveRangeToDisk(change, await checkedOutIn(repo));
  return (await findBranchNews(repo, range))?.range ?? null;
}

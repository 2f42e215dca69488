import type { SnapshotRef } from '#contract/change.ts';
import type { Range, ResolvedRange } from '#contract/range.ts';
import type { ReviewTarget } from '#contract/review-run.ts';
import { loadChange, resolveRange, Snapshot, type Change } from '../../engine/change/index.ts';
import { filesExposedByReview, reviewHoldingHead } from '../../engine/review-mode/index.ts';
import { findBranchInRebase, resolveRevision, type Repo } from '../../engine/git/index.ts';
import type { App } from '../app.ts';
import { openChangesOf } from './open-changes.ts';
import { repoAt } from './repos.ts';

/** What a range means for this repository as it stands. In review mode, what it leaves out is the review's. */
export async function rangeIn(app: App, repo: Repo, range: Range): Promise<ResolvedRange> {
  const followsHead = range.branch === undefined || range.branch === 'HEAD';
  const review = followsHead || range.uncommitted ? (await reviewHoldingHead(repo))?.range : undefined;
  // Loaded only now, since it opens the store.
  const pullBases =
    range.base?.kind === 'parent'
      ? await (await import('./pull-bases.ts')).findPullBases(app, repo)
      : undefined;
  if (!review) return resolveRange(repo, range, undefined, pullBases);
  if (followsHead && !range.base) return { ...review, uncommitted: range.uncommitted ?? false };
  return resolveRange(repo, range, { branch: review.branch, commit: review.head }, pullBases);
}

/** As `loadChange`, without the user's ignored files that review mode has exposed. */
export async function loadChangeIn(repo: Repo, range: ResolvedRange, signal?: AbortSignal): Promise<Change> {
  return loadChange(repo, range, signal, range.uncommitted ? await filesExposedByReview(repo) : []);
}

/** Dispose of it when done. An open change stays open. */
export async function changeAt(app: App, target: ReviewTarget, signal?: AbortSignal): Promise<Change> {
  if ('changeId' in target) {
    return {
      ...openChangesOf(app).get(target.changeId).change,
      [Symbol.asyncDispose]: () => Promise.resolve(),
    };
  }
  const repo = await repoAt(app, target.repo);
  return loadChangeIn(repo, await rangeIn(app, repo, target.range), signal);
}

/** As `changeAt`, for reading comments. While a rebase is stopped, those of the branch that is being rebased. */
export async function commentedChangeAt(
  app: App,
  target: ReviewTarget,
  signal?: AbortSignal,
): Promise<Change> {
  if ('changeId' in target || target.range.branch !== undefined) return changeAt(app, target, signal);
  const branch = await findBranchInRebase(await repoAt(app, target.repo));
  const range = branch === undefined ? target.range : { ...target.range, branch, uncommitted: false };
  return changeAt(app, { repo: target.repo, range }, signal);
}

export async function snapshotAt(app: App, at: SnapshotRef): Promise<Snapshot> {
  if ('changeId' in at) return openChangesOf(app).get(at.changeId).change[at.side];
  const repo = await repoAt(app, at.repo);
  const rev = at.rev ?? (await reviewHoldingHead(repo))?.range.head ?? 'HEAD';
  return Snapshot.ofCommit(repo, await resolveRevision(repo, rev));
}

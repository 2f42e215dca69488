import pMap from 'p-map';
import type { PostedThread } from '../forge.ts';
import { readMarker } from '../markers.ts';
import type { Gitea } from './client.ts';
import { findLine, readDiff, type Diff } from './diff.ts';
import { readPull } from './pulls.ts';
import { listLineComments, listReviews, repliedTo, toPostedComment, type RawLineComment } from './reviews.ts';

const REQUESTS_AT_ONCE = 4;

/** `isAtHead`: its review was of the present head. */
type Placed = RawLineComment & { isAtHead: boolean };

function threadFrom(first: Placed, diff: Diff): PostedThread {
  const side = first.position ? 'tip' : 'base';
  const originalLine = first.position || (first.original_position ?? 0);
  const line = first.isAtHead
    ? originalLine
    : findLine(diff.get(first.path) ?? [], side, first.diff_hunk ?? '', originalLine);
  return {
    id: first.id,
    handle: null,
    path: first.path,
    side,
    line,
    endLine: line,
    originalLine,
    isOutdated: line === null,
    isResolved: Boolean(first.resolver),
    canResolve: false,
    comments: [toPostedComment(first)],
  };
}

/**
 * Gitea has no threads, only comments by review. Its page shows those on one line together, and files an answer under the
 * review that it answers. Each of Assay's own comments starts a thread, so that two findings on a line stay apart.
 */
function groupIntoThreads(comments: readonly Placed[], diff: Diff): PostedThread[] {
  const threads: (PostedThread & { review: number | undefined })[] = [];
  for (const comment of comments) {
    const own = threadFrom(comment, diff);
    const review = comment.pull_request_review_id;
    const near = readMarker(comment.body, 'comment')
      ? []
      : threads.filter(({ path, side }) => path === own.path && side === own.side);
    const thread =
      near.find(({ id }) => id === repliedTo(comment.body)) ??
      near.findLast((one) => one.review === review && one.originalLine === own.originalLine) ??
      near.findLast((one) => one.line === own.line && one.originalLine === own.originalLine);
    if (thread) thread.comments.push(...own.comments);
    else threads.push({ ...own, review });
  }
  return threads.map(({ review, ...thread }) => thread);
}

export async function readThreads(gitea: Gitea, number: number): Promise<PostedThread[]> {
  const reviews = (await listReviews(gitea, number)).filter(
    ({ state, comments_count }) => state !== 'PENDING' && comments_count,
  );
  if (reviews.length === 0) return [];
  const { head } = await readPull(gitea, number);
  const byReview = await pMap(
    reviews,
    async (review) =>
      (await listLineComments(gitea, number, review)).map((comment) => ({
        ...comment,
        isAtHead: review.commit_id === head.sha,
      })),
    { concurrency: REQUESTS_AT_ONCE },
  );
  const comments = byReview.flat().sort((a, b) => a.id - b.id);
  const diff: Diff = comments.every(({ isAtHead }) => isAtHead)
    ? new Map<string, never>()
    : await readDiff(gitea, number);
  return groupIntoThreads(comments, diff);
}

import { setTimeout as sleep } from 'node:timers/promises';
import type {
  Comment,
  CreatePullReviewComment,
  CreatePullReviewOptions,
  CreateStatusOption,
  MergePullRequestOption,
} from 'gitea-js';
import { problemOf } from '#contract/errors.ts';
import type { CommentAnchor, PullRequest } from '#contract/pulls.ts';
import type { MergeMethod } from '../auto-merge-setting.ts';
import type { ForgeWrites, MergeAnswer } from '../forge.ts';
import { readMarker } from '../markers.ts';
import { forgeError, refusalOf } from '../transport/failures.ts';
import { loginOf, WORDS, type Gitea } from './client.ts';
import { readViewer } from './conversation.ts';
import { readPull } from './pulls.ts';
import {
  asReply,
  listLineComments,
  listReviews,
  repliedTo,
  toPostedComment,
  type RawReview,
} from './reviews.ts';

const EVENTS = { comment: 'COMMENT', approve: 'APPROVED', 'request-changes': 'REQUEST_CHANGES' } as const;
const MERGE_TRIES = 10;
const MERGE_WAIT_MS = 1000;

function commentAt(
  { path, side, endLine }: Omit<CommentAnchor, 'line'>,
  body: string,
): CreatePullReviewComment {
  return { path, body, ...(side === 'tip' ? { new_position: endLine } : { old_position: endLine }) };
}

/**
 * Gitea adds a review's comments one by one to the account's unsent review, and then sends that. So what a failed try left
 * there would be posted twice, and what a person has drafted there would be posted unasked.
 */
async function clearUnsentReview(gitea: Gitea, number: number): Promise<void> {
  const unsent = (await listReviews(gitea, number)).filter(({ state }) => state === 'PENDING');
  const viewer = unsent.length > 0 ? await readViewer(gitea) : null;
  for (const review of unsent.filter(({ user }) => loginOf(user) === viewer)) {
    const comments = await listLineComments(gitea, number, review);
    if (review.body || !comments.every(({ body }) => readMarker(body, 'comment') ?? repliedTo(body)))
      throw forgeError(WORDS, 'REFUSED', `You have an unfinished review of #${number} on Gitea.`, {
        hint: 'Finish or discard it there, since Gitea would post it with this one. Then try again.',
      });
    await gitea.send('DELETE', `pulls/${number}/reviews/${review.id}`);
  }
}

async function sendReview(gitea: Gitea, number: number, review: CreatePullReviewOptions): Promise<RawReview> {
  await clearUnsentReview(gitea, number);
  return gitea.json('POST', `pulls/${number}/reviews`, review);
}

async function merge(gitea: Gitea, { number, head }: PullRequest, method: MergeMethod): Promise<MergeAnswer> {
  const request: MergePullRequestOption = { Do: method, head_commit_id: head };
  for (let attempt = 1; ; attempt++) {
    try {
      await gitea.send('POST', `pulls/${number}/merge`, request);
      break;
    } catch (error) {
      const { status = 0, message = '' } = refusalOf(error) ?? {};
      if (status !== 405 && status !== 409) throw error;
      if (/head out of date/i.test(message)) return { kind: 'moved' };
      // Gitea says this while it checks a new push for conflicts, and also once it has found some.
      if (!/try again later/i.test(message)) return { kind: 'refused', reason: problemOf(error).message };
      if (attempt === MERGE_TRIES)
        return { kind: 'refused', reason: 'Gitea has found conflicts, or is still looking for them.' };
      await sleep(MERGE_WAIT_MS, undefined, { signal: gitea.transport.signal });
    }
  }
  return { kind: 'merged', commit: (await readPull(gitea, number)).merge_commit_sha ?? head };
}

export function writes(gitea: Gitea): ForgeWrites {
  const editComment = async (id: number, body: string): Promise<void> =>
    void (await gitea.send('PATCH', `issues/comments/${id}`, { body }));
  return {
    async createReview({ number, head }, event, body, lineComments) {
      const comments = lineComments.map(({ anchor, body }) => commentAt(anchor, body));
      return (await sendReview(gitea, number, { commit_id: head, event: EVENTS[event], body, comments }))
        .html_url;
    },

    // Gitea takes a comment on any line, even one that does not exist.
    isAnchorFault: () => false,

    editThread: (_, { id }, body) => editComment(id, body),

    async createReply(number, thread, body) {
      const place = { ...thread, endLine: thread.endLine ?? thread.originalLine ?? 1 };
      const review = await sendReview(gitea, number, {
        commit_id: (await readPull(gitea, number)).head.sha,
        event: EVENTS.comment,
        comments: [commentAt(place, asReply(body, thread.comments[0]))],
      });
      const [reply = review] = await listLineComments(gitea, number, review);
      return toPostedComment(reply);
    },

    createNote: async (number, body) =>
      toPostedComment(await gitea.json<Comment>('POST', `issues/${number}/comments`, { body })).url,

    editNote: (_, id, body) => editComment(id, body),

    async setStatus({ head }, { name, url, ...status }) {
      const request: CreateStatusOption = { context: name, target_url: url, ...status };
      await gitea.send('POST', `statuses/${head}`, request);
    },

    merge: (pull, method) => merge(gitea, pull, method),
  };
}

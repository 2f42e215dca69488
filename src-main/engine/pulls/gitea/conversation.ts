import type { Comment, User } from 'gitea-js';
import type { ConversationReads, PostedReview } from '../forge.ts';
import { canWrite } from './access.ts';
import { loginOf, type Gitea } from './client.ts';
import { listReviews, toPostedComment } from './reviews.ts';
import { readThreads } from './threads.ts';

const STATES: Record<string, PostedReview['state']> = {
  COMMENT: 'comment',
  APPROVED: 'approve',
  REQUEST_CHANGES: 'request-changes',
};

export const readViewer = async (gitea: Gitea): Promise<string> =>
  loginOf(await gitea.json<User>('GET', '/user'));

export function conversationReads(gitea: Gitea): ConversationReads {
  return {
    readViewer: () => readViewer(gitea),
    canWrite: ({ author }) => canWrite(gitea, author),
    readThreads: (number) => readThreads(gitea, number),

    // This list has no pages.
    readNotes: async (number) =>
      (await gitea.json<Comment[]>('GET', `issues/${number}/comments`)).map(toPostedComment),

    async readReviews(number) {
      return (await listReviews(gitea, number)).flatMap((review) => {
        const state = STATES[review.state];
        const comment = toPostedComment({ ...review, created_at: review.submitted_at });
        return state
          ? { ...comment, state: review.dismissed && state !== 'comment' ? 'dismissed' : state }
          : [];
      });
    },
  };
}

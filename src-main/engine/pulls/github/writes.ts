import { problemOf } from '#contract/errors.ts';
import type { ForgeWrites } from '../forge.ts';
import { threadNotFound } from '../resolve.ts';
import { refusalOf } from '../transport/failures.ts';
import { WORDS, type GitHub } from './client.ts';
import { toPostedComment } from './conversation.ts';

const EVENTS = { comment: 'COMMENT', approve: 'APPROVE', 'request-changes': 'REQUEST_CHANGES' } as const;
const SIDES = { base: 'LEFT', tip: 'RIGHT' } as const;
const ANCHOR_FAULT =
  /could not be resolved|part of the (diff|same hunk)|diff is too large|diff too large|diff_hunk/i;

export function writes(github: GitHub): ForgeWrites {
  const { api, at } = github;
  return {
    async createReview({ number, head }, event, body, lineComments) {
      const comments = lineComments.map(({ anchor: { path, side, line, endLine }, body }) => ({
        path,
        body,
        line: endLine,
        side: SIDES[side],
        ...(line < endLine && { start_line: line, start_side: SIDES[side] }),
      }));
      const review = { pull_number: number, commit_id: head, event: EVENTS[event], body, comments };
      return (await api.rest.pulls.createReview({ ...at, ...review })).data.html_url;
    },

    // GitHub does not say which anchor it refused.
    isAnchorFault: (error) => refusalOf(error)?.status === 422 && ANCHOR_FAULT.test(problemOf(error).message),

    async editThread(_, { id }, body) {
      await api.rest.pulls.updateReviewComment({ ...at, comment_id: id, body });
    },

    async createReply(number, { id }, body) {
      const reply = { pull_number: number, comment_id: id, body };
      return toPostedComment((await api.rest.pulls.createReplyForReviewComment({ ...at, ...reply })).data);
    },

    async setResolved(_, { handle }, isResolved) {
      if (handle === null) throw threadNotFound(WORDS);
      const change = isResolved ? 'resolveReviewThread' : 'unresolveReviewThread';
      await github.graphql(
        `mutation ($id: ID!) { ${change}(input: { threadId: $id }) { thread { id } } }`,
        { id: handle },
        'Resolving a thread takes write access to the repository’s contents. Give the token that.',
      );
    },

    async createNote(number, body) {
      return (await api.rest.issues.createComment({ ...at, issue_number: number, body })).data.html_url;
    },

    async editNote(_, id, body) {
      await api.rest.issues.updateComment({ ...at, comment_id: id, body });
    },

    async setStatus({ head: sha }, { name, url, ...status }) {
      await api.rest.repos.createCommitStatus({ ...at, sha, context: name, target_url: url, ...status });
    },

    async merge({ number, head }, method) {
      try {
        const merge = { pull_number: number, sha: head, merge_method: method };
        return { kind: 'merged', commit: (await api.rest.pulls.merge({ ...at, ...merge })).data.sha };
      } catch (error) {
        const status = refusalOf(error)?.status;
        if (status === 409) return { kind: 'moved' };
        if (status === 405) return { kind: 'refused', reason: problemOf(error).message };
        throw error;
      }
    },
  };
}

import type { ConversationReads, PostedComment, PostedReview, PostedThread } from '../forge.ts';
import { ifAllowed } from '../transport/failures.ts';
import type { GitHub } from './client.ts';
import { loginOf } from './pulls.ts';

export const ACTIONS_BOT = 'github-actions[bot]';

const REVIEW_STATES: Record<string, PostedReview['state']> = {
  APPROVED: 'approve',
  CHANGES_REQUESTED: 'request-changes',
  DISMISSED: 'dismissed',
};

interface ThreadState {
  id: string;
  isResolved: boolean;
  viewerCanResolve: boolean;
  viewerCanUnresolve: boolean;
  comments: { nodes: { id: string }[] };
}

interface ThreadStates {
  nodes: ThreadState[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

interface ThreadPage {
  repository?: { pullRequest?: { reviewThreads?: ThreadStates } };
}

const THREAD_STATES = `query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
    reviewThreads(first: 100, after: $after) {
      nodes { id isResolved viewerCanResolve viewerCanUnresolve comments(first: 1) { nodes { id } } }
      pageInfo { hasNextPage endCursor }
    }
  } }
}`;

export function toPostedComment(raw: {
  id: number | bigint;
  user: { login: string } | null;
  author_association?: string;
  body?: string;
  created_at?: string;
  html_url: string;
}): PostedComment {
  const isByOwner = raw.author_association === 'OWNER';
  const { body = '', created_at: createdAt = '' } = raw;
  return { id: Number(raw.id), author: loginOf(raw.user), isByOwner, body, createdAt, url: raw.html_url };
}

/** By the node id of each thread's first comment. Only GraphQL knows what is resolved. */
async function readThreadStates(github: GitHub, number: number): Promise<Map<string, ThreadState>> {
  const states = new Map<string, ThreadState>();
  let after: string | null = null;
  do {
    const page: ThreadPage | null | undefined = await ifAllowed(
      github.graphql<ThreadPage | undefined>(THREAD_STATES, { ...github.at, number, after }),
    );
    const threads: ThreadStates | undefined = page?.repository?.pullRequest?.reviewThreads;
    for (const state of threads?.nodes ?? []) states.set(state.comments.nodes[0]?.id ?? '', state);
    after = threads?.pageInfo.hasNextPage ? threads.pageInfo.endCursor : null;
  } while (after !== null);
  return states;
}

async function readThreads(github: GitHub, number: number): Promise<PostedThread[]> {
  const { api, at } = github;
  const all = await api.paginate(api.rest.pulls.listReviewComments, {
    ...at,
    pull_number: number,
    per_page: 100,
  });
  const states = all.length > 0 ? await readThreadStates(github, number) : new Map<string, ThreadState>();
  const threads: PostedThread[] = [];
  for (const [first, ...replies] of Map.groupBy(all, (one) =>
    Number(one.in_reply_to_id ?? one.id),
  ).values()) {
    if (!first) continue;
    const [opening, state] = [toPostedComment(first), states.get(first.node_id)];
    const isOnFile = first.subject_type === 'file';
    const endLine = isOnFile ? null : (first.line ?? null);
    // A range may run from deleted lines to added ones, and is then shown at its end.
    const isOneSided = (first.start_side ?? first.side) === first.side;
    threads.push({
      id: opening.id,
      handle: state?.id ?? null,
      path: first.path,
      side: first.side === 'LEFT' ? 'base' : 'tip',
      line: endLine !== null && isOneSided ? (first.start_line ?? endLine) : endLine,
      endLine,
      originalLine: first.original_line ?? null,
      isOutdated: !isOnFile && endLine === null,
      isResolved: state?.isResolved ?? false,
      canResolve: (state?.isResolved ? state.viewerCanUnresolve : state?.viewerCanResolve) ?? false,
      comments: [opening, ...replies.map(toPostedComment)],
    });
  }
  return threads;
}

/** An app's token, as in GitHub Actions, may not ask `/user`. */
async function readViewer(github: GitHub): Promise<string> {
  const user = await ifAllowed(github.api.rest.users.getAuthenticated());
  if (user) return user.data.login;
  const app = await ifAllowed(
    github.graphql<{ viewer?: { login: string } } | undefined>('query { viewer { login } }'),
  );
  return app?.viewer ? app.viewer.login.replace(/(\[bot\])?$/, '[bot]') : ACTIONS_BOT;
}

export function conversationReads(github: GitHub): ConversationReads {
  const { api, at } = github;
  return {
    readViewer: () => readViewer(github),

    // A member or a collaborator may have read access only, so GitHub is asked.
    async canWrite({ author: username, isByOwner = false }) {
      const answer = await ifAllowed(api.rest.repos.getCollaboratorPermissionLevel({ ...at, username }));
      return answer ? ['admin', 'maintain', 'write'].includes(answer.data.permission) : isByOwner || null;
    },

    readThreads: (number) => readThreads(github, number),

    async readNotes(number) {
      const query = { ...at, issue_number: number, per_page: 100 };
      return (await api.paginate(api.rest.issues.listComments, query)).map(toPostedComment);
    },

    async readReviews(number) {
      const query = { ...at, pull_number: number, per_page: 100 };
      return (await api.paginate(api.rest.pulls.listReviews, query)).map((review) => ({
        ...toPostedComment(review),
        state: REVIEW_STATES[review.state] ?? 'comment',
      }));
    },
  };
}

import type { Conversation, PostedComment, Thread } from '../conversation.ts';
import { readMarker, type Marker } from '../markers.ts';
import { ifAllowed, type GitHub } from './client.ts';
import { Permissions, readViewer } from './permissions.ts';
import { loginOf } from './pulls.ts';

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
  const { author_association: association = 'NONE', body = '', created_at: createdAt = '' } = raw;
  return { id: Number(raw.id), author: loginOf(raw.user), association, body, createdAt, url: raw.html_url };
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

export async function readThreads(github: GitHub, number: number, known?: Permissions): Promise<Thread[]> {
  const permissions = known ?? new Permissions(github, await readViewer(github));
  const { api, at } = github;
  const all = await api.paginate(api.rest.pulls.listReviewComments, {
    ...at,
    pull_number: number,
    per_page: 100,
  });
  const states = all.length > 0 ? await readThreadStates(github, number) : new Map<string, ThreadState>();
  const threads: Thread[] = [];
  for (const [first, ...replies] of Map.groupBy(all, (one) =>
    Number(one.in_reply_to_id ?? one.id),
  ).values()) {
    if (!first) continue;
    const [opening, state] = [toPostedComment(first), states.get(first.node_id)];
    const marker = readMarker(first.body, 'comment');
    const isOnFile = first.subject_type === 'file';
    const endLine = isOnFile ? null : (first.line ?? null);
    // A range may run from deleted lines to added ones, and is then shown at its end.
    const isOneSided = (first.start_side ?? first.side) === first.side;
    threads.push({
      id: opening.id,
      nodeId: state?.id ?? null,
      path: first.path,
      side: first.side === 'LEFT' ? 'base' : 'tip',
      line: endLine !== null && isOneSided ? (first.start_line ?? endLine) : endLine,
      endLine,
      originalLine: first.original_line ?? null,
      isOutdated: !isOnFile && endLine === null,
      isResolved: state?.isResolved ?? false,
      canResolve: (state?.isResolved ? state.viewerCanUnresolve : state?.viewerCanResolve) ?? false,
      marker: marker && (await permissions.isMarkerTrusted(opening)) ? marker : null,
      comments: [opening, ...replies.map(toPostedComment)],
    });
  }
  return threads;
}

export async function readConversation(github: GitHub, number: number): Promise<Conversation> {
  const { api, at } = github;
  const permissions = new Permissions(github, await readViewer(github));
  const [threads, notes, reviews] = await Promise.all([
    readThreads(github, number, permissions),
    api.paginate(api.rest.issues.listComments, { ...at, issue_number: number, per_page: 100 }),
    api.paginate(api.rest.pulls.listReviews, { ...at, pull_number: number, per_page: 100 }),
  ]);
  const marked = async <Of extends 'summary' | 'review'>(
    comment: PostedComment,
    kind: Of,
  ): Promise<PostedComment & { marker: Marker<Of> | null }> => {
    const marker = readMarker(comment.body, kind);
    return { ...comment, marker: marker && (await permissions.isMarkerTrusted(comment)) ? marker : null };
  };
  return {
    permissions,
    threads,
    notes: await Promise.all(notes.map((note) => marked(toPostedComment(note), 'summary'))),
    reviews: await Promise.all(
      reviews.map(async (review) => ({
        ...(await marked(toPostedComment(review), 'review')),
        state: review.state,
      })),
    ),
  };
}

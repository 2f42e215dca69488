import { AssayError } from '#contract/errors.ts';
import type { PullThread, ThreadComment } from '#contract/pulls.ts';
import { ifAllowed, type GitHub } from './client.ts';
import { readMarker, withoutMarker, type Marker } from './markers.ts';
import type { Authored, People } from './people.ts';
import { loginOf } from './pulls.ts';
import { requirePostable } from './size.ts';

/** A comment as GitHub holds it, marker and all. */
export type Remark = ThreadComment & Authored;

export interface Thread extends Omit<PullThread, 'comments' | 'key'> {
  /** Null where GraphQL could not be asked. */
  nodeId: string | null;
  /** Where it stood when it was written. */
  originalLine: number | null;
  marker: Marker<'comment'> | null;
  comments: [Remark, ...Remark[]];
}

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

export function remarkOf(raw: {
  id: number | bigint;
  user: { login: string } | null;
  author_association?: string;
  body?: string;
  created_at?: string;
  html_url: string;
}): Remark {
  const {
    id,
    user,
    author_association: association = 'NONE',
    body = '',
    created_at: createdAt = '',
    html_url: url,
  } = raw;
  return { id: Number(id), author: loginOf(user), association, body, createdAt, url };
}

/** By the node id of each thread's first comment. Only GraphQL knows what is resolved. */
async function statesOf(github: GitHub, number: number): Promise<Map<string, ThreadState>> {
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

export async function readThreads(github: GitHub, number: number, people: People): Promise<Thread[]> {
  const { api, at } = github;
  const all = await api.paginate(api.rest.pulls.listReviewComments, {
    ...at,
    pull_number: number,
    per_page: 100,
  });
  const states = all.length > 0 ? await statesOf(github, number) : new Map<string, ThreadState>();
  const threads: Thread[] = [];
  for (const [first, ...replies] of Map.groupBy(all, (one) =>
    Number(one.in_reply_to_id ?? one.id),
  ).values()) {
    if (!first) continue;
    const [opening, state] = [remarkOf(first), states.get(first.node_id)];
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
      marker: marker && (await people.mayMark(opening)) ? marker : null,
      comments: [opening, ...replies.map(remarkOf)],
    });
  }
  return threads;
}

function shownComment({ id, author, body, createdAt, url }: Remark): ThreadComment {
  return { id, author, body: withoutMarker(body), createdAt, url };
}

export function shownThread(thread: Thread): PullThread {
  const { id, path, side, line, endLine, isOutdated, isResolved, canResolve, marker, comments } = thread;
  const key = marker?.name ?? null;
  return {
    id,
    path,
    side,
    line,
    endLine,
    isOutdated,
    isResolved,
    canResolve,
    key,
    comments: comments.map(shownComment),
  };
}

export async function reply(
  { api, at }: GitHub,
  number: number,
  threadId: number,
  body: string,
): Promise<ThreadComment> {
  requirePostable(body, 'The reply');
  const { data } = await api.rest.pulls.createReplyForReviewComment({
    ...at,
    pull_number: number,
    comment_id: threadId,
    body,
  });
  return shownComment(remarkOf(data));
}

export async function setResolved(
  github: GitHub,
  thread: Thread | undefined,
  isResolved: boolean,
): Promise<void> {
  if (!thread?.nodeId) {
    throw new AssayError(
      'THREAD_NOT_FOUND',
      'GitHub does not show this thread to the token, or it was deleted.',
      {
        hint: 'Check the token in Settings, then load the threads again.',
      },
    );
  }
  const change = isResolved ? 'resolveReviewThread' : 'unresolveReviewThread';
  await github.graphql(`mutation ($id: ID!) { ${change}(input: { threadId: $id }) { thread { id } } }`, {
    id: thread.nodeId,
  });
}

import { Refusal, type Account, type Site } from './site.ts';

const failure = (type: string, message: string) => ({ data: null, errors: [{ type, message }] });

/** The four operations that Assay uses. GraphQL gives its refusals with status 200. */
export function answerGraphql(site: Site, account: Account | null, { query, variables = {} }) {
  if (!account) throw new Refusal(401, 'This endpoint requires you to be authenticated.');
  const mayWrite = account.writes.includes('pull_requests');
  const inPull = (fields: object) => ({ data: { repository: { pullRequest: fields } } });
  const threads = site.lineComments.filter(({ replyTo }) => replyTo === null);

  if (/\{ viewer \{/.test(query)) return { data: { viewer: { login: account.login } } };
  if (query.includes('closingIssuesReferences')) return inPull({ closingIssuesReferences: { nodes: [] } });

  const [, size] = /reviewThreads\(first: (\d+)/.exec(query) ?? [];
  if (Number(size) > 100) return failure('EXCESSIVE_PAGINATION', 'The `first` limit is 100 records.');
  if (size) {
    const all = threads.filter(({ pull }) => pull === variables.number);
    const end = Number(variables.after ?? 0) + Number(size);
    const nodes = all.slice(end - Number(size), end).map(({ id, isResolved }) => ({
      id: `T_${id}`,
      isResolved,
      viewerCanResolve: mayWrite && !isResolved,
      viewerCanUnresolve: mayWrite && isResolved,
      comments: { nodes: [{ id: `C_${id}` }] },
    }));
    return inPull({
      reviewThreads: { nodes, pageInfo: { hasNextPage: end < all.length, endCursor: String(end) } },
    });
  }

  const [mutation, undoes] = /\b(un)?resolveReviewThread/.exec(query) ?? [];
  if (!mutation) return failure('UNKNOWN', 'The stand-in does not know this query.');
  // Besides pull requests, it takes write access to contents, which `viewerCanResolve` does not tell.
  if (!mayWrite || !account.writes.includes('contents'))
    return failure('FORBIDDEN', 'Resource not accessible by integration');
  const thread = threads.find(({ id }) => `T_${id}` === variables.id);
  if (!thread)
    return failure('NOT_FOUND', `Could not resolve to a node with the global id of '${variables.id}'`);
  thread.isResolved = !undoes;
  return { data: { [mutation]: { thread: { id: variables.id } } } };
}

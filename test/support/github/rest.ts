import {
  checkBody,
  NAME,
  OWNER,
  Refusal,
  unprocessable,
  type Account,
  type LineComment,
  type Pull,
  type Remark,
  type Site,
} from './site.ts';

interface Call {
  site: Site;
  account: Account | null;
  params: Record<string, string>;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- whatever the client sent
  body: any;
}

export interface Route {
  /** The permission that a write takes. */
  needs?: Account['writes'][number];
  status?: number;
  /** An array is paged. */
  answer(call: Call): unknown;
}

const WRITTEN_AT = '2026-01-05T10:00:00Z';
const REVIEW_STATES = { COMMENT: 'COMMENTED', APPROVE: 'APPROVED', REQUEST_CHANGES: 'CHANGES_REQUESTED' };

function found<Item>(item: Item | undefined) {
  if (item === undefined) throw new Refusal(404, 'Not Found');
  return item;
}

const withId = <Item extends Remark>(items: Item[], id: string) =>
  found(items.find((item) => item.id === Number(id)));
const ofPull = <Item extends Remark>(site: Site, items: Item[], number: string) => {
  const pull = site.pull(number);
  return items.filter((item) => item.pull === pull.number);
};

function pullJson(site: Site, pull: Pull) {
  const end = (owner: string, ref: string, sha: string) => ({
    label: `${owner}:${ref}`,
    ref,
    sha,
    repo: { full_name: `${owner}/${NAME}` },
  });
  return {
    number: pull.number,
    html_url: site.urlOf(pull.number),
    title: pull.title,
    body: pull.body,
    user: { login: pull.author },
    state: pull.state === 'open' ? 'open' : 'closed',
    merged: pull.state === 'merged',
    draft: pull.isDraft,
    requested_reviewers: pull.requestedReviewers.map((login) => ({ login })),
    requested_teams: pull.requestedTeams.map(({ id }) => ({ id })),
    updated_at: WRITTEN_AT,
    head: end(pull.fork ?? OWNER, pull.head, site.headOf(pull)),
    base: end(OWNER, pull.base, site.commitOf(pull.base)),
  };
}

function remarkJson(site: Site, { id, pull, author, body }: Remark, fragment: string) {
  return {
    id,
    node_id: `C_${id}`,
    user: { login: author },
    // The association says nothing of write access: a member may have none.
    author_association: author.endsWith('[bot]') ? 'NONE' : 'MEMBER',
    body,
    created_at: WRITTEN_AT,
    html_url: `${site.urlOf(pull)}#${fragment}${id}`,
  };
}

function lineCommentJson(site: Site, comment: LineComment, head = site.headOf(site.pull(comment.pull))) {
  const { path, side, line, startLine, replyTo } = comment;
  return {
    ...remarkJson(site, comment, 'discussion_r'),
    path,
    side,
    subject_type: 'line',
    line: site.lineAt(comment, line, head),
    original_line: line,
    start_line: startLine && site.lineAt(comment, startLine, head),
    start_side: startLine && side,
    ...(replyTo !== null && { in_reply_to_id: replyTo }),
  };
}

function createReview({ site, account, params, body: { commit_id, event, body = '', comments = [] } }: Call) {
  const pull = site.pull(params.pull_number);
  const { login: author } = account;
  const commit = commit_id ?? site.headOf(pull);
  if (site.reviews.some((review) => review.author === author && review.state === 'PENDING'))
    throw unprocessable('User can only have one pending review per pull request');
  if (author === pull.author && ['APPROVE', 'REQUEST_CHANGES'].includes(event))
    throw unprocessable('Review Can not approve or request changes on your own pull request');
  if (body !== '' || ['COMMENT', 'REQUEST_CHANGES'].includes(event)) checkBody(body);
  const files = site.filesOf(pull, commit);
  for (const comment of comments) {
    checkBody(comment.body);
    site.checkAnchor(files, comment);
  }
  const review = {
    id: site.nextId(),
    pull: pull.number,
    author,
    body,
    commit,
    state: REVIEW_STATES[event] ?? 'PENDING',
  };
  site.reviews.push(review);
  pull.requestedReviewers = pull.requestedReviewers.filter((login) => login !== author);
  pull.requestedTeams = pull.requestedTeams.filter(({ members }) => !members.includes(author));
  for (const { path, body, line, side = 'RIGHT', start_line: startLine = null } of comments)
    site.addThread(pull.number, { author, body, path, line, side, startLine, commit });
  return { ...remarkJson(site, review, 'pullrequestreview-'), state: review.state };
}

function merge({ site, params, body }: Call) {
  const pull = site.pull(params.pull_number);
  const head = site.headOf(pull);
  if (pull.state !== 'open' || pull.isDraft || site.mergeBlock)
    throw new Refusal(405, site.mergeBlock ?? 'Pull Request is not mergeable');
  const unmet = site.requiredChecks.find(
    (name) =>
      (site.statuses.findLast((one) => one.sha === head && one.context === name)?.state ??
        site.checkRuns.findLast((one) => one.head_sha === head && one.name === name)?.conclusion) !==
      'success',
  );
  if (unmet) throw new Refusal(405, `Required status check "${unmet}" is expected.`);
  if (body.sha !== undefined && body.sha !== head)
    throw new Refusal(409, 'Head branch was modified. Review and try the merge again.');
  const tree = site.repo.git('merge-tree', '--write-tree', pull.base, head);
  const parents = ['-p', pull.base, ...((body.merge_method ?? 'merge') === 'merge' ? ['-p', head] : [])];
  const sha = site.repo.git('commit-tree', tree, ...parents, '-m', pull.title);
  site.repo.git('update-ref', `refs/heads/${pull.base}`, sha);
  pull.state = 'merged';
  return { sha, merged: true, message: 'Pull Request successfully merged' };
}

function edited<Item extends Remark>(item: Item, body: string) {
  checkBody(body);
  return Object.assign(item, { body });
}

const REPO = '/repos/{owner}/{repo}';
const PULL = `${REPO}/pulls/{pull_number}`;

/** By method and path, as GitHub's description of its API writes them. */
export const ROUTES: Record<string, Route> = {
  'GET /user': {
    answer({ account }) {
      if (!account) throw new Refusal(401, 'Requires authentication');
      if (account.isApp) throw new Refusal(403, 'Resource not accessible by integration');
      return { login: account.login };
    },
  },
  'GET /user/teams': {
    answer({ site, account }) {
      if (!account) throw new Refusal(401, 'Requires authentication');
      if (account.isApp) throw new Refusal(403, 'Resource not accessible by integration');
      return site.teams
        .filter(({ members }) => members.includes(account.login))
        .map(({ id, parent }) => ({ id, parent: parent ? { id: parent.id } : null }));
    },
  },
  [`GET ${REPO}/collaborators/{username}/permission`]: {
    answer({ site, account, params }) {
      if (!account) throw new Refusal(401, 'Requires authentication');
      return { permission: site.writers.has(params.username) ? 'write' : 'read' };
    },
  },
  [`GET ${REPO}/pulls`]: {
    answer: ({ site }) =>
      site.pulls.filter(({ state }) => state === 'open').map((pull) => pullJson(site, pull)),
  },
  [`GET ${PULL}`]: { answer: ({ site, params }) => pullJson(site, site.pull(params.pull_number)) },
  [`GET ${PULL}/files`]: {
    answer: ({ site, params }) => site.filesOf(site.pull(params.pull_number)).slice(0, 3000),
  },
  [`GET ${PULL}/comments`]: {
    answer({ site, params }) {
      const head = site.headOf(site.pull(params.pull_number));
      return ofPull(site, site.lineComments, params.pull_number).map((comment) =>
        lineCommentJson(site, comment, head),
      );
    },
  },
  [`POST ${PULL}/comments/{comment_id}/replies`]: {
    needs: 'pull_requests',
    status: 201,
    answer({ site, account, params, body }) {
      checkBody(body.body);
      return lineCommentJson(
        site,
        site.addReply(withId(site.lineComments, params.comment_id), account.login, body.body),
      );
    },
  },
  [`PATCH ${REPO}/pulls/comments/{comment_id}`]: {
    needs: 'pull_requests',
    answer: ({ site, params, body }) =>
      lineCommentJson(site, edited(withId(site.lineComments, params.comment_id), body.body)),
  },
  [`GET ${PULL}/reviews`]: {
    answer: ({ site, params }) =>
      ofPull(site, site.reviews, params.pull_number).map((review) => ({
        ...remarkJson(site, review, 'pullrequestreview-'),
        state: review.state,
      })),
  },
  [`POST ${PULL}/reviews`]: { needs: 'pull_requests', answer: createReview },
  [`PUT ${PULL}/merge`]: { needs: 'contents', answer: merge },
  [`GET ${REPO}/issues/{issue_number}`]: {
    answer: ({ site, params }) =>
      found(site.issues.find(({ number }) => number === Number(params.issue_number))),
  },
  [`GET ${REPO}/issues/{issue_number}/comments`]: {
    answer: ({ site, params }) =>
      ofPull(site, site.notes, params.issue_number).map((note) => remarkJson(site, note, 'issuecomment-')),
  },
  [`POST ${REPO}/issues/{issue_number}/comments`]: {
    needs: 'pull_requests',
    status: 201,
    answer({ site, account, params, body }) {
      checkBody(body.body);
      return remarkJson(
        site,
        site.addNote(site.pull(params.issue_number).number, account.login, body.body),
        'issuecomment-',
      );
    },
  },
  [`PATCH ${REPO}/issues/comments/{comment_id}`]: {
    needs: 'pull_requests',
    answer: ({ site, params, body }) =>
      remarkJson(site, edited(withId(site.notes, params.comment_id), body.body), 'issuecomment-'),
  },
  [`GET ${REPO}/commits/{ref}/statuses`]: {
    answer: ({ site, params }) => site.statuses.filter(({ sha }) => sha === params.ref).toReversed(),
  },
  [`GET ${REPO}/commits/{ref}/check-runs`]: {
    answer({ site, params }) {
      const runs = site.checkRuns.filter(({ head_sha }) => head_sha === params.ref);
      return { total_count: runs.length, check_runs: runs };
    },
  },
  [`POST ${REPO}/statuses/{sha}`]: {
    needs: 'statuses',
    status: 201,
    answer({ site, params, body }) {
      if (body.description?.length > 140)
        throw unprocessable('description is too long (maximum is 140 characters)');
      site.statuses.push({ sha: params.sha, ...body });
      return { id: site.nextId(), ...body };
    },
  },
};

import { z } from 'zod';
import { IN_PROJECT, IN_PULL, INTEGER, PAGING, type Call, type Route } from './route.ts';
import {
  FORK_ID,
  notFound,
  PROJECT,
  Refusal,
  ROLES,
  statusOf,
  type MergeRequest,
  type Pipeline,
  type Site,
} from './site.ts';

const unauthorized = () => new Refusal(401, '401 Unauthorized');

function listed(site: Site, pull: MergeRequest) {
  return {
    ...{ id: 5000 + pull.number, iid: pull.number, project_id: PROJECT.id, web_url: site.urlOf(pull.number) },
    ...{ title: pull.title, description: pull.body, state: pull.state, draft: pull.isDraft },
    ...{ source_branch: pull.head, source_project_id: pull.fork ? FORK_ID : PROJECT.id },
    ...{ target_branch: pull.base, target_project_id: PROJECT.id },
    ...{ sha: site.headOf(pull), merge_commit_sha: pull.mergeCommit, squash_commit_sha: null },
    author: site.user(pull.author),
    reviewers: Object.keys(pull.reviewers).map((username) => site.user(username)),
    merge_when_pipeline_succeeds: pull.isAutoMergeSet ?? false,
    detailed_merge_status: site.mergeStatusOf(pull),
    updated_at: new Date(1_700_000_000_000 + pull.number * 1000).toISOString(),
  };
}

function pipelineJson(site: Site, pipeline: Pipeline) {
  const { id, project_id, sha, ref, source } = pipeline;
  return {
    ...{ id, project_id, sha, ref, source },
    status: statusOf(pipeline),
    web_url: `${site.url}/${PROJECT.path}/-/pipelines/${id}`,
  };
}

function shown({ site, pull }: Call) {
  const pipeline = site.headPipelineOf(pull);
  return {
    ...listed(site, pull),
    diff_refs: pull.isPrepared ? site.refsOf(pull) : null,
    head_pipeline: pipeline ? pipelineJson(site, pipeline) : null,
    merge_error: null,
  };
}

function checkSha({ site, pull, params: { sha } }: Call) {
  const head = site.headOf(pull);
  if (sha && sha !== head) throw new Refusal(409, `SHA does not match HEAD of source branch: ${head}`);
}

const approvals = ({ site, pull }: Call) => ({
  approved_by: pull.approvers.map((username) => ({ user: site.user(username) })),
});

function issueJson(site: Site, { number, title, body, isConfidential = false }: Site['issues'][number]) {
  const web_url = `${site.url}/${PROJECT.path}/-/issues/${number}`;
  return {
    iid: number,
    project_id: PROJECT.id,
    title,
    description: body,
    confidential: isConfidential,
    web_url,
  };
}

function setStatus({ site, username, params }: Call) {
  const { id, sha, ref, pipeline_id: wanted, name = 'default', state, description, target_url } = params;
  const project_id = id === String(FORK_ID) ? FORK_ID : PROJECT.id;
  if (project_id === FORK_ID || !site.isDeveloper(username)) throw new Refusal(403, '403 Forbidden');
  const matching = site.pipelines.findLast(
    (one) =>
      one.project_id === project_id &&
      one.sha === sha &&
      one.ref === (ref ?? one.ref) &&
      one.id === (wanted ?? one.id),
  );
  if (wanted && !matching) throw notFound('Pipeline for pipeline_id, sha and ref');
  const { jobs } = matching ?? site.addPipeline({ sha, source: 'external', ...(ref && { ref }) });
  const earlier = jobs.findIndex((job) => job.name === name);
  if (earlier >= 0 && !jobs[earlier].isExternal)
    throw new Refusal(400, { message: { name: ['has already been taken'] } });
  if (state === 'pending' && jobs[earlier]?.status === 'pending')
    throw new Refusal(400, 'Cannot transition status via :enqueue from :pending');
  if (earlier >= 0) jobs.splice(earlier, 1);
  jobs.push({ name, status: state, isExternal: true, description, target_url });
  return jobs.at(-1);
}

export const MERGE_REQUEST_ROUTES: Record<string, Route> = {
  'GET /user': { needsToken: true, answer: ({ site, username }) => site.user(username) },

  [`GET ${IN_PROJECT}`]: {
    answer({ site, params }) {
      const owner = params.id === String(FORK_ID) ? site.pulls.find(({ fork }) => fork).fork : 'acme/retail';
      return { namespace: { full_path: owner }, ...site.settings };
    },
  },

  [`GET ${IN_PROJECT}/members/all/{user_id}`]: {
    needsToken: true,
    answer({ site, params }) {
      const username = site.usernameOf(params.user_id);
      if (!site.roles[username]) throw new Refusal(404, '404 Not found');
      return { ...site.user(username), access_level: site.roles[username] };
    },
  },

  [`GET ${IN_PROJECT}/issues/{issue_iid}`]: {
    answer({ site, params }) {
      const issue = site.issues.find(({ number }) => number === params.issue_iid);
      if (!issue) throw new Refusal(404, '404 Not found');
      return issueJson(site, issue);
    },
  },

  [`GET ${IN_PROJECT}/merge_requests`]: {
    params: {
      state: z.enum(['opened', 'closed', 'locked', 'merged', 'all']).default('all'),
      order_by: z.enum(['created_at', 'updated_at']).optional(),
      sort: z.enum(['asc', 'desc']).optional(),
      source_branch: z.string().optional(),
      ...PAGING,
    },
    answer: ({ site, params: { state, source_branch: branch } }) =>
      site.pulls
        .filter((pull) => [pull.state, 'all'].includes(state) && pull.head === (branch ?? pull.head))
        .map((pull) => listed(site, pull))
        .reverse(),
  },

  [`GET ${IN_PULL}`]: { answer: shown },

  [`GET ${IN_PULL}/diffs`]: {
    params: PAGING,
    answer: ({ site, pull }) =>
      site.diffs
        .files(site.refsOf(pull))
        .map((file) => (site.patchless.has(file.new_path) ? { ...file, diff: '', too_large: true } : file)),
  },

  [`GET ${IN_PULL}/reviewers`]: {
    answer: ({ site, pull }) =>
      Object.entries(pull.reviewers).map(([username, state]) => ({ user: site.user(username), state })),
  },

  [`GET ${IN_PULL}/closes_issues`]: {
    params: PAGING,
    answer: ({ site, pull }) =>
      site.issues
        .filter(({ number }) =>
          new RegExp(`(close|fix|resolve|implement)\\w* #${number}\\b`, 'i').test(pull.body),
        )
        .map((issue) => issueJson(site, issue)),
  },

  [`GET ${IN_PULL}/approvals`]: { answer: approvals },

  [`POST ${IN_PULL}/approve`]: {
    params: { sha: z.string().optional() },
    answer(call) {
      const { site, pull, username } = call;
      if (!site.isDeveloper(username)) throw unauthorized();
      checkSha(call);
      if (username === pull.author || pull.approvers.includes(username)) throw unauthorized();
      pull.approvers.push(username);
      if (pull.reviewers[username]) pull.reviewers[username] = 'approved';
      site.addNote(pull.number, username, 'approved this merge request', { isSystem: true });
      return approvals(call);
    },
  },

  [`POST ${IN_PULL}/unapprove`]: {
    answer(call) {
      const { pull, username } = call;
      if (!pull.approvers.includes(username)) throw notFound();
      pull.approvers = pull.approvers.filter((one) => one !== username);
      return approvals(call);
    },
  },

  [`PUT ${IN_PULL}/merge`]: {
    params: { sha: z.string().optional(), squash: z.boolean().optional() },
    answer(call) {
      const { site, pull, username, params } = call;
      // The default branch is protected.
      if (site.roles[username] !== ROLES.maintainer) throw unauthorized();
      if (site.mergeStatusOf(pull) !== 'mergeable') throw new Refusal(405, '405 Method Not Allowed');
      checkSha(call);
      site.merge(pull, params.squash);
      return shown(call);
    },
  },

  [`GET ${IN_PROJECT}/repository/commits/{sha}/statuses`]: {
    needsToken: true,
    params: { pipeline_id: INTEGER.optional(), ...PAGING },
    answer({ site, params: { id, sha, pipeline_id: wanted } }) {
      if (id === String(FORK_ID)) throw new Refusal(403, '403 Forbidden');
      return site.pipelines
        .filter((one) => one.sha === sha && one.id === (wanted ?? one.id))
        .flatMap(({ jobs }) => jobs.map((job) => ({ allow_failure: false, target_url: null, ...job })));
    },
  },

  [`POST ${IN_PROJECT}/statuses/{sha}`]: {
    params: {
      state: z.enum(['pending', 'running', 'success', 'failed', 'canceled', 'skipped']),
      ref: z.string().max(255).optional(),
      name: z.string().optional(),
      description: z.string().max(255).optional(),
      target_url: z
        .url({ protocol: /^https?$/ })
        .max(255)
        .optional(),
      pipeline_id: z.int().optional(),
    },
    answer: setStatus,
  },
};

import type {
  CommitablePipelineStatus,
  CommitStatusSchema,
  ExpandedMergeRequestSchema,
} from '@gitbeaker/core';
import type { Check, PullRequest, PullSummary } from '#contract/pulls.ts';
import type { ForgeWrites } from '../forge.ts';
import { ifAllowed } from '../transport/failures.ts';
import { WHOLE_PAGES, type GitLab } from './client.ts';

type Pipeline = NonNullable<ExpandedMergeRequestSchema['head_pipeline']>;

const STATES = { success: 'success', pending: 'skipped', failure: 'failed', error: 'failed' } as const;
const MERGED_RESULT = /^refs\/merge-requests\/\d+\/(merge|train)$/;

/** It may run in a fork, or on a trial merge. Until a push has its own, GitLab goes on naming the one before. */
function pipelineOf(
  { head_pipeline: pipeline, sha }: ExpandedMergeRequestSchema,
  head: string,
): Pipeline | null {
  return pipeline && (pipeline.sha === head || (sha === head && MERGED_RESULT.test(pipeline.ref)))
    ? pipeline
    : null;
}

function stateOf(status: string, mayFail = false): Check['state'] {
  if (status === 'success' || status === 'skipped') return 'passed';
  if (status === 'failed' || status === 'canceled') return mayFail ? 'passed' : 'failed';
  return status === 'manual' && mayFail ? 'passed' : 'running';
}

export async function readChecks(gitlab: GitLab, { number, head }: PullSummary): Promise<Check[]> {
  const pipeline = pipelineOf(await gitlab.readMergeRequest(number), head);
  if (!pipeline) return [];
  const query = { pipelineId: pipeline.id, ...WHOLE_PAGES } as object;
  const jobs = await ifAllowed<CommitStatusSchema[]>(
    gitlab.commits.allStatuses(pipeline.project_id, pipeline.sha, query),
  );
  // A fork's jobs may be hidden, and a pipeline whose configuration is invalid has none.
  if (!jobs?.length) return [{ name: 'Pipeline', state: stateOf(pipeline.status), url: pipeline.web_url }];
  return jobs.map((job) => ({
    name: job.name,
    state: stateOf(job.status, job.allow_failure),
    url: job.target_url || pipeline.web_url,
  }));
}

/**
 * A status is a job in a pipeline. Unless it names the merge request's own, GitLab may start another that holds only
 * this status, and let that decide the merge in place of the tests.
 */
export async function setStatus(
  gitlab: GitLab,
  { number, head }: PullRequest,
  { state, name, description, url }: Parameters<ForgeWrites['setStatus']>[1],
): Promise<void> {
  const raw = await gitlab.readMergeRequest(number);
  const pipeline = pipelineOf(raw, head);
  // A deleted fork has no id.
  const source = (raw.source_project_id as number | null) ?? gitlab.project;
  const options = {
    name,
    description,
    targetUrl: url,
    ref: pipeline?.ref ?? raw.source_branch,
    pipelineId: pipeline?.id,
  };
  // Gitbeaker's type lacks `skipped`.
  const status = STATES[state] as CommitablePipelineStatus;
  await gitlab.commits.editStatus(pipeline?.project_id ?? source, pipeline?.sha ?? head, status, options);
}

import type { CommitStatusSchema, ExpandedMergeRequestSchema } from '@gitbeaker/core';
import type { Check, PullRequest, PullSummary } from '#contract/pulls.ts';
import type { ForgeWrites } from '../forge.ts';
import { ifAllowed } from '../transport/failures.ts';
import { WHOLE_PAGES, type GitLab } from './client.ts';

type Pipeline = NonNullable<ExpandedMergeRequestSchema['head_pipeline']>;

/** A pipeline with a pending job never ends, and one with a skipped job succeeds. With a canceled job it ends unpassed. */
const STATES = { success: 'success', pending: 'canceled', failure: 'failed', error: 'failed' } as const;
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

/** Empty where they are hidden, as a fork's may be, and for a pipeline that was skipped or has an invalid configuration. */
async function readJobs(gitlab: GitLab, { id, project_id, sha }: Pipeline): Promise<CommitStatusSchema[]> {
  const query = { pipelineId: id, ...WHOLE_PAGES } as object;
  return (await ifAllowed<CommitStatusSchema[]>(gitlab.commits.allStatuses(project_id, sha, query))) ?? [];
}

export async function readChecks(gitlab: GitLab, { number, head }: PullSummary): Promise<Check[]> {
  const pipeline = pipelineOf(await gitlab.readMergeRequest(number), head);
  if (!pipeline) return [];
  const jobs = await readJobs(gitlab, pipeline);
  if (jobs.length === 0)
    return [{ name: 'Pipeline', state: stateOf(pipeline.status), url: pipeline.web_url }];
  return jobs.map((job) => ({
    name: job.name,
    state: stateOf(job.status, job.allow_failure),
    url: job.target_url || pipeline.web_url,
  }));
}

const countsForPipeline = ({
  status,
  allow_failure: mayFail,
}: {
  status: string;
  allow_failure: boolean;
}): boolean => status !== 'skipped' && !(status === 'manual' && mayFail);

/**
 * A pipeline whose only job is a successful status has succeeded, even if it had failed to start. That is harmless
 * only where the status would make the pipeline itself, and no merge waits for one.
 */
export async function wouldStatusReplaceCi(
  gitlab: GitLab,
  { number, head }: PullSummary,
  name: string,
): Promise<boolean> {
  const raw = await gitlab.readMergeRequest(number);
  const pipeline = pipelineOf(raw, head);
  const jobs = pipeline ? await readJobs(gitlab, pipeline) : [];
  if (jobs.some((job) => job.name !== name && countsForPipeline(job))) return false;
  if ((pipeline && pipeline.source !== 'external') || raw.merge_when_pipeline_succeeds) return true;
  return (await gitlab.projects.show(gitlab.project)).only_allow_merge_if_pipeline_succeeds;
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
  await gitlab.commits.editStatus(
    pipeline?.project_id ?? source,
    pipeline?.sha ?? head,
    STATES[state],
    options,
  );
}

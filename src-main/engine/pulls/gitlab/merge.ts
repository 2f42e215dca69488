import type { PullRequest } from '#contract/pulls.ts';
import type { MergeMethod } from '../auto-merge-setting.ts';
import type { MergeAnswer } from '../forge.ts';
import { refusalOf } from '../transport/failures.ts';
import type { GitLab } from './client.ts';

/** By `detailed_merge_status`, since the refusal itself gives no reason. */
const OBSTACLES: Record<string, string> = {
  ci_must_pass: 'its pipeline must succeed first',
  ci_still_running: 'its pipeline is still running',
  conflict: 'it has conflicts',
  discussions_not_resolved: 'its threads must be resolved first',
  draft_status: 'it is a draft',
  need_rebase: 'it must be rebased first',
  not_approved: 'it needs more approvals',
  requested_changes: 'a reviewer has requested changes',
};

const refused = (reason: string): MergeAnswer => ({ kind: 'refused', reason });

/** A request can ask for a squash. Whether there is a merge commit is the project's setting. */
export async function merge(
  gitlab: GitLab,
  { number, head }: PullRequest,
  method: MergeMethod,
): Promise<MergeAnswer> {
  const project = await gitlab.projects.show(gitlab.project);
  if (project.merge_trains_enabled) return refused('The project merges through a merge train.');
  if (method === 'rebase' && project.merge_method !== 'ff')
    return refused('GitLab merges without a merge commit only in a project that is set to fast-forward.');
  try {
    const options = { sha: head, ...(method === 'squash' && { squash: true }) };
    const merged = await gitlab.mergeRequests.merge(gitlab.project, number, options);
    if (merged.state !== 'merged')
      return refused(`GitLab did not merge it: ${merged.merge_error ?? 'no reason was given'}.`);
    return { kind: 'merged', commit: merged.merge_commit_sha ?? merged.squash_commit_sha ?? head };
  } catch (error) {
    const status = refusalOf(error)?.status ?? 0;
    if (status === 409) return { kind: 'moved' };
    if (![401, 405, 406, 422].includes(status)) throw error;
    // A token that has expired fails here too, so a 401 that gets past this is about the role.
    const { sha, detailed_merge_status: state = 'unknown' } = await gitlab.readMergeRequest(number);
    if (sha !== head) return { kind: 'moved' };
    const why = status === 401 ? 'the token’s role may not merge into this branch' : OBSTACLES[state];
    return refused(`GitLab will not merge it: ${why ?? `its merge status is ${state}`}.`);
  }
}

import type { MergeRequestDiffSchema, MergeRequestSchema } from '@gitbeaker/core';
import pMap from 'p-map';
import type { PullSummary } from '#contract/pulls.ts';
import { remember } from '#contract/remember.ts';
import { hunksOf } from '../anchors.ts';
import type { PullReads } from '../forge.ts';
import { forgeError, ifAllowed } from '../transport/failures.ts';
import { WHOLE_PAGES, WORDS, type GitLab } from './client.ts';
import { readChecks, wouldStatusReplaceCi } from './pipelines.ts';

const STATES = { opened: 'open', locked: 'open', merged: 'merged' } as const;
const HAS_REVIEWED = ['reviewed', 'approved', 'requested_changes'];
const ISSUE_URL = /^(.+)\/-\/(?:issues|work_items)\/(\d+)$/;
/** Each takes a request. Past this many, a fork is named for its author, who nearly always owns it. */
const MOST_FORKS_LOOKED_UP = 20;
const REQUESTS_AT_ONCE = 6;

/** Some versions of GitLab fail on a page of more than 30 diffs. */
export const readDiffs = (gitlab: GitLab, number: number): Promise<MergeRequestDiffSchema[]> =>
  gitlab.mergeRequests.allDiffs(gitlab.project, number, { perPage: 30 });

export function pullReads(gitlab: GitLab): PullReads {
  const { mergeRequests, projects, issues, transport } = gitlab;
  const forkOwners = new Map<number, Promise<string | undefined>>();

  /** Undefined for a fork that is deleted or private. */
  async function findForkOwner(id: number | null): Promise<string | undefined> {
    if (id === null || (forkOwners.size >= MOST_FORKS_LOOKED_UP && !forkOwners.has(id))) return undefined;
    return remember(forkOwners, id, async () => (await ifAllowed(projects.show(id)))?.namespace.full_path);
  }

  async function summaryOf(raw: MergeRequestSchema): Promise<PullSummary> {
    const author = raw.author.username;
    const isFork = raw.source_project_id !== raw.target_project_id;
    const forkOwner = isFork && ((await findForkOwner(raw.source_project_id)) ?? author);
    return {
      forge: WORDS,
      number: raw.iid,
      url: gitlab.urlOf(raw.iid),
      title: raw.title,
      author,
      isDraft: raw.draft,
      isFork,
      headRef: forkOwner ? `${forkOwner}:${raw.source_branch}` : raw.source_branch,
      baseRef: raw.target_branch,
      head: raw.sha,
      updatedAt: raw.updated_at,
      requestedReviewers: (raw.reviewers ?? []).map(({ username }) => username),
    };
  }

  return {
    async listPulls(from) {
      const query = {
        state: 'opened',
        orderBy: 'updated_at',
        sort: 'desc',
        sourceBranch: from?.branch,
      } as const;
      const listed = await mergeRequests.all({ projectId: gitlab.project, ...query, ...WHOLE_PAGES });
      return pMap(listed, summaryOf, { concurrency: REQUESTS_AT_ONCE });
    },

    async getPull(number) {
      const raw = await gitlab.readMergeRequest(number);
      const summary = await summaryOf(raw);
      const { head_sha: head, start_sha: base } = Object(raw.diff_refs) as Partial<typeof raw.diff_refs>;
      if (!head || !base)
        throw forgeError(WORDS, 'UNAVAILABLE', `GitLab has no diff for !${number} yet.`, {
          hint: 'It makes one a moment after a merge request is opened. Check that both branches exist, then try again.',
        });
      const state = (STATES as Record<string, 'open' | 'merged'>)[raw.state] ?? 'closed';
      return { ...summary, head, base, state, repository: gitlab.path, description: raw.description ?? '' };
    },

    async readPatches({ number }) {
      return new Map(
        (await readDiffs(gitlab, number)).map(({ new_path, diff }) => [new_path, hunksOf(diff)]),
      );
    },

    readChecks: (pull) => readChecks(gitlab, pull),

    wouldStatusReplaceCi: (pull, name) => wouldStatusReplaceCi(gitlab, pull, name),

    // A reviewer stays listed after reviewing.
    async readRequestedReviewers(number) {
      const reviewers = (await ifAllowed(mergeRequests.showReviewers(gitlab.project, number))) ?? [];
      return reviewers.filter(({ state }) => !HAS_REVIEWED.includes(state)).map(({ user }) => user.username);
    },

    async readLinkedIssues(number) {
      const root = new URL(`${transport.hosted.host.webUrl}/`).pathname;
      const closed = await mergeRequests.allIssuesClosed(gitlab.project, number);
      // One in an outside tracker, such as Jira, has no address.
      return closed.flatMap(({ web_url: url }) => {
        const [, path, issue] = ISSUE_URL.exec(URL.parse(url)?.pathname.slice(root.length) ?? '') ?? [];
        return path ? `${path}#${issue}` : [];
      });
    },

    async readIssue(number) {
      const { title, description, confidential } = await issues.show(number, { projectId: gitlab.project });
      if (!confidential) return { title, body: (description as string | null) ?? '' };
      throw forgeError(WORDS, 'FORBIDDEN', `Issue #${number} is confidential.`, {
        hint: 'A review could quote it to everyone who can see the merge request.',
      });
    },
  };
}

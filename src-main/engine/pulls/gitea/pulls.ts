import type { CombinedStatus, CommitStatus, Issue, PRBranchInfo, PullRequest as Answer } from 'gitea-js';
import type { Check, PullRequest, PullSummary } from '#contract/pulls.ts';
import type { PullReads } from '../forge.ts';
import { loginOf, WORDS, type Gitea, type Sent } from './client.ts';
import { readDiff } from './diff.ts';
import { listReviews } from './reviews.ts';

type End = Sent<PRBranchInfo, 'label' | 'ref' | 'sha'>;
export type RawPull = Sent<Answer, 'number' | 'html_url' | 'title' | 'updated_at' | 'merge_base'> & {
  head: End;
  base: End;
};

const CHECK_STATES: Record<string, Check['state']> = {
  pending: 'running',
  error: 'failed',
  failure: 'failed',
};

function summaryOf(raw: RawPull): PullSummary {
  const { number, html_url, title, user, draft, head, base, updated_at } = raw;
  const isFork = head.repo_id !== base.repo_id;
  return {
    forge: WORDS,
    number,
    url: html_url,
    title,
    author: loginOf(user),
    isDraft: draft ?? false,
    isFork,
    // Once the branch is deleted, only the label still names it.
    headRef: isFork ? `${loginOf(head.repo?.owner)}:${head.label}` : head.label,
    baseRef: base.ref,
    head: head.sha,
    updatedAt: updated_at,
    requestedReviewers: (raw.requested_reviewers ?? []).map(loginOf),
  };
}

export const readPull = (gitea: Gitea, number: number): Promise<RawPull> =>
  gitea.json('GET', `pulls/${number}`);

export function pullReads(gitea: Gitea): PullReads {
  const { owner, name, host } = gitea.transport.hosted;
  return {
    listPulls: async () => (await gitea.pages<RawPull>('pulls?state=open&sort=recentupdate')).map(summaryOf),

    async getPull(number): Promise<PullRequest> {
      const raw = await readPull(gitea, number);
      return {
        ...summaryOf(raw),
        repository: `${owner}/${name}`,
        state: raw.merged ? 'merged' : raw.state === 'open' ? 'open' : 'closed',
        description: raw.body ?? '',
        // After a merge the base branch holds the head, and the change would seem empty.
        base: raw.merged ? raw.merge_base : raw.base.sha,
      };
    },

    async readPatches({ number }) {
      return new Map(
        [...(await readDiff(gitea, number))].map(([path, hunks]) => [
          path,
          hunks.map(({ oldStart, oldLines, newStart, newLines }) => ({
            base: { line: oldStart, endLine: oldStart + oldLines - 1 },
            tip: { line: newStart, endLine: newStart + newLines - 1 },
          })),
        ]),
      );
    },

    async readChecks({ head }) {
      const statuses = await gitea.pages<CommitStatus>(
        `commits/${head}/status`,
        (answer) => (answer as CombinedStatus).statuses ?? null,
      );
      return statuses.map(({ context = '', status = '', target_url: url }) => ({
        name: context,
        state: CHECK_STATES[status] ?? 'passed',
        // That of a job in Gitea Actions is only a path.
        url: url ? (URL.parse(url, host.webUrl)?.href ?? null) : null,
      }));
    },

    // Gitea's own list of requested reviewers also holds everyone who has reviewed.
    async readRequestedReviewers(number) {
      const steps = (await listReviews(gitea, number)).filter(
        ({ user, state }) => user && state !== 'COMMENT' && state !== 'PENDING',
      );
      const latest = new Map(steps.map(({ user, state }) => [loginOf(user), state]));
      return [...latest].flatMap(([person, state]) => (state === 'REQUEST_REVIEW' ? person : []));
    },

    // The list of pull requests leaves their teams out. This search covers the whole server.
    async findTeamRequests(pulls) {
      if (pulls.length === 0) return [];
      const asking = await gitea.pages<Issue>(
        '/repos/issues/search?type=pulls&state=open&review_requested=true',
      );
      return pulls.filter(({ url }) => asking.some(({ html_url }) => html_url === url));
    },

    async readIssue(number) {
      const { title = '', body = '' } = await gitea.json<Issue>('GET', `issues/${number}`);
      return { title, body };
    },
  };
}

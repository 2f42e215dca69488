import type { Check, PullSummary } from '#contract/pulls.ts';
import { hunksOf } from '../anchors.ts';
import type { PullReads } from '../forge.ts';
import { MOST_ISSUES } from '../requirements.ts';
import { ifAllowed } from '../transport/failures.ts';
import { WORDS, type GitHub } from './client.ts';

type Listed = Awaited<ReturnType<GitHub['api']['rest']['pulls']['list']>>['data'][number];
/** The side of a pull request. `repo` is null once a fork is deleted. */
type End = Pick<Listed['head'], 'label' | 'ref' | 'sha'> & { repo?: { full_name: string } | null };
type Raw = Pick<Listed, 'number' | 'html_url' | 'title' | 'draft' | 'updated_at'> & {
  user: { login: string } | null;
  requested_reviewers?: { login: string }[] | null;
  head: End;
  base: End;
};

const LINKED_ISSUES = `query ($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
    closingIssuesReferences(first: ${MOST_ISSUES}) { nodes { number repository { nameWithOwner } } }
  } }
}`;

interface LinkedIssues {
  repository?: {
    pullRequest?: {
      closingIssuesReferences?: {
        nodes: ({ number: number; repository: { nameWithOwner: string } } | null)[];
      };
    };
  };
}

/** A deleted account has no login. */
export const loginOf = (user: { login: string } | null): string => user?.login ?? 'ghost';

function summaryOf(raw: Raw): PullSummary {
  const { number, html_url, title, user, draft, head, base, updated_at } = raw;
  const isFork = head.repo?.full_name !== base.repo?.full_name;
  return {
    forge: WORDS,
    number,
    url: html_url,
    title,
    author: loginOf(user),
    isDraft: draft ?? false,
    isFork,
    headRef: isFork ? head.label : head.ref,
    baseRef: base.ref,
    head: head.sha,
    updatedAt: updated_at,
    requestedReviewers: (raw.requested_reviewers ?? []).map(loginOf),
  };
}

function stateOf(outcome: string | null): Check['state'] {
  if (outcome === null || outcome === 'pending') return 'running';
  return ['success', 'neutral', 'skipped'].includes(outcome) ? 'passed' : 'failed';
}

async function readChecks({ api, at }: GitHub, ref: string): Promise<Check[]> {
  const [statuses, runs] = await Promise.all([
    ifAllowed(api.paginate(api.rest.repos.listCommitStatusesForRef, { ...at, ref, per_page: 100 })),
    ifAllowed(api.paginate(api.rest.checks.listForRef, { ...at, ref, per_page: 100 })),
  ]);
  // Statuses come newest first, and the older ones of a name are still listed.
  const latest = new Map((statuses ?? []).toReversed().map((status) => [status.context, status]));
  return [
    ...[...latest.values()].map((one) => ({
      name: one.context,
      state: stateOf(one.state),
      url: one.target_url,
    })),
    ...(runs ?? []).map((one) => ({ name: one.name, state: stateOf(one.conclusion), url: one.html_url })),
  ];
}

export function pullReads(github: GitHub): PullReads {
  const { api, at } = github;
  /** By pull request, the ids of the teams that it asks for a review. */
  const askedTeams = new Map<number, number[]>();
  return {
    async listPulls(from) {
      const query = { ...at, state: 'open', sort: 'updated', direction: 'desc', per_page: 100 } as const;
      const head = from && { head: `${from.owner}:${from.branch}` };
      const listed = await api.paginate(api.rest.pulls.list, { ...query, ...head });
      for (const { number, requested_teams: teams } of listed)
        askedTeams.set(number, teams?.map(({ id }) => id) ?? []);
      return listed.map(summaryOf);
    },

    async findTeamRequests(pulls) {
      if (!pulls.some(({ number }) => askedTeams.get(number)?.length)) return [];
      const teams = await api.paginate(api.rest.teams.listForAuthenticatedUser, { per_page: 100 });
      // A request to a team also goes to the teams inside it.
      const own = new Set(teams.flatMap(({ id, parent }) => [id, parent?.id]));
      return pulls.filter(({ number }) => askedTeams.get(number)?.some((id) => own.has(id)));
    },

    async getPull(number) {
      const { data } = await api.rest.pulls.get({ ...at, pull_number: number });
      return {
        ...summaryOf(data),
        repository: `${at.owner}/${at.repo}`,
        state: data.merged ? 'merged' : data.state,
        description: data.body ?? '',
        base: data.base.sha,
      };
    },

    async readPatches({ number }) {
      const files = await api.paginate(api.rest.pulls.listFiles, {
        ...at,
        pull_number: number,
        per_page: 100,
      });
      return new Map(files.map(({ filename, patch }) => [filename, hunksOf(patch ?? '')]));
    },

    readChecks: ({ head }) => readChecks(github, head),

    async readLinkedIssues(number) {
      const linked = await github.graphql<LinkedIssues | undefined>(LINKED_ISSUES, { ...at, number });
      return (linked?.repository?.pullRequest?.closingIssuesReferences?.nodes ?? []).flatMap((node) =>
        node ? `${node.repository.nameWithOwner}#${node.number}` : [],
      );
    },

    async readIssue(number) {
      const { title, body } = (await api.rest.issues.get({ ...at, issue_number: number })).data;
      return { title, body: body ?? '' };
    },
  };
}

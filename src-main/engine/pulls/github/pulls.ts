import { AssayError } from '#contract/errors.ts';
import type { FetchedPull, PullRequest, PullSummary } from '#contract/pulls.ts';
import type { Patches } from '../anchors.ts';
import { ifAllowed, type GitHub } from './client.ts';

type Listed = Awaited<ReturnType<GitHub['api']['rest']['pulls']['list']>>['data'][number];
/** The side of a pull request. `repo` is null once a fork is deleted. */
type End = Pick<Listed['head'], 'label' | 'ref' | 'sha'> & { repo?: { full_name: string } | null };
type Raw = Pick<Listed, 'number' | 'html_url' | 'title' | 'draft' | 'updated_at'> & {
  user: { login: string } | null;
  head: End;
  base: End;
};

const MOST_ISSUES = 10;
const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+(?:https?:\/\/[^\s/]+\/([\w.-]+\/[\w.-]+)\/issues\/|([\w.-]+\/[\w.-]+)?#)(\d{1,9})\b/gi;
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

function summaryOf({ number, html_url, title, user, draft, head, base, updated_at }: Raw): PullSummary {
  const isFork = head.repo?.full_name !== base.repo?.full_name;
  return {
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
  };
}

export async function listPulls({ api, at }: GitHub): Promise<PullSummary[]> {
  const query = { ...at, state: 'open', sort: 'updated', direction: 'desc', per_page: 100 } as const;
  return (await api.paginate(api.rest.pulls.list, query)).map(summaryOf);
}

export async function getPull({ api, at }: GitHub, number: number): Promise<PullRequest> {
  const { data } = await api.rest.pulls.get({ ...at, pull_number: number });
  // Both ids are handed to git.
  const { head, base } = Object(data) as Partial<Raw>;
  if (![head?.sha, base?.sha].every((id) => /^[0-9a-f]{40,64}$/.test(id ?? ''))) {
    throw new AssayError('GITHUB_ANSWER_INVALID', `What came back for #${number} is not a pull request.`, {
      hint: 'Check that GITHUB_API_URL names the API: https://HOST/api/v3 for GitHub Enterprise Server.',
    });
  }
  return {
    ...summaryOf(data),
    repository: `${at.owner}/${at.repo}`,
    state: data.merged ? 'merged' : data.state,
    description: data.body ?? '',
    base: data.base.sha,
  };
}

const HUNK_HEADER = /(?:^|\n)@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g;

const spanOf = (start = '0', length = '1'): { line: number; endLine: number } => ({
  line: Number(start),
  endLine: Number(start) + Number(length) - 1,
});

export async function readPatches({ api, at }: GitHub, number: number): Promise<Patches> {
  const files = await api.paginate(api.rest.pulls.listFiles, { ...at, pull_number: number, per_page: 100 });
  return new Map(
    files.map(({ filename, patch }) => [
      filename,
      [...(patch ?? '').matchAll(HUNK_HEADER)].map(([, baseStart, baseLength, tipStart, tipLength]) => ({
        base: spanOf(baseStart, baseLength),
        tip: spanOf(tipStart, tipLength),
      })),
    ]),
  );
}

/** A template's instructions, and whatever else a person reading the page would not see. */
const withoutHidden = (markdown: string): string => markdown.replace(/<!--[^]*?(-->|$)/g, '').trim();

/** Issues elsewhere are never read: a description must not bring a private one into a public review. */
export async function readRequirements(
  github: GitHub,
  { number, title, description, repository }: PullRequest,
): Promise<Pick<FetchedPull, 'requirements' | 'notes'>> {
  const text = withoutHidden(description);
  const linked = await ifAllowed(
    github.graphql<LinkedIssues | undefined>(LINKED_ISSUES, { ...github.at, number }),
  );
  const references = [
    ...[...text.matchAll(CLOSING)].map(
      ([, inUrl, named, issue]) => `${inUrl ?? named ?? repository}#${issue}`,
    ),
    ...(linked?.repository?.pullRequest?.closingIssuesReferences?.nodes ?? []).flatMap((node) =>
      node ? `${node.repository.nameWithOwner}#${node.number}` : [],
    ),
  ];
  const requirements = text
    ? [{ path: `pull request #${number}`, title, text: `# ${title}\n\n${text}` }]
    : [];
  const notes: string[] = [];
  for (const [index, reference] of [...new Set(references.map((one) => one.toLowerCase()))].entries()) {
    const [where, issue] = reference.split('#');
    const isOurs = where === repository.toLowerCase();
    const found =
      isOurs && index < MOST_ISSUES
        ? await ifAllowed(github.api.rest.issues.get({ ...github.at, issue_number: Number(issue) }))
        : null;
    if (found) {
      const { title: name, body } = found.data;
      requirements.push({
        path: `issue #${issue}`,
        title: name,
        text: `# ${name}\n\n${withoutHidden(body ?? '')}`,
      });
    } else {
      const why = !isOurs
        ? 'it is in another repository'
        : index < MOST_ISSUES
          ? 'it could not be read'
          : `only ${MOST_ISSUES} are read`;
      notes.push(`The linked issue ${reference} is not among the requirements: ${why}.`);
    }
  }
  return { requirements, notes };
}

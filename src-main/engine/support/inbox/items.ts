import type { InboxItem } from '#contract/inbox.ts';
import type { AwaitingPull } from '#contract/pulls.ts';

export const NOTHING_YET = {
  openComments: 0,
  viewed: 0,
  files: 0,
  uncommitted: 0,
  moved: null,
  decision: null,
  request: null,
  pull: null,
  at: null,
} satisfies Partial<InboxItem>;

/** `branch` is the name of the pull request's review, which is its local branch's once the two are joined. */
export interface NamedPull {
  branch: string;
  pull: NonNullable<InboxItem['pull']> & Pick<AwaitingPull, 'updatedAt'>;
}

/** A pull request whose review is under way is one item, with that review's progress. */
export function withAwaitingPulls(
  items: readonly InboxItem[],
  repo: string,
  pulls: readonly NamedPull[],
): InboxItem[] {
  const byBranch = new Map(items.map((item) => [item.branch, item]));
  const awaiting = pulls.map(
    ({ branch, pull: { forge, number, url, title, author, ci, updatedAt } }): InboxItem => {
      const known = byBranch.get(branch);
      const pull = { forge, number, url, title, author, ci };
      if (known?.request) return { ...known, pull };
      const target = { kind: 'pull', pull: url } as const;
      return { ...NOTHING_YET, repo, branch, ...known, section: 'pull', pull, at: updatedAt, target };
    },
  );
  const named = new Set(pulls.map(({ branch }) => branch));
  return [...awaiting, ...items.filter(({ branch }) => !named.has(branch))];
}

import { eventIterator, oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { ReviewDecision } from './comment.ts';
import type { Problem } from './errors.ts';
import type { AwaitingPull } from './pulls.ts';
import { inRepo, type RecentRepo } from './repo.ts';
import { count } from './wording.ts';

/** In the order in which they are shown. An item is in the first that applies to it. */
export const INBOX_SECTIONS = {
  request: 'Agents waiting for you',
  pull: 'Pull requests waiting for you',
  moved: 'Changed since you looked',
  underWay: 'Under way',
  uncommitted: 'Uncommitted work',
};
export type InboxSection = keyof typeof INBOX_SECTIONS;

/** What the picker starts, to open an item. `pull` is a number or a URL. */
export type InboxTarget =
  | { kind: 'branch'; name: string }
  | { kind: 'uncommitted'; withCommits: boolean }
  | { kind: 'pull'; pull: string };

/** One branch that may need the reviewer. */
export interface InboxItem {
  section: InboxSection;
  /** The work tree to open it in. */
  repo: string;
  branch: string;
  openComments: number;
  viewed: number;
  /** 0 for a pull request that has not been fetched. */
  files: number;
  /** Files with uncommitted changes, where the branch is checked out. */
  uncommitted: number;
  /** Null unless the code differs from what was last opened. With no commits, files on disk may have changed. */
  moved: { commits: number; rewritten: boolean } | null;
  /** The reviewer's own, on the code as it is now. */
  decision: ReviewDecision | null;
  /** The agent's own words. */
  request: { agent: string; message: string } | null;
  pull: Pick<AwaitingPull, 'forge' | 'number' | 'url' | 'title' | 'author' | 'ci'> | null;
  /** When it was last opened, requested or updated, in ISO 8601. Null for work that was never opened. */
  at: string | null;
  target: InboxTarget;
}

/** Work trees of one repository share its items, which are listed under the one that was opened last. */
export interface InboxRepo extends RecentRepo {
  items: InboxItem[];
  /** What could not be read. The items may then be out of date. */
  problems: Problem[];
}

/** Only those that have items, each with the newest first. */
export function groupInbox(repos: readonly InboxRepo[]): [InboxSection, InboxItem[]][] {
  const newestFirst = ({ at: one }: InboxItem, { at: other }: InboxItem): number =>
    Number((one ?? '') < (other ?? '')) - Number((one ?? '') > (other ?? ''));
  const groups = Map.groupBy(repos.flatMap(({ items }) => items).sort(newestFirst), ({ section }) => section);
  return (Object.keys(INBOX_SECTIONS) as InboxSection[]).flatMap((section) => {
    const items = groups.get(section);
    return items ? [[section, items]] : [];
  });
}

const CI_WORDS = { passed: 'CI passed', failed: 'CI failed', running: 'CI running' };
const DECISION_WORDS = { approve: 'Approved', 'request-changes': 'Changes requested' };

function describeMove({ commits, rewritten }: NonNullable<InboxItem['moved']>): string {
  if (rewritten) return 'Rewritten';
  return commits > 0 ? count(commits, 'new commit') : 'New changes';
}

/** Each is null where there is nothing to say. */
export function describeItem(
  item: InboxItem,
): Record<'moved' | 'ci' | 'decision' | 'uncommitted' | 'comments' | 'progress', string | null> {
  const { section, moved, pull, decision, uncommitted, openComments, viewed, files } = item;
  return {
    moved: moved && describeMove(moved),
    ci: pull?.ci ? CI_WORDS[pull.ci] : null,
    decision: decision && DECISION_WORDS[decision],
    uncommitted: uncommitted > 0 ? count(uncommitted, 'uncommitted file') : null,
    comments: openComments > 0 ? count(openComments, 'open comment') : null,
    progress: files > 0 && section !== 'uncommitted' ? `${viewed} of ${files} viewed` : null,
  };
}

export const inboxContract = {
  /** The recent repositories, with their items as the last refresh found them. Runs no git. */
  stored: oc.output(type<InboxRepo[]>()),
  /**
   * Yields each recent repository once it has been read, and again once its forge has answered. With `repo`, that
   * one alone, recent or not. Fetches nothing.
   */
  refresh: oc.input(inRepo.partial()).output(eventIterator(type<InboxRepo>())),
  /** Hides an item until it changes. Its marks and comments are kept. */
  hide: oc.input(inRepo.extend({ branch: z.string(), isHidden: z.boolean() })),
};

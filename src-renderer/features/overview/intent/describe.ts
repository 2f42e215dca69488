import type { OpenChange } from '#contract/change.ts';
import { branchLabel, type PullRequest } from '#contract/pulls.ts';
import type { Commit } from '#contract/repo.ts';
import type { ChangePart } from '#contract/viewed.ts';
import { count } from '#contract/wording.ts';

const TRAILER = /^([\w-]+-by|Change-Id): /i;
/** Bots end a message with a block of YAML. */
const DATA_BLOCK = /^---\r?\n[\w-]+:/m;
const MERGE = /^Merge (branch|remote-tracking branch|pull request|tag|commit) /;
/** A line that starts a list item, a quotation, a heading or a table row, or is indented. */
const KEEPS_ITS_LINE = /^(\s|[-*+>#|]|\d+[.)]\s)/;
/** A shorter line was ended on purpose. */
const SHORTEST_WRAPPED_LINE = 50;

/** What the change is for, in its author's words. */
export interface Intent {
  title: string;
  /** Markdown. It may be empty. */
  description: string;
  /** Those with the most commits first. */
  authors: string[];
  /** ISO 8601. Undefined for work that is not committed. */
  date: string | undefined;
  /** Those that the title and the description do not stand for, oldest first. */
  commits: readonly Commit[];
}

/** A commit's body as Markdown: without its sign-offs, and with hard-wrapped lines joined. */
export function bodyOf({ body }: Pick<Commit, 'body'>): string {
  const lines = body.slice(0, DATA_BLOCK.exec(body)?.index).trim().split(/\r?\n/);
  lines.length = lines.findLastIndex((line) => line.trim() !== '' && !TRAILER.test(line)) + 1;
  let isFenced = false;
  return lines
    .reduce((text, line, at) => {
      const before = lines[at - 1] ?? '';
      if (before.startsWith('```')) isFenced = !isFenced;
      const isWrapped =
        !isFenced &&
        before.length >= SHORTEST_WRAPPED_LINE &&
        /^[^`]/.test(line) &&
        !KEEPS_ITS_LINE.test(line);
      return text + (isWrapped && !/^ {4}|^\t/.test(before) ? ' ' : '\n') + line;
    }, '')
    .slice(1);
}

function titleOfMany(
  { range: { branch, head }, commits }: OpenChange,
  part: ChangePart | null,
  sign?: string,
): string {
  if (part?.choice.kind === 'sinceLastReview') return 'Changes since your last review';
  if (part) return `${count(commits.length, 'commit')} of this change`;
  const isNamed = !head.startsWith(branch) && !/^HEAD\b/.test(branch);
  return isNamed ? branchLabel(branch, sign) : `${count(commits.length, 'commit')} up to ${branch}`;
}

export function intentOf(
  change: OpenChange,
  part: ChangePart | null,
  pull: PullRequest | undefined,
  sign?: string,
): Intent {
  const { commits, range } = change;
  // A merge of the trunk says nothing of what the branch is for.
  const own = commits.filter(({ subject }) => !MERGE.test(subject));
  const told = own.length > 0 ? own : commits;
  const authors = [...Map.groupBy(told, ({ author }) => author)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([author]) => author);
  const date = commits.at(-1)?.date;
  const [only] = told.length === 1 ? told : [];

  if (pull && !part && !range.uncommitted) {
    const description = pull.description.trim() || (only ? bodyOf(only) : '');
    return { title: pull.title, description, authors: [pull.author], date, commits: only ? [] : told };
  }
  if (range.uncommitted) {
    const title = `Uncommitted changes${commits.length > 0 ? ` and ${count(commits.length, 'commit')}` : ''} on ${range.branch}`;
    return { title, description: '', authors, date: undefined, commits: told };
  }
  if (only && part?.choice.kind !== 'sinceLastReview')
    return { title: only.subject, description: bodyOf(only), authors, date, commits: [] };
  return { title: titleOfMany(change, part, sign), description: '', authors, date, commits: told };
}

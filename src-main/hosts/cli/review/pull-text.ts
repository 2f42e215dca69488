import { printableName } from '#contract/printable.ts';
import type { CommentAnchor, PullReport } from '#contract/pulls.ts';
import { lineRuns, placeOf } from '#contract/review-wording.ts';
import { count, shortId } from '#contract/wording.ts';

const indented = (text: string): string => text.replace(/^(?=.)/gm, '    ');
const lines = (parts: (string | false | null)[], gap = '\n'): string => parts.filter(Boolean).join(gap);

const anchorText = (anchor: CommentAnchor): string =>
  `${printableName(anchor.path)}:${lineRuns([anchor])}${anchor.side === 'base' ? ' (at the base)' : ''}`;

function statusLines({ withheldComments, heldFixes, status, notes }: PullReport): (string | false | null)[] {
  return [
    withheldComments > 0 &&
      `Left out: ${count(withheldComments, 'comment')} that you wrote on a local branch or sent to an agent. To include yours, add --all-comments.`,
    ...heldFixes.map(
      ({ path, title, commit }) =>
        `Still required since ${shortId(commit)}: ${printableName(`${path}: ${title}`)}`,
    ),
    status && `Commit status: ${status.state}. ${status.description}`,
    ...notes,
  ];
}

export function previewText(report: PullReport): string {
  const { url, comments, repeats, marks, summaries, autoMerge } = report;
  const inReview = comments.filter(({ anchor, origin }) => anchor !== null || origin === 'reviewer');
  const rest = [
    ...repeats.map(
      (repeat) => `Already raised, so not posted: ${printableName(placeOf(repeat))} (${repeat.url})`,
    ),
    ...marks.map(({ state, url: thread }) => `Marked as ${state}: ${thread}`),
    ...statusLines(report),
    autoMerge.isOn &&
      (autoMerge.obstacles.length > 0
        ? `It would not merge. ${autoMerge.obstacles.join(' ')}`
        : 'It would then merge.'),
  ];
  return lines(
    [
      `Nothing was posted. With --post, ${url} would get:`,
      ...inReview.map(
        (comment) =>
          `${comment.replaces ? 'An edit to the' : 'A'} comment on ${comment.anchor ? anchorText(comment.anchor) : printableName(placeOf(comment))}\n\n${indented(comment.body)}`,
      ),
      ...summaries.map(
        ({ name, action, body }) =>
          `${action === 'create' ? 'A new' : 'An updated'} summary, ${printableName(name)}\n\n${indented(body)}`,
      ),
      lines(rest),
    ],
    '\n\n',
  );
}

export function outcomeText(report: PullReport, { merge }: NonNullable<PullReport['posted']>): string {
  const { url, comments, repeats, marks, summaries } = report;
  const fixed = marks.filter(({ state }) => state === 'fixed').length;
  const edited = comments.filter(({ replaces }) => replaces).length;
  const done = [
    count(comments.filter(({ anchor }) => anchor).length, 'new comment'),
    edited > 0 && `${edited} edited`,
    repeats.length > 0 && `${repeats.length} already raised`,
    fixed > 0 && `${fixed} marked as fixed`,
    count(summaries.length, 'summary', 'summaries'),
  ];
  return lines([
    `Posted to ${url}: ${lines(done, ', ')}.`,
    ...statusLines(report),
    merge.kind === 'merged' && `Merged as ${shortId(merge.commit)}.`,
    merge.kind === 'refused' && `Not merged. ${merge.reasons.join(' ')}`,
  ]);
}

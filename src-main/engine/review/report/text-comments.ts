import {
  atPresentLines,
  finishedWords,
  replierWords,
  type Comment,
  type FinishedReview,
} from '#contract/comment.ts';
import { printable, printableName } from '#contract/printable.ts';
import { rangeOf, sourceWords } from '#contract/review-wording.ts';
import { count } from '#contract/wording.ts';

/** As much of a UUID as tells it from the others. */
const shortCommentId = (id: string): string => id.replace(/^([0-9a-f]{8})-[0-9a-f-]{27}$/, '$1');

/** The bar keeps a quoted line from being mistaken for Assay's own. */
export function quoteLines(text: string): string[] {
  return printable(text.trimEnd().replaceAll('\r\n', '\n'))
    .split('\n')
    .map((line) => `  | ${line}`);
}

const labelled = (label: string, text: string | null | undefined): string[] =>
  text ? [`  ${printableName(label)}:`, ...quoteLines(text)] : [];

export function commentLines(comment: Comment): string[] {
  const { id, severity, side, status, title, body, code, suggestion, changed, outdated, replies } = comment;
  const place = rangeOf(atPresentLines(comment)) + (side === 'base' ? ' (at the base)' : '');
  const remarks = [
    sourceWords(comment),
    status === 'resolved' && status,
    (changed ?? outdated) && 'code changed',
  ];
  const text = [title, body].filter(Boolean).join('\n');
  return [
    printableName(`${shortCommentId(id)}  ${severity}  ${place}  ${remarks.filter(Boolean).join(', ')}`),
    ...(text ? quoteLines(text) : []),
    ...((changed ?? outdated) ? labelled('Written on', code) : []),
    ...labelled('There now', changed?.code),
    ...(suggestion === '' ? ['  Suggested: delete these lines.'] : labelled('Suggested', suggestion)),
    ...replies.flatMap((reply) => labelled(replierWords(reply), reply.body)),
  ];
}

export function finishedLines(finished: FinishedReview | null | undefined): string[] {
  if (!finished) return [];
  return [printableName(`${finishedWords(finished)}.`), ...(finished.note ? quoteLines(finished.note) : [])];
}

/** `resolved` counts those that are left out. */
export function formatComments(
  comments: readonly Comment[],
  finished: FinishedReview | null,
  resolved: number,
): string {
  const paragraphs = [
    finishedLines(finished),
    ...(comments.length > 0 ? comments.map(commentLines) : [['No open comments.']]),
    resolved > 0 ? [`--all adds ${count(resolved, 'resolved comment')}.`] : [],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

import type { Comment } from '#contract/comment.ts';
import type { Finding } from '#contract/finding.ts';
import { verbatim } from '../review/report/index.ts';
import type { Patches } from './anchors.ts';
import { breakHtmlComments } from './comment-text.ts';
import type { PostedItem } from './conversation.ts';
import { hashText } from './markers.ts';
import { suggestionBlock, type OfferedSuggestion } from './suggestion.ts';

/** A person's own words, between their severity and the change that they suggest. */
export function ownCommentText(
  { severity, body, fix, suggestion }: Comment,
  offered: OfferedSuggestion | null,
): string {
  // A heading, a list or a fence has to start its line.
  const gap = /^([\p{L}@]|`[^`])/u.test(body) ? ' ' : '\n\n';
  const shown = fix ? verbatim(fix.diff, 'diff') : suggestion && verbatim(suggestion);
  const change = offered
    ? suggestionBlock(offered)
    : shown && `Suggested change:\n\n${breakHtmlComments(shown)}`;
  return [`**${severity}**:${gap}${body}`.trimEnd(), change].filter(Boolean).join('\n\n');
}

/** Of all that the reviewer wrote: the words, the severity and the suggested change. */
export function hashComment({ body, severity, suggestion }: Finding & Pick<Comment, 'suggestion'>): string {
  return hashText(JSON.stringify([body, severity, suggestion ?? null]));
}

/** The hash tells an edit made here from one made in the preview or on the forge, which must stay. */
export function isEditedSince({ textHash }: PostedItem, comment: Comment): boolean {
  // Earlier versions hashed the words alone.
  return textHash !== undefined && textHash !== hashComment(comment) && textHash !== hashText(comment.body);
}

/** A thread keeps its lines when its text is replaced, so a suggestion in it must be for exactly those. */
export function linesOfThread({ thread }: PostedItem, { line, endLine }: Comment): Patches {
  if (!thread || line === null || thread.line !== line || thread.endLine !== (endLine ?? line))
    return new Map();
  const span = { line, endLine: endLine ?? line };
  return new Map([[thread.path, [{ base: span, tip: span }]]]);
}

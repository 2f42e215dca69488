import type { Comment } from '#contract/comment.ts';
import { gistOf } from '../../ui/index.ts';

export function placeWords({ side, line, endLine, outdated }: Comment): string {
  if (line === null) return outdated ? 'code that is gone' : 'the whole file';
  const lines = endLine !== null && endLine > line ? `lines ${line} to ${endLine}` : `line ${line}`;
  return side === 'base' ? `old ${lines}` : lines;
}

export function sentWords({ sent }: Comment): string {
  if (sent.length > 1) return 'Sent and posted';
  return sent[0] === 'pull' ? 'Posted' : sent[0] === 'agent' ? 'Sent' : 'Not sent';
}

export function gistOfComment({
  title,
  body,
  suggestion,
}: Pick<Comment, 'body' | 'suggestion'> & { title?: string }): string {
  return title || gistOf(body) || (suggestion === undefined ? 'Nothing written yet' : 'A suggested change');
}

/** The code now reads as the comment suggested. */
export function isApplied({ suggestion, changed }: Comment): boolean {
  return suggestion !== undefined && changed?.code === suggestion.replace(/\n$/, '');
}

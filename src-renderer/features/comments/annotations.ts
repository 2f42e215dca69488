import MessageSquare from '@lucide/svelte/icons/message-square';
import { isOpen } from '#contract/comment.ts';
import { rendered, type Annotation } from '../diff/index.ts';
import CommentCard from './CommentCard.svelte';
import type { Comments } from './comments.svelte.ts';

export function commentAnnotations({ inDiff }: Comments): Annotation[] {
  return inDiff.map((comment) => {
    const { id, path, side, line, endLine } = comment;
    const color = isOpen(comment) ? 'var(--accent)' : 'var(--text-muted)';
    return {
      id: `comment:${id}`,
      path,
      side,
      line,
      endLine,
      tone: color,
      mark: rendered(MessageSquare, { size: 12, color }),
      card: rendered(CommentCard, { comment }),
    };
  });
}

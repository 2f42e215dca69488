import CircleCheck from '@lucide/svelte/icons/circle-check';
import MessagesSquare from '@lucide/svelte/icons/messages-square';
import type { PullThread } from '#contract/pulls.ts';
import { rendered, type Annotation } from '../../diff/index.ts';
import ThreadCard from './ThreadCard.svelte';

export function threadAnnotation(thread: PullThread): Annotation {
  const { id, path, side, line, endLine, isResolved } = thread;
  const tone = isResolved ? 'var(--text-muted)' : 'var(--accent)';
  return {
    id: `thread:${id}`,
    path,
    side,
    line,
    endLine,
    tone,
    mark: rendered(isResolved ? CircleCheck : MessagesSquare, { size: 12, color: tone }),
    card: rendered(ThreadCard, { thread, isInDiff: true }),
  };
}

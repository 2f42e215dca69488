import type { LastReview } from '#contract/viewed.ts';
import { shortId } from '#contract/wording.ts';
import { timeAgo } from '../../../ui/index.ts';

export function describeLastReview({ head, uncommitted, at }: LastReview): string {
  return `${uncommitted ? 'uncommitted changes' : shortId(head)}, ${timeAgo(at)}`;
}

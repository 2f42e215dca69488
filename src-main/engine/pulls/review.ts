import { createHash } from 'node:crypto';
import type { CommentAnchor, PlannedComment, PullReviewEvent } from '#contract/pulls.ts';
import { count, shortId } from '#contract/wording.ts';
import { verbatim } from '../review/report/index.ts';
import type { GitHub } from './github/client.ts';
import { HOW_TO_DISMISS, placeLink } from './comment-text.ts';
import type { Draft } from './draft.ts';
import { createReview, type LineComment } from './github/writes.ts';
import { hashCode, recordFinding } from './follow-up.ts';
import { withMarker } from './markers.ts';
import { requirePostable } from './size.ts';

export interface Decision {
  event: PullReviewEvent;
  message: string;
}

async function inlineComment(
  { plan, change, sources }: Draft,
  { key, origin, body }: PlannedComment,
  anchor: CommentAnchor,
): Promise<LineComment> {
  const source = origin === 'finding' ? sources.get(key) : undefined;
  const finding = source
    ? {
        ...recordFinding(source, plan.pull.head, change.tip),
        code: await hashCode(source, change.tip),
        state: 'open' as const,
      }
    : null;
  const text = finding ? `${body}\n\n${HOW_TO_DISMISS}` : body;
  return { anchor, body: withMarker(text, 'comment', { name: key, finding }) };
}

function unanchoredComment(
  { plan, change, sources }: Draft,
  { key, path, side, line, body }: PlannedComment,
): string {
  const { code, endLine = line } = sources.get(key) ?? {};
  const quote = line === null && code ? `\n\n${verbatim(code)}` : '';
  return `On ${placeLink(plan.pull, change, { path, side, line, endLine })}:${quote}\n\n${body}`;
}

/** One review, which GitHub takes whole or not at all. Gives its address, or null with nothing new to say. */
export async function postReview(
  github: GitHub,
  draft: Draft,
  kept: readonly PlannedComment[],
  decision: Decision,
): Promise<string | null> {
  const { pull, viewer } = draft.plan;
  const name = createHash('sha256')
    .update(JSON.stringify([pull.head, decision.event, decision.message]))
    .digest('hex')
    .slice(0, 16);
  const last = draft.conversation.reviews.findLast(
    // GitHub wraps each reply in a review of its own.
    ({ author, marker, state }) => author === viewer && (marker !== null || state !== 'COMMENTED'),
  );
  const isPosted = last?.marker?.name === name && last.state !== 'DISMISSED';
  const { event, message }: Decision = isPosted ? { event: 'comment', message: '' } : decision;

  const comments = await Promise.all(
    kept.flatMap((comment) => (comment.anchor ? inlineComment(draft, comment, comment.anchor) : [])),
  );
  const unanchored = kept.filter(({ origin, anchor }) => origin === 'reviewer' && !anchor);
  const written = [message, ...unanchored.map((comment) => unanchoredComment(draft, comment))]
    .filter(Boolean)
    .join('\n\n');
  if (comments.length === 0 && written === '' && event === 'comment') return null;

  const text =
    written ||
    `Reviewed ${shortId(pull.head)} with Assay${comments.length > 0 ? `: ${count(comments.length, 'new comment')}` : ''}.`;
  const body = withMarker(text, 'review', { name, keys: unanchored.map(({ key }) => key) });
  requirePostable(body, 'The review’s text, with your comments outside the diff,');
  return createReview(github, pull, event, body, comments);
}

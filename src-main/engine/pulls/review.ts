import { createHash } from 'node:crypto';
import { problemOf } from '#contract/errors.ts';
import type { CommentAnchor, PlannedComment, PullReviewEvent } from '#contract/pulls.ts';
import { count, shortId } from '#contract/wording.ts';
import { verbatim } from '../review/report/index.ts';
import type { GitHub } from './client.ts';
import { HOW_TO_DISMISS, placeLink } from './comment-text.ts';
import type { Draft } from './draft.ts';
import { statusOf } from './failures.ts';
import { codeOf, sightingOf } from './follow-up.ts';
import { withMarker } from './markers.ts';
import { requirePostable } from './size.ts';

const EVENTS = { comment: 'COMMENT', approve: 'APPROVE', 'request-changes': 'REQUEST_CHANGES' } as const;
const SIDES = { base: 'LEFT', tip: 'RIGHT' } as const;
const ANCHOR_FAULT =
  /could not be resolved|part of the (diff|same hunk)|diff is too large|diff too large|diff_hunk/i;

export interface Stance {
  event: PullReviewEvent;
  message: string;
}

/** GitHub does not say which anchor it refused. */
export const isAnchorFault = (error: unknown): boolean =>
  statusOf(error) === 422 && ANCHOR_FAULT.test(problemOf(error).message);

async function inlineComment(
  { plan, change, sources }: Draft,
  { key, origin, body }: PlannedComment,
  anchor: CommentAnchor,
): Promise<{ path: string; body: string }> {
  const source = origin === 'finding' ? sources.get(key) : undefined;
  const finding = source
    ? {
        ...sightingOf(source, plan.pull.head, change.tip),
        code: await codeOf(source, change.tip),
        state: 'open' as const,
      }
    : null;
  const side = SIDES[anchor.side];
  const where = {
    line: anchor.endLine,
    side,
    ...(anchor.line < anchor.endLine && { start_line: anchor.line, start_side: side }),
  };
  return {
    path: anchor.path,
    body: withMarker(finding ? `${body}\n\n${HOW_TO_DISMISS}` : body, 'comment', { name: key, finding }),
    ...where,
  };
}

function looseComment(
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
  stance: Stance,
): Promise<string | null> {
  const { pull, viewer } = draft.plan;
  const name = createHash('sha256')
    .update(JSON.stringify([pull.head, stance.event, stance.message]))
    .digest('hex')
    .slice(0, 16);
  const last = draft.conversation.reviews.findLast(
    // GitHub wraps each reply in a review of its own.
    ({ author, marker, state }) => author === viewer && (marker !== null || state !== 'COMMENTED'),
  );
  const isSaid = last?.marker?.name === name && last.state !== 'DISMISSED';
  const { event, message }: Stance = isSaid ? { event: 'comment', message: '' } : stance;

  const comments = await Promise.all(
    kept.flatMap((comment) => (comment.anchor ? inlineComment(draft, comment, comment.anchor) : [])),
  );
  const loose = kept.filter(({ origin, anchor }) => origin === 'reviewer' && !anchor);
  const written = [message, ...loose.map((comment) => looseComment(draft, comment))]
    .filter(Boolean)
    .join('\n\n');
  if (comments.length === 0 && written === '' && event === 'comment') return null;

  const text =
    written ||
    `Reviewed ${shortId(pull.head)} with Assay${comments.length > 0 ? `: ${count(comments.length, 'new comment')}` : ''}.`;
  const body = withMarker(text, 'review', { name, keys: loose.map(({ key }) => key) });
  requirePostable(body, 'The review’s text, with your comments outside the diff,');
  const { data } = await github.api.rest.pulls.createReview({
    ...github.at,
    pull_number: pull.number,
    commit_id: pull.head,
    event: EVENTS[event],
    body,
    comments,
  });
  return data.html_url;
}

import type { PlannedComment, PostOutcome, PullReviewEvent } from '#contract/pulls.ts';
import { count, shortId } from '#contract/wording.ts';
import { verbatim } from '../review/report/index.ts';
import type { GitHub } from './github/client.ts';
import { HOW_TO_DISMISS, placeLink } from './comment-text.ts';
import type { PostedItem } from './conversation.ts';
import type { Draft } from './draft.ts';
import { createReview, type LineComment } from './github/writes.ts';
import { hashCode, recordFinding } from './follow-up.ts';
import { hashText, withMarker, withoutMarker } from './markers.ts';
import { requirePostable } from './size.ts';

export interface Decision {
  event: PullReviewEvent;
  message: string;
}

const textInThread = ({ origin, body }: Pick<PlannedComment, 'origin' | 'body'>): string =>
  origin === 'finding' ? `${body}\n\n${HOW_TO_DISMISS}` : body;

const storedTextHash = ({ sources }: Draft, key: string): string => hashText(sources.get(key)?.body ?? '');

/** Whether what is posted already has this text. */
export function hasText(
  { comment, thread }: PostedItem,
  planned: Pick<PlannedComment, 'origin' | 'body'>,
): boolean {
  return thread
    ? withoutMarker(comment.body) === textInThread(planned).trimEnd()
    : comment.body.includes(planned.body.trim());
}

/** A thread's first comment, with its marker. */
export async function threadBody(draft: Draft, comment: PlannedComment): Promise<string> {
  const { plan, change, sources } = draft;
  const { key: name, origin } = comment;
  const source = origin === 'finding' ? sources.get(name) : undefined;
  if (!source)
    return withMarker(comment.body, 'comment', {
      name,
      finding: null,
      textHash: storedTextHash(draft, name),
    });
  const finding = {
    ...recordFinding(source, plan.pull.head, change.tip),
    code: await hashCode(source, change.tip),
    state: 'open' as const,
  };
  return withMarker(textInThread(comment), 'comment', { name, finding });
}

function unanchoredComment(
  { plan, change, sources }: Draft,
  { key, path, side, line, body, replaces }: PlannedComment,
): string {
  const { code, endLine = line } = sources.get(key) ?? {};
  const quote = line === null && code ? `\n\n${verbatim(code)}` : '';
  const lead = replaces ? `In place of [an earlier comment](${replaces.url}), on` : 'On';
  return `${lead} ${placeLink(plan.pull, change, { path, side, line, endLine })}:${quote}\n\n${body}`;
}

/** One review, which GitHub takes whole or not at all. It has no address where there is nothing new to say. */
export async function postReview(
  github: GitHub,
  draft: Draft,
  kept: readonly PlannedComment[],
  decision: Decision,
): Promise<Pick<PostOutcome, 'reviewUrl' | 'wasPostedBefore'>> {
  const { pull, viewer } = draft.plan;
  const name = hashText(JSON.stringify([pull.head, decision.event, decision.message]));
  const last = draft.conversation.reviews.findLast(
    // GitHub wraps each reply in a review of its own.
    ({ author, marker, state }) => author === viewer && (marker !== null || state !== 'COMMENTED'),
  );
  const isPosted = last?.marker?.name === name && last.state !== 'DISMISSED';
  const { event, message }: Decision = isPosted ? { event: 'comment', message: '' } : decision;

  const comments: LineComment[] = [];
  for (const comment of kept)
    if (comment.anchor) comments.push({ anchor: comment.anchor, body: await threadBody(draft, comment) });
  const unanchored = kept.filter(({ origin, anchor }) => origin === 'reviewer' && !anchor);
  const written = [message, ...unanchored.map((comment) => unanchoredComment(draft, comment))]
    .filter(Boolean)
    .join('\n\n');
  if (comments.length === 0 && written === '' && event === 'comment')
    return { reviewUrl: null, wasPostedBefore: isPosted };

  const text =
    written ||
    `Reviewed ${shortId(pull.head)} with Assay${comments.length > 0 ? `: ${count(comments.length, 'new comment')}` : ''}.`;
  const keys = unanchored.map(({ key }) => key);
  const textHashes = Object.fromEntries(keys.map((key) => [key, storedTextHash(draft, key)]));
  const body = withMarker(text, 'review', { name, keys, textHashes });
  requirePostable(body, 'The review’s text, with your comments outside the diff,');
  return { reviewUrl: await createReview(github, pull, event, body, comments), wasPostedBefore: isPosted };
}

import type { PlannedComment, PostOutcome, PullReviewEvent } from '#contract/pulls.ts';
import { count, shortId } from '#contract/wording.ts';
import { verbatim } from '../review/report/index.ts';
import { HOW_TO_DISMISS, placeLink } from './comment-text.ts';
import type { PostedItem } from './conversation.ts';
import type { Draft } from './draft.ts';
import type { Forge, LineComment } from './forge.ts';
import { hashCode, recordFinding } from './follow-up.ts';
import { hashText, withMarker, withoutMarker } from './markers.ts';
import { hashComment } from './own-comments.ts';
import { requirePostable } from './size.ts';

export interface Decision {
  event: PullReviewEvent;
  message: string;
}

const textInThread = ({ origin, body }: Pick<PlannedComment, 'origin' | 'body'>): string =>
  origin === 'finding' ? `${body}\n\n${HOW_TO_DISMISS}` : body;

function storedTextHash({ sources }: Draft, key: string): string {
  const comment = sources.get(key);
  return comment ? hashComment(comment) : '';
}

/** Whether what is posted already has this text. */
export function hasText(
  forge: Forge,
  { comment, thread }: PostedItem,
  planned: Pick<PlannedComment, 'origin' | 'body'>,
): boolean {
  return thread
    ? withoutMarker(comment.body) === forge.makeSafe(textInThread(planned)).trimEnd()
    : comment.body.includes(forge.makeSafe(planned.body).trim());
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
  { kind, plan, change, sources }: Draft,
  { key, path, side, line, body, replaces }: PlannedComment,
): string {
  const { code, endLine = line } = sources.get(key) ?? {};
  const quote = line === null && code ? `\n\n${verbatim(code)}` : '';
  const lead = replaces ? `In place of [an earlier comment](${replaces.url}), on` : 'On';
  return `${lead} ${placeLink(kind, plan.pull, change, { path, side, line, endLine })}:${quote}\n\n${body}`;
}

/** One review, with all the new comments. It has no address where there is nothing new to say. */
export async function postReview(
  forge: Forge,
  draft: Draft,
  kept: readonly PlannedComment[],
  decision: Decision,
): Promise<Pick<PostOutcome, 'reviewUrl' | 'wasPostedBefore'>> {
  const { pull, viewer } = draft.plan;
  const name = hashText(JSON.stringify([pull.head, decision.event, decision.message]));
  const last = draft.conversation.reviews.findLast(
    // A forge may wrap each reply in a review of its own.
    ({ author, marker, state }) => author === viewer && (marker !== null || state !== 'comment'),
  );
  const isPosted = last?.marker?.name === name && last.state !== 'dismissed';
  const { event, message }: Decision = isPosted ? { event: 'comment', message: '' } : decision;

  const comments: LineComment[] = [];
  for (const comment of kept)
    if (comment.anchor) comments.push({ anchor: comment.anchor, body: await threadBody(draft, comment) });
  const unanchored = kept.filter(({ origin, anchor }) => origin === 'reviewer' && !anchor);
  const isSaidInText = event === 'request-changes' && forge.kind.cannot.includes(event);
  const written = [
    isSaidInText && '**Changes are requested.**',
    message,
    ...unanchored.map((comment) => unanchoredComment(draft, comment)),
  ]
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
  return {
    reviewUrl: await forge.createReview(pull, event, body, comments),
    wasPostedBefore: isPosted,
  };
}

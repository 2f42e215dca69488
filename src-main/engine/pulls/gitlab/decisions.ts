import type { PullReviewEvent } from '#contract/pulls.ts';
import type { PostedComment, PostedReview } from '../forge.ts';
import { ifAllowed } from '../transport/failures.ts';
import type { GitLab } from './client.ts';
import type { Note } from './discussions.ts';

// GitLab keeps a decision apart from any text. So a review's text is a note, whose first line hides the decision.

const DECISION_LINE = /^<!-- assay:decision (approve|request-changes) -->\n\n/;

export const withDecision = (body: string, event: PullReviewEvent): string =>
  event === 'comment' ? body : `<!-- assay:decision ${event} -->\n\n${body}`;

type User = Note['author'];

/** As they stand now. */
type Decisions = { user: User; state: 'approve' | 'request-changes' }[];

export async function readApprovers(gitlab: GitLab, number: number): Promise<User[]> {
  const approvals = await gitlab.approvals.showConfiguration(gitlab.project, { mergerequestIId: number });
  return (approvals.approved_by ?? []).map(({ user }) => user);
}

export async function readDecisions(gitlab: GitLab, number: number): Promise<Decisions> {
  const [approvers, reviewers] = await Promise.all([
    ifAllowed(readApprovers(gitlab, number)),
    ifAllowed(gitlab.mergeRequests.showReviewers(gitlab.project, number)),
  ]);
  const against = (reviewers ?? []).filter(({ state }) => state === 'requested_changes');
  return [
    ...(approvers ?? []).map((user) => ({ user, state: 'approve' as const })),
    ...against.map(({ user }) => ({ user, state: 'request-changes' as const })),
  ];
}

/** `texts` are the reviews' notes. A decision that none of them records becomes a review with no text. */
export function reviewsOf(texts: PostedComment[], decisions: Decisions, url: string): PostedReview[] {
  const reviews = texts.map((text): PostedReview => {
    const event = DECISION_LINE.exec(text.body)?.[1] as PullReviewEvent | undefined;
    const approves = decisions.some(
      ({ user, state }) => user.username === text.author && state === 'approve',
    );
    // Asking for changes takes an approval back, so one that stands now came later.
    const stands = approves === (event === 'approve');
    const state = event && !stands ? 'dismissed' : (event ?? 'comment');
    return { ...text, body: text.body.replace(DECISION_LINE, ''), state };
  });
  for (const { user, state } of decisions) {
    const last = reviews.findLastIndex((one) => one.author === user.username && one.state !== 'comment');
    if (reviews[last]?.state !== state)
      reviews.splice(last + 1, 0, { id: 0, author: user.username, body: '', createdAt: '', url, state });
  }
  return reviews;
}

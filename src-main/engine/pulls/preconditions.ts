import { AssayError } from '#contract/errors.ts';
import { pullName } from '#contract/forges.ts';
import type { PullRequest } from '#contract/pulls.ts';
import { capitalised, shortId } from '#contract/wording.ts';

export function requireOpen({ forge, state, number }: PullRequest): void {
  if (state === 'open') return;
  throw new AssayError(
    'PULL_CLOSED',
    `${capitalised(pullName(forge, number))} is ${state}, so Assay does not post to it.`,
    {
      hint: `${state === 'closed' ? 'Reopen it, or review' : 'Review'} it without posting.`,
    },
  );
}

export function requireHead({ forge, number, head }: PullRequest, reviewed: string): void {
  if (head === reviewed) return;
  throw new AssayError(
    'PULL_HEAD_MOVED',
    `The head of ${forge.sign}${number} moved to ${shortId(head)} after ${shortId(reviewed)} was reviewed.`,
    { hint: 'Review it again. The findings are stored, and answers for unchanged code are reused.' },
  );
}

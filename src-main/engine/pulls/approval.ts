import type { CommitStatus, PullRequest } from '#contract/pulls.ts';
import type { ReviewOptions } from '#contract/review-run.ts';
import { leftToAPerson } from '#contract/review-outcome.ts';
import { scopeWords, verdictSummary } from '#contract/review-wording.ts';
import type { ReviewResult } from '#contract/review.ts';
import { count, listSome } from '#contract/wording.ts';
import type { Conversation } from './conversation.ts';
import type { Forge, PostedReview } from './forge.ts';
import { clip } from './size.ts';

export const STATUS_NAME = 'assay';
const LONGEST_DESCRIPTION = 140;

/** Only chosen rules ran, so the result says nothing about the pull request as a whole. */
export const isRulesOnly = ({ scope, source }: ReviewResult): boolean =>
  scope === 'partial' && source === 'assay';

export const heldWords = (held: number): string =>
  `${count(held, 'fix', 'fixes')} from an earlier review ${held === 1 ? 'is' : 'are'} still required`;

/** Success is for `mergeReady` alone. Any other pass stays pending, so a required check never lets it through. */
export function commitStatusOf(result: ReviewResult, held: number): CommitStatus | null {
  const status = (state: CommitStatus['state'], lead = ''): CommitStatus => ({
    state,
    description: clip(lead + verdictSummary(result), LONGEST_DESCRIPTION).replace(/[^\0-\uffff]/gu, '?'),
  });
  if (result.verdict !== 'pass') return status(result.verdict === 'incomplete' ? 'error' : 'failure');
  if (held > 0) return { state: 'failure', description: heldWords(held) };
  if (isRulesOnly(result)) return null;
  return result.mergeReady
    ? status('success', 'Ready to merge: ')
    : status(
        'pending',
        result.scope === 'full' && leftToAPerson(result).length > 0
          ? 'Needs a person to check the rest: '
          : 'Needs a full review and passed gates: ',
      );
}

/** The status as this forge can take it without letting more through, and a note where that differs. */
export async function fitStatus(
  forge: Forge,
  pull: PullRequest,
  status: CommitStatus | null,
): Promise<{ status: CommitStatus | null; note?: string }> {
  const { name } = forge.kind.words;
  if (status?.state === 'pending' && forge.kind.cannot.includes('pending-status'))
    return {
      status,
      note: `On ${name} a pending status is set as canceled, so the pipeline ends without passing. Where pipelines must succeed, that holds the merge until a review is ready to merge.`,
    };
  if (status?.state === 'success' && (await forge.wouldStatusReplaceCi?.(pull, STATUS_NAME)))
    return {
      status: null,
      note: `The commit status is not set: no CI job has run on this commit, and ${name} would take a success for a passed pipeline. Post again once one has started.`,
    };
  return { status };
}

/** Each person's last approval, request for changes, or dismissal of either. */
export function latestDecisions(reviews: readonly PostedReview[]): PostedReview[] {
  const decisive = reviews.filter(({ state }) => state !== 'comment');
  return [...new Map(decisive.map((one) => [one.author, one])).values()];
}

/** Someone whose access is unknown counts, since a merge cannot be taken back. */
async function findChangeRequesters({ reviews, permissions }: Conversation): Promise<string[]> {
  const names: string[] = [];
  for (const review of latestDecisions(reviews))
    if (review.state === 'request-changes' && (await permissions.canWrite(review)) !== false)
      names.push(review.author);
  return names;
}

export async function mergeObstacles(
  pull: PullRequest,
  conversation: Conversation,
  run: { result: ReviewResult; options: ReviewOptions } | null,
  held: number,
): Promise<string[]> {
  if (!run) return ['No review was run.'];
  const { result, options } = run;
  const unpassed = [
    ...result.gates.filter(({ status }) => status !== 'passed'),
    ...result.scanners.filter(({ status }) => status !== 'completed'),
  ].map(({ name }) => name);
  const against = await findChangeRequesters(conversation);
  const obstacles = [
    result.verdict !== 'pass' && `The verdict is ${result.verdict}.`,
    result.scope !== 'full' && `It was not a full review: ${scopeWords(result)}.`,
    unpassed.length > 0 && `Not every gate and scanner ran and passed: ${listSome(unpassed)}.`,
    ...leftToAPerson(result),
    options.trustConfig && 'The review followed the branch’s own configuration.',
    held > 0 && `${heldWords(held)}.`,
    against.length > 0 && `Changes are requested by ${listSome(against)}.`,
    pull.isDraft && `The ${pull.forge.pull} is a draft.`,
    pull.state !== 'open' && `The ${pull.forge.pull} is ${pull.state}.`,
  ].filter((obstacle) => typeof obstacle === 'string');
  return obstacles.length === 0 && !result.mergeReady
    ? ['The review is not marked ready to merge.']
    : obstacles;
}

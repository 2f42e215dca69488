import type { CommitStatus, MergeOutcome, PullRequest } from '#contract/pulls.ts';
import { problemOf } from '#contract/errors.ts';
import type { ReviewOptions } from '#contract/review-run.ts';
import { scopeWords, verdictSummary } from '#contract/review-wording.ts';
import type { ReviewResult } from '#contract/review.ts';
import type { Settings } from '#contract/settings.ts';
import { count, listSome } from '#contract/wording.ts';
import type { GitHub } from './client.ts';
import type { Conversation } from './conversation.ts';
import { statusOf } from './failures.ts';
import { getPull } from './pulls.ts';
import { clipped } from './size.ts';

const LONGEST_DESCRIPTION = 140;

export type MergeMethod = NonNullable<Settings['autoMergeMethod']>;

/** Only chosen rules ran, so the run speaks for them and not for the pull request. */
export const isRulesOnly = ({ scope, source }: ReviewResult): boolean =>
  scope === 'partial' && source === 'assay';

export const heldWords = (held: number): string =>
  `${count(held, 'fix', 'fixes')} from an earlier review ${held === 1 ? 'is' : 'are'} still required`;

/** Success is for `mergeReady` alone. A lesser pass stays pending, so a required check never lets it through. */
export function commitStatusOf(result: ReviewResult, held: number): CommitStatus | null {
  const status = (state: CommitStatus['state'], lead = ''): CommitStatus => ({
    state,
    description: clipped(lead + verdictSummary(result), LONGEST_DESCRIPTION).replace(/[^\0-\uffff]/gu, '?'),
  });
  if (result.verdict !== 'pass') return status(result.verdict === 'incomplete' ? 'error' : 'failure');
  if (held > 0) return { state: 'failure', description: heldWords(held) };
  if (isRulesOnly(result)) return null;
  return result.mergeReady
    ? status('success', 'Ready to merge: ')
    : status('pending', 'Needs a full review and passed gates: ');
}

async function objectors({ reviews, people }: Conversation): Promise<string[]> {
  const decisive = reviews.filter(({ state }) =>
    ['APPROVED', 'CHANGES_REQUESTED', 'DISMISSED'].includes(state),
  );
  const names: string[] = [];
  for (const review of new Map(decisive.map((one) => [one.author, one])).values())
    if (review.state === 'CHANGES_REQUESTED' && (await people.canWrite(review))) names.push(review.author);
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
  const against = await objectors(conversation);
  const obstacles = [
    result.verdict !== 'pass' && `The verdict is ${result.verdict}.`,
    result.scope !== 'full' && `It was not a full review: ${scopeWords(result)}.`,
    unpassed.length > 0 && `Not every gate and scanner ran and passed: ${listSome(unpassed)}.`,
    result.coverage.reviewed === 0 && 'The review read none of the change.',
    options.trustConfig && 'The review followed the branch’s own configuration.',
    held > 0 && `${heldWords(held)}.`,
    against.length > 0 && `Changes are requested by ${listSome(against)}.`,
    pull.isDraft && 'The pull request is a draft.',
    pull.state !== 'open' && `The pull request is ${pull.state}.`,
  ].filter((obstacle) => typeof obstacle === 'string');
  return obstacles.length === 0 && !result.mergeReady
    ? ['The review is not marked ready to merge.']
    : obstacles;
}

/** GitHub itself checks `sha`, so a push at the last instant is refused too. Branch rules still apply. */
export async function merge(
  github: GitHub,
  reviewed: PullRequest,
  method: MergeMethod,
): Promise<MergeOutcome> {
  const refused = (reason: string): MergeOutcome => ({ kind: 'refused', reasons: [reason] });
  const moved = refused('The head moved after the review.');
  const { head, baseRef } = await getPull(github, reviewed.number);
  if (head !== reviewed.head) return moved;
  if (baseRef !== reviewed.baseRef) return refused('The base branch was changed after the review.');
  try {
    const { data } = await github.api.rest.pulls.merge({
      ...github.at,
      pull_number: reviewed.number,
      sha: reviewed.head,
      merge_method: method,
    });
    return { kind: 'merged', commit: data.sha };
  } catch (error) {
    const status = statusOf(error);
    if (status === 409) return moved;
    if (status === 405) return refused(problemOf(error).message);
    throw error;
  }
}

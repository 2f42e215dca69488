import type { MergeOutcome, PullRequest } from '#contract/pulls.ts';
import type { MergeMethod } from './auto-merge-setting.ts';
import type { Forge } from './forge.ts';

const refused = (reason: string): MergeOutcome => ({ kind: 'refused', reasons: [reason] });
const MOVED = refused('The head moved after the review.');

/** The forge checks the head as well, so a push at the last instant is refused too. Branch rules still apply. */
export async function merge(forge: Forge, reviewed: PullRequest, method: MergeMethod): Promise<MergeOutcome> {
  const { head, baseRef } = await forge.getPull(reviewed.number);
  if (head !== reviewed.head) return MOVED;
  if (baseRef !== reviewed.baseRef) return refused('The base branch was changed after the review.');
  const answer = await forge.merge(reviewed, method);
  if (answer.kind === 'merged') return answer;
  return answer.kind === 'moved' ? MOVED : refused(answer.reason);
}

import { oc, type } from '@orpc/contract';
import { inChange, type OpenChange } from './change.ts';
import { rangeSchema, type ResolvedRange } from './range.ts';
import { inRepo } from './repo.ts';

export interface ActiveReviewMode {
  /** `interrupted`: an enter or an exit did not finish, or the user switched branch. It can be exited, not resumed. */
  state: 'reviewing' | 'interrupted';
  range: ResolvedRange;
  /** The branch or commit that exiting returns to. */
  returnsTo: string;
  /** `none` after a crash, or after `assay enter`, which leaves no process behind. */
  owner: 'self' | 'other' | 'none';
}

export type ReviewModeStatus = { state: 'idle' } | ActiveReviewMode;

/** In review mode, with no process to exit it. */
export const isLeftOver = (status: ReviewModeStatus): status is ActiveReviewMode & { owner: 'none' } =>
  status.state !== 'idle' && status.owner === 'none';

export interface ExitResult {
  /** Null when the repository was not in review mode. */
  returnedTo: string | null;
  /** New branches that hold the edits and commits made during the review. */
  savedBranches: string[];
}

export function describeSaved(savedBranches: readonly string[]): string {
  const noun = savedBranches.length === 1 ? 'branch' : 'branches';
  return `Your work from the review is saved on the ${noun} ${savedBranches.join(', ')}.`;
}

export const reviewModeContract = {
  status: oc.input(inRepo).output(type<ReviewModeStatus>()),
  /** Enters without opening the change, and stays entered after this process ends. An empty range changes nothing. */
  enter: oc
    .input(inRepo.extend({ range: rangeSchema }))
    .output(type<{ range: ResolvedRange; left: ExitResult }>()),
  /** Takes over a review that no live process owns. */
  resume: oc.input(inRepo).output(type<OpenChange>()),
  exit: oc.input(inRepo).output(type<ExitResult>()),
  /** Closes an open change of either mode, and exits review mode if it was in it. */
  close: oc.input(inChange).output(type<ExitResult>()),
};

import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { Comment, FinishedReview } from './comment.ts';
import { inRepo } from './repo.ts';
import type { DryRun } from './review-run.ts';
import type { ReviewResult } from './review.ts';

export const REPORT_FORMATS = ['text', 'json', 'markdown', 'sarif', 'codequality'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

const ofResult = inRepo.extend({ result: z.custom<ReviewResult>() });

export const reportContract = {
  render: oc.input(ofResult.extend({ format: z.enum(REPORT_FORMATS) })).output(type<string>()),
  renderDryRun: oc
    .input(z.object({ dryRun: z.custom<DryRun>(), format: z.enum(['text', 'json']) }))
    .output(type<string>()),
  /** For a terminal. `resolved` counts the comments that were left out. */
  renderComments: oc
    .input(type<{ comments: Comment[]; finished: FinishedReview | null; resolved: number }>())
    .output(type<string>()),
  /** Fails where `save` would, with `INVALID_ISSUE_ID` or `WRITE_FAILED`, and changes nothing. */
  check: oc.input(inRepo.extend({ issue: z.string().optional() })),
  /**
   * Writes `.framework/reviews/ID-review.md`, named for the result's issue or else its branch, in place of an
   * earlier one. `path` is from the top of the repository.
   */
  save: oc.input(ofResult).output(type<{ path: string }>()),
};

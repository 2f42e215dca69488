import { eventIterator, oc, type } from '@orpc/contract';
import { z } from 'zod';
import { inChange } from './change.ts';
import { AssayError, type Problem } from './errors.ts';
import type { Finding, Layer, Severity } from './finding.ts';
import { suppliedGateSchema, type GateProgress, type PlannedCommand } from './gates.ts';
import { rangeSchema } from './range.ts';
import { inRepo } from './repo.ts';
import { EFFORTS, type Effort, type PassResult } from './review-details.ts';
import type { ReviewResult, ReviewUsage, Scope, Verdict } from './review.ts';

/** An open change, or a range, which is read without being opened. */
export const reviewTargetSchema = z.union([inChange, inRepo.extend({ range: rangeSchema })]);
export type ReviewTarget = z.infer<typeof reviewTargetSchema>;

/** What to review against. */
export const reviewBasisSchema = z.object({
  /** Reads the tip's `.framework/` and conventions, even where the change wrote them. */
  trustConfig: z.boolean().optional(),
  /** In place of the setting `reviewEffort`. */
  effort: z.enum(EFFORTS).optional(),
  /** False skips the type checkers. */
  types: z.boolean().optional(),
  /** Picks the requirements that are named for it. */
  issue: z.string().optional(),
  /** The absolute path of a file that holds the requirements. */
  requirementsFile: z.string().optional(),
  /** Requirements from outside the repository, such as a pull request's description. `path` is any label. */
  requirements: z.array(z.object({ path: z.string(), title: z.string(), text: z.string() })).optional(),
});
export type ReviewBasis = z.infer<typeof reviewBasisSchema>;

export const reviewOptionsSchema = reviewBasisSchema.extend({
  /** False runs the static checks and gates only. */
  useModel: z.boolean(),
  /** `PROVIDER/ID`, in place of the active model. */
  model: z.string().optional(),
  /** In place of the setting `reviewMaxCostUsd`. */
  maxCostUsd: z.number().nonnegative().optional(),
  /** Runs these rule files in place of the reviewers, which makes the scope `partial`. */
  rules: z.array(z.string()).optional(),
  /** The models read only these changed files, which makes the scope `partial`. */
  paths: z.array(z.string()).min(1).optional(),
  /** The reviewer agreed to run the branch's code: the estimate's `commands`. */
  runGates: z.boolean().optional(),
  gateResults: z.array(suppliedGateSchema).optional(),
  /** Asks the model again, even where an answer for the same code is stored. */
  fresh: z.boolean().optional(),
});
export type ReviewOptions = z.infer<typeof reviewOptionsSchema>;

export const reviewRequestSchema = z.intersection(
  reviewTargetSchema,
  reviewOptionsSchema.extend({
    /** False where the result may yet change, as on a pull request. The caller then uses `notify.announce`. */
    notify: z.boolean().optional(),
  }),
);
export type ReviewRequest = z.infer<typeof reviewRequestSchema>;

export interface ReviewEstimate {
  /** `PROVIDER/ID`. Null with `useModel: false`. With a `problem`, the model that the figures assume. */
  model: string | null;
  /** Why no model can be used. A run would then be `incomplete`, with the static findings. */
  problem: Problem | null;
  effort: Effort;
  /** For a coding agent, about how many sessions it would start. Otherwise null. */
  sessions: number | null;
  /** False where only coding agents take part, which spend nothing against `maxCostUsd`. */
  isCapped: boolean;
  /** The models that would vote. Consensus takes three. */
  panel: string[];
  files: number;
  hunks: number;
  groups: number;
  /** Passes, counted once for each group, and how many of those have a stored answer. */
  passes: number;
  reusedPasses: number;
  /** Rough, since nobody knows beforehand how much a model will read. Reused passes are not counted. */
  inputTokens: number;
  outputTokens: number;
  /** Null where the price is unknown, in which case the spending cap cannot be enforced. */
  costUsd: number | null;
  maxCostUsd: number;
  /** What `runGates: true` would run. */
  commands: PlannedCommand[];
  notes: string[];
}

/** What `assay review --dry-run --format json` prints. */
export interface DryRun {
  version: 1;
  /** Each pass's first request, as it would be sent. `reviewer` is the pass's id; `group` counts from 1. */
  requests: { reviewer: string; group: number; body: unknown }[];
  estimate: ReviewEstimate;
}

export type RunStage = 'static' | 'gates' | 'reading' | 'looking' | 'verifying' | 'consensus';

export type ReviewEvent =
  /** Always the first. */
  | { type: 'started'; runId: string }
  /** Once, before the first request, unless `useModel` is false or the change is empty. Every pass is `waiting`. */
  | { type: 'planned'; estimate: ReviewEstimate; passes: PassResult[] }
  /** In this order; some may be left out. */
  | { type: 'stage'; stage: RunStage }
  /** `read`: its passes have ended. Its outcome is in the result, since findings may yet be dropped. */
  | { type: 'layer'; layer: Layer; status: 'running' | 'read' | 'not-assessed' }
  /** Replaces the pass with the same id. A thorough review adds passes as it goes. */
  | { type: 'pass'; pass: PassResult }
  | { type: 'gate'; progress: GateProgress }
  /** Confirmed. The result's list is the one that counts: a vote may still lower or drop a finding. */
  | { type: 'finding'; finding: Finding }
  /** The total so far. */
  | { type: 'usage'; usage: ReviewUsage }
  /** The notification could not be sent, which changes nothing in the result. */
  | { type: 'unnotified'; problem: Problem }
  /** Always the last. */
  | { type: 'result'; result: ReviewResult };

export interface RunSummary {
  id: string;
  /** `interrupted`: its process ended first, or it crashed. It and `running` have no result. */
  status: 'running' | 'finished' | 'cancelled' | 'interrupted';
  /** `assay`, or `agent:NAME`. */
  source: string;
  /** ISO 8601. */
  startedAt: string;
  finishedAt: string | null;
  branch: string;
  base: string | null;
  /** Null for the working tree. */
  tip: string | null;
  /** As they were asked for. To resume, run again with them; ask the user again before setting `runGates`. */
  options: ReviewOptions;
  outcome: {
    verdict: Verdict;
    scope: Scope;
    model: string | null;
    findings: Record<Severity, number>;
    costUsd: number | null;
  } | null;
  /** It reviewed exactly the code that the target holds, so its line numbers are right. */
  isCurrent: boolean;
}

export interface StoredRun extends Omit<RunSummary, 'isCurrent'> {
  result: ReviewResult | null;
}

/** Reads a run's events to their end. */
export async function finishReview(
  events: AsyncIterable<ReviewEvent>,
  onEvent?: (event: ReviewEvent) => void,
): Promise<ReviewResult> {
  for await (const event of events) {
    onEvent?.(event);
    if (event.type === 'result') return event.result;
  }
  throw new AssayError('RUN_INTERRUPTED', 'The review stopped before it had a result.', {
    hint: 'Run it again. Answers that were paid for are reused.',
  });
}

export const reviewContract = {
  /**
   * The static checks of an open change. They run once, and are not stored; only the reviewer's decisions alter the
   * result. With `types` it also waits for the type checkers.
   */
  static: oc.input(inChange.extend({ types: z.boolean().optional() })).output(type<ReviewResult>()),
  /**
   * Reviews read-only, and stores the run. It throws only if it cannot start; otherwise its last event is
   * `result`. Answers that are stored for the same code are reused, so running again is also how to resume.
   * Aborting the call cancels the run.
   */
  run: oc.input(reviewRequestSchema).output(eventIterator(type<ReviewEvent>())),
  /** Stops a run of this process. Its stream still ends in a result: `incomplete`, with the findings so far. */
  cancel: oc.input(z.object({ runId: z.string() })),
  /** Sends nothing and runs nothing. */
  estimate: oc.input(reviewRequestSchema).output(type<ReviewEstimate>()),
  /** Sends nothing, runs nothing, and needs no key. */
  dryRun: oc.input(reviewRequestSchema).output(type<DryRun>()),
  /** The stored runs of the target's branch, newest first, whichever host made them. */
  runs: oc.input(reviewTargetSchema).output(type<RunSummary[]>()),
  /**
   * Fails with `RUN_NOT_FOUND`. The result has the reviewer's decisions as they stood when the run ended, or as
   * they stand now if `changeId` names an open change with the same code.
   */
  get: oc.input(z.object({ runId: z.string(), changeId: z.string().optional() })).output(type<StoredRun>()),
};

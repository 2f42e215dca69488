import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { sideSchema } from './change.ts';
import { SEVERITIES, type Finding } from './finding.ts';
import type { DroppedFinding, LedgerEntry } from './review-details.ts';
import { reviewBasisSchema, reviewTargetSchema } from './review-run.ts';
import type { ReviewResult } from './review.ts';

export const submittedFindingSchema = z.object({
  path: z.string().describe('From the root of the repository'),
  side: sideSchema.optional().describe('"base" for deleted code. Default: tip'),
  line: z.int().optional().describe('Where the quote starts'),
  quote: z.string().describe('The line or lines at fault, copied exactly'),
  severity: z.enum(SEVERITIES),
  title: z.string().min(1),
  body: z.string().describe('What is wrong, and why'),
  scenario: z.string().describe('A concrete input or sequence of events, and what then goes wrong'),
  replacement: z.string().optional().describe('Code to put in place of the quoted lines'),
});
export type SubmittedFinding = z.infer<typeof submittedFindingSchema>;

/** A pass's prompt, for one group of files. */
export interface AgentTask {
  /** The pass's id, such as `security` or `rule:ID`. */
  reviewer: string;
  /** Counted from 1. */
  group: number;
  prompt: string;
}

export interface AgentBriefing {
  runId: string;
  /** How to review, and how to submit. It comes before every task. */
  instructions: string;
  /** For each group of files, in order, the manifest or the diff that its tasks share. */
  groups: string[];
  tasks: AgentTask[];
  /** What `callTool` takes. `inputSchema` is JSON Schema. */
  tools: { name: string; description: string; inputSchema: Record<string, unknown> }[];
  /** These are in the result whatever the agent submits. */
  staticFindings: Finding[];
  /** The hunks that the briefing does not show. */
  unread: LedgerEntry[];
}

export interface AgentSubmission {
  /** With their lines set from their quotes. */
  accepted: Finding[];
  /** Each may be corrected and submitted again. */
  rejected: DroppedFinding[];
  /** Hunks that no tool has shown yet. Any that remain at `finish` make the verdict `incomplete`. */
  unread: LedgerEntry[];
}

const inRun = z.object({ runId: z.string() });

/**
 * A review whose reading is done by an outside coding agent. Assay calls no model and runs no gate, and the
 * scope is `partial`. A run lives in the process that started it; after `finish`, calls fail with `RUN_NOT_FOUND`.
 */
export const agentReviewContract = {
  /** `agent` is its name, such as `claude-code`. The run and its findings have the source `agent:NAME`. */
  start: oc
    .input(z.intersection(reviewTargetSchema, reviewBasisSchema.extend({ agent: z.string().min(1).max(80) })))
    .output(type<AgentBriefing>()),
  /** Only what is read through this counts in the ledger. A tool's failure is a result. */
  callTool: oc
    .input(inRun.extend({ name: z.string(), input: z.unknown() }))
    .output(type<{ text: string; isError: boolean }>()),
  /** Adds findings, any number of times. `reviewer` names the task that they answer; by default `correctness`. */
  submit: oc
    .input(inRun.extend({ reviewer: z.string().optional(), findings: z.array(submittedFindingSchema) }))
    .output(type<AgentSubmission>()),
  /** Computes the verdict and stores the run. */
  finish: oc.input(inRun).output(type<ReviewResult>()),
};

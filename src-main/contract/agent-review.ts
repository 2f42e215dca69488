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
  reviewer: z.string().optional().describe('The task that it answers, or the subject that it falls under'),
  alsoAt: z
    .array(z.object({ path: z.string(), line: z.int().optional(), quote: z.string() }))
    .optional()
    .describe('Other places with the same fault'),
  preExisting: z.boolean().optional().describe('The base has the same fault'),
  citation: z.string().optional().describe('For architecture: the exact words of the rule that is broken'),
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
  /** What the author says, which checks ran, and which files are left out. */
  background: string;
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
  /** The look that the effort calls for next, such as `second-look`. Null when it is time to finish. */
  nextLook: string | null;
}

export const promptChoiceSchema = z.object({
  group: z.int().min(1).optional().describe('Default: 1'),
  reviewer: z.string().optional().describe('Only this task. "second-look" gives that of the second look'),
  page: z.int().min(1).optional().describe('Default: 1'),
  fresh: z
    .boolean()
    .optional()
    .describe('You are a new context: send the instructions and the code too, though they were sent before'),
});
export type PromptChoice = z.infer<typeof promptChoiceSchema>;

const inRun = z.object({ runId: z.string() });
const startSchema = reviewBasisSchema.extend({
  agent: z.string().min(1).max(80),
  /** The agent gets its prompts from `prompt`, and the hunks in them count as read only then. */
  paged: z.boolean().optional(),
});

/**
 * A review whose reading is done by an outside coding agent. Assay calls no model and runs no gate, and the
 * scope is `partial`. A run outlives its process. After `finish`, calls fail with `RUN_NOT_FOUND`.
 */
export const agentReviewContract = {
  /** `agent` is its name, such as `claude-code`. The run and its findings have the source `agent:NAME`. */
  start: oc.input(z.intersection(reviewTargetSchema, startSchema)).output(type<AgentBriefing>()),
  /** One page of a group's prompt, without what earlier pages held. */
  prompt: oc.input(inRun.extend(promptChoiceSchema.shape)).output(type<string>()),
  /** Only what is read through this counts in the ledger. A tool's failure is a result. */
  callTool: oc
    .input(inRun.extend({ name: z.string(), input: z.unknown() }))
    .output(type<{ text: string; isError: boolean }>()),
  /**
   * Adds findings, any number of times. `reviewer` names the task that they answer, or is `all`. By default
   * it is `all` where the findings name their own, and otherwise `correctness`.
   */
  submit: oc
    .input(inRun.extend({ reviewer: z.string().optional(), findings: z.array(submittedFindingSchema) }))
    .output(type<AgentSubmission>()),
  /** Computes the verdict and stores the run. */
  finish: oc.input(inRun).output(type<ReviewResult>()),
};

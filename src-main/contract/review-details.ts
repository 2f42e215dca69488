import type { Side } from './change.ts';
import type { Layer, Severity } from './finding.ts';

/** The five that read the code. Security reads for layer 5, the others for layer 3. */
export const REVIEWERS = [
  'security',
  'correctness',
  'performance',
  'maintainability',
  'reliability',
] as const;
export type Reviewer = (typeof REVIEWERS)[number];

/** `quick`: one pass and the rules. `standard`: every layer, then a second look. `thorough`: further looks. */
export const EFFORTS = ['quick', 'standard', 'thorough'] as const;
export type Effort = (typeof EFFORTS)[number];

/** What a finding is about, for a pass that covers several subjects. */
export const SUBJECTS = [...REVIEWERS, 'architecture', 'testing'] as const;

export interface LayerResult {
  layer: Layer;
  /** `failed`: a critical finding or a failed gate. `not-assessed`: nothing to check against, or code left unread. */
  status: 'passed' | 'warnings' | 'failed' | 'incomplete' | 'not-assessed';
  /** A sentence or two. For `not-assessed` and `incomplete`, why. */
  summary: string;
  /** Each finding of a review belongs to one layer. */
  findingIds: string[];
}

/** One job for a model. On a large change it runs once for each group of files. */
export interface PassResult {
  /** A reviewer; `requirements`, `architecture`, `testing`, `checklists`, `quick`, `second-look`, `look-N` or `rule:ID`. */
  id: string;
  label: string;
  layer: Layer;
  /** A result holds only `done` and `failed`. */
  status: 'waiting' | 'running' | 'done' | 'failed';
  groups: number;
  groupsDone: number;
  /** Groups whose answer came from an earlier run. */
  groupsReused: number;
  /** Once it has ended: how many of the hunks that concern it it never saw. Left out where there are none. */
  hunksUnseen?: number;
  /** While running, what it last did, such as "Read src/a.ts". After a failure, the cause. */
  detail: string | null;
}

/** The place at the tip where Assay found a model's quote. */
export interface Evidence {
  path: string;
  line: number;
}

export interface RequirementResult {
  text: string;
  /** The path of the document that states it. */
  document: string;
  status: 'met' | 'partly-met' | 'missing';
  explanation: string;
  code: Evidence[];
  tests: Evidence[];
}

/** A rule file that matched the change. Its findings have the `rule` `rule:ID`. */
export interface RuleResult {
  id: string;
  name: string;
  /** An HTML comment that identifies the rule's summary on a pull request. */
  marker: string;
  files: string[];
  status: 'passed' | 'violated' | 'incomplete';
  findingIds: string[];
}

export interface CriterionResult {
  id: string;
  text: string;
  /** `not-assessed`: no usable answer came. */
  status: 'pass' | 'fail' | 'not-applicable' | 'not-assessed';
  explanation: string;
  evidence: Evidence[];
}

export interface ChecklistResult {
  id: string;
  name: string;
  criteria: CriterionResult[];
}

export interface ModelVerdict {
  /** `PROVIDER/ID`. */
  model: string;
  /** Null where the model gave no usable answer; `rationale` then says why. */
  verdict: string | null;
  rationale: string;
}

/** A verdict on a finding is `critical`, `warning` or `invalid`. On the review: `pass`, `conditional` or `fail`. */
export interface ConsensusRecord {
  decisionType: 'critical-finding' | 'final-decision';
  /** The finding's title, or "Final decision". */
  subject: string;
  /** Null for the final decision. A finding that was voted `invalid` is dropped, or with no proof a question. */
  findingId: string | null;
  /** `split`: the primary model decided. `no-consensus`: fewer than three answered, and nothing was changed. */
  outcome: 'unanimous' | 'split' | 'no-consensus';
  modelVerdicts: ModelVerdict[];
  /** For the final decision, the review's verdict, which may also be `incomplete`. */
  finalVerdict: string;
  /** With too few providers it starts as in "no consensus: 1 of 3". */
  rationale: string;
}

/** A finding from a model or an agent that was left out of the result. */
export interface DroppedFinding {
  reason: 'quote-not-found' | 'outside-change' | 'no-scenario' | 'duplicate' | 'refuted' | 'outvoted';
  /** A sentence. */
  explanation: string;
  /** The id of the pass that reported it. */
  reviewer: string;
  severity: Severity;
  path: string;
  side: Side;
  line: number | null;
  title: string;
  body: string;
}

export interface LedgerEntry {
  path: string;
  /** The hunk's lines, context included, counted from 1. `base` for a deleted file. */
  side: Side;
  line: number;
  endLine: number;
  /** `shown`: each changed line reached a reviewer that then gave a whole answer. `skipped`: by rule. */
  status: 'shown' | 'skipped' | 'unread';
  shownTo: string[];
  /** For `skipped` and `unread`. */
  reason: string | null;
}

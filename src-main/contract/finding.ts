import { z } from 'zod';
import { sideSchema } from './change.ts';
import { editSchema } from './edit-blocks.ts';

/** Most severe first. */
export const SEVERITIES = ['critical', 'warning', 'suggestion', 'question'] as const;
export type Severity = (typeof SEVERITIES)[number];

interface Rated {
  severity: Severity;
}

/** 0 for the most severe. */
export const rankOf = ({ severity }: Rated): number => SEVERITIES.indexOf(severity);

/** Whether it must be fixed or dismissed before the review can pass. */
export const isRequired = ({ severity }: Rated): boolean => severity === 'critical' || severity === 'warning';

export function countBySeverity(findings: readonly Rated[]): Record<Severity, number> {
  const counts = { critical: 0, warning: 0, suggestion: 0, question: 0 };
  for (const { severity } of findings) counts[severity] += 1;
  return counts;
}

/** In the order that a review runs them. */
export const LAYERS = ['requirements', 'architecture', 'quality', 'testing', 'security'] as const;
export type Layer = (typeof LAYERS)[number];

/** An edit of the tip that Assay has tried. `checked`: the result parses. `applies`: no parser could tell. */
const findingFixSchema = z.object({
  state: z.enum(['checked', 'applies']),
  edits: z.array(editSchema),
  /** Unified-diff hunks with real line numbers, from the first `@@`. */
  diff: z.string(),
});
export type FindingFix = z.infer<typeof findingFixSchema>;

/** What a reviewer may change in a finding. */
export const wordingSchema = z.object({ severity: z.enum(SEVERITIES), title: z.string(), body: z.string() });
export type Wording = z.infer<typeof wordingSchema>;

const definitionLinkSchema = z.object({
  name: z.string(),
  side: sideSchema,
  path: z.string(),
  line: z.int(),
  column: z.int(),
});
export type DefinitionLink = z.infer<typeof definitionLinkSchema>;

/** The one shape for what static rules, scanners, models and people find. */
export const findingSchema = z.object({
  id: z.string(),
  rule: z.string(),
  /** From a review: `static`, `scanner:NAME`, `model` or `agent:NAME`. On a comment: `person:NAME`. */
  source: z.string(),
  severity: z.enum(SEVERITIES),
  path: z.string(),
  side: sideSchema,
  /** Counted from 1, both ends included. Both are null for a finding about the whole file. */
  line: z.int().nullable(),
  endLine: z.int().nullable(),
  title: z.string(),
  body: z.string(),
  /** An id shared by findings that have one cause, such as one rename. They are shown as one group. */
  cause: z.string().optional(),
  /** Where the symbol that it is about was defined before the change, and where it is now, if it still is. */
  definitions: z.array(definitionLinkSchema).optional(),
  /** The reviewer agrees with it. */
  accepted: z.literal(true).optional(),
  /** What it said before the reviewer edited it. */
  original: wordingSchema.optional(),
  /** The rest is on findings of models and agents only. This is the concrete way in which the code fails. */
  scenario: z.string().optional(),
  /** True, but it can wait (`minor`) or was there before the change. It is shown folded, and never posted inline. */
  aside: z.enum(['minor', 'pre-existing']).optional(),
  /** Other places with the same fault. */
  alsoAt: z.array(z.object({ path: z.string(), side: sideSchema, line: z.int() })).optional(),
  /** The code that it quotes was not found, so its path is the model's word and it has no line. */
  unplaced: z.literal(true).optional(),
  /** Its severity before a doubt made it a question. */
  doubted: z.enum(SEVERITIES).optional(),
  /** The code that it is about, as it stands in the file. */
  code: z.string().optional(),
  fix: findingFixSchema.optional(),
  /** The ids of the passes that reported it; several where duplicates were merged. */
  reviewers: z.array(z.string()).optional(),
  /** `PROVIDER/ID`. */
  model: z.string().optional(),
  /** Why the refuting pass kept it. Left out if that pass gave no answer. */
  confirmation: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

/** Kept apart from the other findings, unless the reviewer has agreed with it or raised its severity. */
export const isAside = (finding: Finding): boolean =>
  finding.aside !== undefined && !finding.accepted && !isRequired(finding);

/** It takes one line in the diff, and opens no panel. */
export const isMinor = (finding: Finding): boolean => finding.severity === 'suggestion' || isAside(finding);

/** Without the reviewer's acceptance and edits. */
export function asFound({ accepted, original, ...finding }: Finding): Finding {
  return { ...finding, ...original };
}

/** `excluded` was left out by rule and does not count. `failed` was in scope, and makes a review incomplete. */
export interface SkippedFile {
  path: string;
  kind: 'excluded' | 'failed';
  reason: string;
}

/** Why a finding does not count, and who decided that. */
export interface Dismissal {
  findingId: string;
  reason: string;
  /** Git's `user.name`, or else the name of the account. */
  who: string;
  /** ISO 8601. */
  at: string;
  /** Only where the finding's rule is muted: the mute's path, which is empty for the whole repository. */
  mutedIn?: string;
}

export type DismissedFinding = Finding & Omit<Dismissal, 'findingId'>;

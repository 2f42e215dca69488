import { z } from 'zod';
import { sideSchema } from '#contract/change.ts';
import { isRequired, SEVERITIES } from '#contract/finding.ts';
import { SUBJECTS } from '#contract/review-details.ts';

export const citedSchema = z.object({ path: z.string(), line: z.int().nullable(), quote: z.string() });
export type Cited = z.infer<typeof citedSchema>;

/** The same for every pass that gives findings, since a vendor caches a prompt together with its schema. */
const claimSchema = z.object({
  path: z.string(),
  side: sideSchema,
  line: z.int().nullable(),
  quote: z.string(),
  title: z.string(),
  body: z.string(),
  scenario: z.string(),
  severity: z.enum(SEVERITIES),
  replacement: z.string().nullable(),
  citation: z.string().nullable(),
  alsoAt: z.array(citedSchema).nullable(),
  preExisting: z.boolean().nullable(),
  reviewer: z.enum(SUBJECTS).nullable(),
});
/** A finding as a model words it, before anything about it has been checked. */
export type Claim = z.infer<typeof claimSchema>;

/** The fields that a claim need not have. */
export const CLAIM_DEFAULTS = {
  side: 'tip',
  line: null,
  replacement: null,
  citation: null,
  alsoAt: null,
  preExisting: null,
  reviewer: null,
} as const;

export const lacksScenario = (claim: Claim): boolean => isRequired(claim) && claim.scenario.trim() === '';

const wholeClaim = claimSchema.refine((claim) => !lacksScenario(claim), {
  path: ['scenario'],
  error: 'Give a concrete failure scenario, or make the finding a question.',
});

export const findingsAnswer = z.object({ findings: z.array(wholeClaim) });

const criterionSchema = z.object({
  id: z.string(),
  evidence: z.array(citedSchema),
  explanation: z.string(),
  status: z.enum(['pass', 'fail', 'not-applicable']),
});
export type CriterionAnswer = z.infer<typeof criterionSchema>;

export const checklistsAnswer = z.object({ criteria: z.array(criterionSchema) });

export const requirementsAnswer = z.object({
  requirements: z.array(
    z.object({
      text: z.string(),
      document: z.string(),
      code: z.array(citedSchema),
      tests: z.array(citedSchema),
      explanation: z.string(),
      status: z.enum(['met', 'partly-met', 'missing']),
    }),
  ),
});
export type RequirementsAnswer = z.infer<typeof requirementsAnswer>;

const NO_BRACE = String.raw`[^{}"]|"(?:[^"\\]|\\.)*"`;
/** An object nested at most two deep, read from each `{` in turn, so that a broken one does not hide the next. */
const SHALLOW_OBJECT = new RegExp(String.raw`\{(?=((?:${NO_BRACE}|\{(?:${NO_BRACE})*\})*\}))`, 'gs');

/** The whole, valid findings in an answer that is broken or cut off. */
export function salvageClaims(text: string): Claim[] {
  const objects = new Set([...text.matchAll(SHALLOW_OBJECT)].map(([, rest]) => `{${rest}`));
  return [...objects].flatMap((object) => {
    try {
      return [claimSchema.parse({ ...CLAIM_DEFAULTS, ...JSON.parse(object) })];
    } catch {
      return [];
    }
  });
}

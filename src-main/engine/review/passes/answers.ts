import { z } from 'zod';
import { sideSchema } from '#contract/change.ts';
import { SEVERITIES } from '#contract/finding.ts';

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
});
/** A finding as a model words it, before anything about it has been checked. */
export type Claim = z.infer<typeof claimSchema>;

/** A claim with no scenario is dropped, so one that would decide the verdict is asked for again. */
const wholeClaim = claimSchema.refine(
  ({ severity, scenario }) => scenario.trim() !== '' || severity === 'suggestion' || severity === 'question',
  { path: ['scenario'], error: 'Give a concrete failure scenario, or leave the finding out.' },
);

export const findingsAnswer = z.object({ findings: z.array(wholeClaim) });

const citedSchema = z.object({ path: z.string(), line: z.int().nullable(), quote: z.string() });
export type Cited = z.infer<typeof citedSchema>;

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

/** An object that holds no other, read from each `{` in turn, so that a broken one does not hide the next. */
const FLAT_OBJECT = /\{(?=((?:[^{}"]|"(?:[^"\\]|\\.)*")*\}))/gs;

/** The whole, valid findings in an answer that is broken or cut off. */
export function salvageClaims(text: string): Claim[] {
  const objects = new Set([...text.matchAll(FLAT_OBJECT)].map(([, rest]) => `{${rest}`));
  return [...objects].flatMap((object) => {
    try {
      return [claimSchema.parse(JSON.parse(object))];
    } catch {
      return [];
    }
  });
}

import { z } from 'zod';
import { AssayError } from '#contract/errors.ts';
import type { SuppliedGate } from '#contract/gates.ts';
import { EFFORTS } from '#contract/review-details.ts';

/** Assay's own two words, and the four of `needs.JOB.result`. A job that did not run has not passed. */
const GATE_RESULT = /^(.+?)\s*=\s*(?:(passed|success)|failed|failure|cancelled|skipped)$/;

const text = z.string().trim();
const optional = text.transform((value) => value || undefined);
const flag = z.stringbool({ truthy: ['true'], falsy: ['false'], error: 'Write true or false' });
const lines = text.transform((value) => (value === '' ? [] : value.split(/\s*\n\s*/)));

const gateResult = z
  .string()
  .regex(GATE_RESULT, 'Write each line as NAME=RESULT, with passed, failed or a job’s result')
  .transform((line): SuppliedGate => {
    const [, name = '', passed] = GATE_RESULT.exec(line) ?? [];
    return { name, status: passed ? 'passed' : 'failed' };
  });

/** action.yml supplies the defaults. */
const inputsSchema = z.object({
  mode: z.enum(['review', 'gates'], 'Write review or gates'),
  'pull-request': text.min(1, 'This event has no pull request, so give a number or a URL'),
  post: flag,
  model: optional,
  effort: optional.pipe(z.enum(EFFORTS, 'Write quick, standard or thorough').optional()),
  'max-cost': text
    .regex(/^(\d+\.?\d*|\.\d+)?$/, 'Give an amount in USD, such as 0.50')
    .transform((value) => (value === '' ? undefined : Number(value))),
  types: flag.default(true),
  rules: lines,
  'gate-results': lines.pipe(z.array(gateResult)),
  'fail-on': z.enum(['critical', 'warning', 'suggestion'], 'Write critical, warning or suggestion'),
  'auto-merge': flag,
  cache: flag,
});
export type Inputs = z.infer<typeof inputsSchema>;

export function badInput(name: string, hint: string): AssayError {
  return new AssayError('USAGE', `The input "${name}" cannot be used.`, { hint: `${hint}.` });
}

export function readInputs(json: string): Inputs {
  const { data, error } = inputsSchema.safeParse(JSON.parse(json));
  if (error) throw badInput(String(error.issues[0]?.path[0]), error.issues[0]?.message ?? '');
  if (data.rules.length > 0 && (data.model === 'none' || data.mode === 'gates'))
    throw badInput('rules', 'A rule is checked by a model, and this step uses none');
  if (data['auto-merge'] && (!data.post || data.mode === 'gates'))
    throw badInput('auto-merge', 'Only a step that posts its review can merge');
  return data;
}

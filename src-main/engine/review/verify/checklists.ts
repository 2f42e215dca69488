import type { Finding } from '#contract/finding.ts';
import { byText } from '#contract/order.ts';
import type { ChecklistResult, CriterionResult, DroppedFinding } from '#contract/review-details.ts';
import { CLAIM_DEFAULTS, type CriterionAnswer } from '../passes/answers.ts';
import type { PassOutcome } from '../passes/run-passes.ts';
import type { ReviewContext, Submission } from './place-claim.ts';
import { evidenceIn, locate } from '../passes/locate.ts';

const ruleOf = (criterionId: string): string => `checklist:${criterionId}`;

/** In a fixed order and without repeats, however they were stored. */
function answersTo(id: string, outcome: PassOutcome): CriterionAnswer[] {
  const answers = outcome.answers.flatMap(({ criteria }) => criteria).filter((answer) => answer.id === id);
  return [...new Map(answers.map((answer) => [JSON.stringify(answer), answer]))]
    .sort(([a], [b]) => byText(a, b))
    .map(([, answer]) => answer);
}

/** A failed criterion is a claim like any other: a warning on a project's checklist, a suggestion on a built-in one. */
export async function failedCriteria(
  { material, config }: ReviewContext,
  outcome: PassOutcome,
): Promise<Submission[]> {
  const submissions: Submission[] = [];
  for (const { name, path, criteria } of config.checklists) {
    for (const { id, text } of criteria) {
      for (const { status, explanation, evidence } of answersTo(id, outcome)) {
        if (status !== 'fail') continue;
        const places = await Promise.all(
          evidence.map((one) => locate(material.source, one, ['tip', 'base'])),
        );
        const cited =
          evidence.find((_, at) => material.files.some((file) => file.path === places[at]?.path)) ??
          evidence[0];
        if (!cited) continue;
        const wording = {
          title: `${name} checklist not met: ${text.split('\n')[0]}`,
          body: `The checklist says: "${text}"`,
          scenario: explanation,
        };
        const severity = path === null ? 'suggestion' : 'warning';
        submissions.push({
          claim: { ...CLAIM_DEFAULTS, ...cited, ...wording, severity },
          pass: outcome.pass,
          source: 'model',
          model: outcome.model,
          rule: ruleOf(id),
        });
      }
    }
  }
  return submissions;
}

/** A project's own criteria that were called failures, on nothing that could be checked. They must not pass unseen. */
export function unsettledCriteria(
  { config }: ReviewContext,
  outcome: PassOutcome,
  admitted: readonly Pick<Finding, 'rule'>[],
): string[] {
  return config.checklists
    .filter(({ path }) => path !== null)
    .flatMap(({ criteria }) => criteria)
    .filter(({ id }) => answersTo(id, outcome).some(({ status }) => status === 'fail'))
    .filter(({ id }) => !admitted.some(({ rule }) => rule === ruleOf(id)))
    .map(
      ({ id }) =>
        `The criterion ${id} was called a failure, with no evidence in the change. Check it by hand, or add --fresh.`,
    );
}

/** A criterion fails if it does in any group of files, on evidence that exists and was not refuted. */
export async function checklistResults(
  { material, config }: ReviewContext,
  outcome: PassOutcome,
  gone: ReadonlyMap<Finding, DroppedFinding>,
): Promise<ChecklistResult[]> {
  async function resultOf({ id, text }: { id: string; text: string }): Promise<CriterionResult> {
    const results: CriterionResult[] = [];
    for (const { status, explanation, evidence: cited } of answersTo(id, outcome)) {
      const evidence = await evidenceIn(material.source, cited);
      const refuted = [...gone].find(
        ([{ rule, path }, { reason }]) =>
          rule === ruleOf(id) && path === evidence[0]?.path && reason === 'refuted',
      );
      const result = { id, text, status, explanation, evidence };
      if (status !== 'fail') results.push(result);
      else if (refuted)
        results.push({
          ...result,
          status: 'pass',
          explanation: `A reported failure was refuted. ${refuted[1].explanation}`,
        });
      else if (evidence.length > 0) results.push(result);
      else
        results.push({
          ...result,
          status: 'not-assessed',
          explanation: `It was called a failure, but no code was found to show so. ${explanation}`,
        });
    }
    const silence: CriterionResult = {
      id,
      text,
      status: 'not-assessed',
      explanation: outcome.result.detail ?? 'The model gave no answer for it.',
      evidence: [],
    };
    if (outcome.result.status === 'failed') results.push(silence);
    const order = ['fail', 'not-assessed', 'pass', 'not-applicable'];
    return results.sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status))[0] ?? silence;
  }
  return Promise.all(
    config.checklists.map(async ({ id, name, criteria }) => ({
      id,
      name,
      criteria: await Promise.all(criteria.map(resultOf)),
    })),
  );
}

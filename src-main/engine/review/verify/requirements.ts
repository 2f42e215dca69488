import type { Finding } from '#contract/finding.ts';
import type { DroppedFinding, RequirementResult } from '#contract/review-details.ts';
import type { FindingDraft } from '../../change/index.ts';
import type { PassOutcome } from '../passes/run-passes.ts';
import type { ReviewContext } from './place-claim.ts';
import { evidenceIn } from '../passes/locate.ts';

const MAX_TITLE_CHARACTERS = 100;

const bodyOf = ({ document, text }: RequirementResult): string => `${document} says: "${text}"`;

/** Checks the evidence for each requirement, and makes a finding of each one that is not met. */
export async function traceRequirements(
  { material, config }: ReviewContext,
  outcomes: readonly PassOutcome[],
): Promise<{ requirements: RequirementResult[]; drafts: FindingDraft[] }> {
  const outcome = outcomes.find(({ pass }) => pass.id === 'requirements');
  const inTip = await material.statics.change.tip.list();
  const requirements: RequirementResult[] = [];
  const drafts: FindingDraft[] = [];
  for (const answer of outcome?.answers.flatMap((one) => one.requirements) ?? []) {
    const { text } = answer;
    const document =
      config.requirements.find(({ path }) => path === answer.document) ?? config.requirements[0];
    const [code, tests] = [
      await evidenceIn(material.source, answer.code),
      await evidenceIn(material.source, answer.tests),
    ];
    const isUnproven = answer.status === 'met' && code.length + tests.length === 0;
    const status = isUnproven ? 'partly-met' : answer.status;
    const explanation = isUnproven
      ? `It was called met, but no code was found to show so. ${answer.explanation}`
      : answer.explanation;
    const requirement = { text, document: document?.path ?? '', status, explanation, code, tests };
    requirements.push(requirement);
    if (status === 'met') continue;

    const line = code[0]?.line ?? null;
    const summary =
      text.length > MAX_TITLE_CHARACTERS ? `${text.slice(0, MAX_TITLE_CHARACTERS).toWellFormed()}…` : text;
    drafts.push({
      rule: 'requirements',
      source: 'model',
      // A document that the change merely touches may describe work that is still to come.
      severity: isUnproven || document?.matchedBy === 'change' ? 'question' : 'warning',
      path:
        code[0]?.path ?? (document && inTip.has(document.path) ? document : material.files[0])?.path ?? '',
      side: 'tip',
      line,
      endLine: line,
      title: `Requirement ${status === 'missing' ? 'not met' : 'partly met'}: ${summary}`,
      body: bodyOf(requirement),
      scenario: explanation.trim() || 'The change is merged without what the requirement asks for.',
      reviewers: ['requirements'],
      model: outcome?.model,
      symbol: '',
      quote: text,
    });
  }
  return { requirements, drafts };
}

/** A requirement is met after all if the finding that it is not was refuted. */
export function afterRefuting(
  requirements: readonly RequirementResult[],
  gone: ReadonlyMap<Finding, DroppedFinding>,
): RequirementResult[] {
  const refuted = [...gone.values()].filter(
    ({ reason, reviewer }) => reason === 'refuted' && reviewer === 'requirements',
  );
  return requirements.map((requirement) => {
    const ruling = refuted.find(({ body }) => body === bodyOf(requirement));
    return ruling
      ? { ...requirement, status: 'met', explanation: `A reported gap was refuted. ${ruling.explanation}` }
      : requirement;
  });
}

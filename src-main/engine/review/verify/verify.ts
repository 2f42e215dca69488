import pMap from 'p-map';
import type { Finding } from '#contract/finding.ts';
import { byText } from '#contract/order.ts';
import type { DroppedFinding, Effort } from '#contract/review-details.ts';
import type { ReviewEvent } from '#contract/review-run.ts';
import { count } from '#contract/wording.ts';
import type { FindingDraft } from '../../change/index.ts';
import { identifyFindings } from '../../triage/index.ts';
import { maskSecretsIn } from '../../platform/secrets/index.ts';
import type { PassOutcome } from '../passes/run-passes.ts';
import type { ModelResults } from '../result/result.ts';
import { placeClaim, dropped, type ReviewContext, type Submission } from './place-claim.ts';
import { checklistResults, failedCriteria, unsettledCriteria } from './checklists.ts';
import { voteOnFinding, type VoteContext } from './consensus.ts';
import { mergeRepeats } from './merge.ts';
import { lowerToQuestion } from './proof.ts';
import { refute } from './refute.ts';
import { afterRefuting, traceRequirements } from './requirements.ts';

type Verified = Pick<
  ModelResults,
  'findings' | 'dropped' | 'requirements' | 'checklists' | 'consensus' | 'incomplete' | 'notes'
>;

/** In an order that does not depend on which answer came first, so that a rerun asks the same questions. */
function submissionsOf({ pass, model, answers }: PassOutcome): Submission[] {
  const claims = new Map(
    answers
      .flatMap((answer) => [...answer.claims, ...answer.unplaced])
      .map((claim) => [JSON.stringify(claim), claim]),
  );
  return [...claims]
    .sort(([a], [b]) => byText(a, b))
    .map(([, claim]) => ({ claim, pass, source: 'model', model }));
}

/** The quote check, then the merging of repeats into each other and into `known`. */
export async function placeAndMerge(
  context: ReviewContext,
  submissions: readonly Submission[],
  known: readonly Omit<Finding, 'id'>[],
): Promise<{ admitted: FindingDraft[]; kept: FindingDraft[]; dropped: DroppedFinding[] }> {
  const outcomes = await pMap(submissions, (submission) => placeClaim(context, submission), {
    concurrency: 4,
  });
  const admitted = outcomes.filter((outcome) => 'quote' in outcome);
  const merged = mergeRepeats(admitted, known);
  return {
    admitted,
    kept: merged.kept,
    dropped: [...outcomes.filter((outcome) => 'reason' in outcome), ...merged.dropped],
  };
}

/** Takes what the passes claim through the quote check, the refuting pass and the vote on critical findings. */
export async function verifyFindings(
  context: VoteContext & { effort: Effort },
  outcomes: readonly PassOutcome[],
  emit: (event: ReviewEvent) => void,
  onSifted?: (findings: readonly Finding[]) => void,
): Promise<Verified> {
  const announce = async (finding: Finding): Promise<void> =>
    emit({ type: 'finding', finding: await maskSecretsIn(finding) });
  emit({ type: 'stage', stage: 'verifying' });
  const traced = await traceRequirements(context, outcomes);
  const ofChecklists = outcomes.find(({ pass }) => pass.id === 'checklists');
  const submissions = [
    ...outcomes.flatMap(submissionsOf),
    ...(ofChecklists ? await failedCriteria(context, ofChecklists) : []),
  ];
  const sifted = await placeAndMerge(context, submissions, context.material.statics.findings);
  const claimed = identifyFindings([...traced.drafts, ...sifted.kept]);
  onSifted?.(claimed);
  if (context.effort === 'quick') {
    for (const finding of claimed) await announce(finding);
    const notes =
      claimed.length > 0
        ? ['A quick review checks its findings’ quotes, and does not try to refute them.']
        : [];
    return {
      findings: claimed,
      dropped: sifted.dropped,
      requirements: [],
      checklists: [],
      consensus: [],
      incomplete: [],
      notes,
    };
  }
  const tried = await refute(context, claimed, announce);

  emit({ type: 'stage', stage: 'consensus' });
  const critical = tried.standing.filter(({ severity }) => severity === 'critical');
  const votes = await pMap(critical, (finding) => voteOnFinding(context, finding), { concurrency: 3 });
  const outvoted: DroppedFinding[] = [];
  const findings = tried.standing.flatMap((finding): Finding[] => {
    const { record, isDisproved } = votes[critical.indexOf(finding)] ?? {};
    if (record && isDisproved) outvoted.push(dropped(finding, 'outvoted', record.rationale));
    else if (record?.finalVerdict === 'invalid') lowerToQuestion(finding, record.rationale);
    else if (record?.finalVerdict === 'warning') finding.severity = 'warning';
    return isDisproved ? [] : [finding];
  });

  const unconfirmed = findings.filter(
    ({ confirmation, severity }) => confirmation === undefined && severity !== 'question',
  ).length;
  return {
    findings,
    dropped: [...sifted.dropped, ...tried.dropped.values(), ...outvoted],
    requirements: afterRefuting(traced.requirements, tried.dropped),
    checklists: ofChecklists ? await checklistResults(context, ofChecklists, tried.dropped) : [],
    consensus: votes.map(({ record }) => record),
    incomplete: [
      ...(ofChecklists ? unsettledCriteria(context, ofChecklists, sifted.admitted) : []),
      ...tried.failures.map((failure) => `Not every finding could be checked a second time. ${failure}`),
      ...votes.flatMap(({ failures }) => failures),
    ],
    notes:
      unconfirmed > 0 ? [`${count(unconfirmed, 'finding')} could be neither confirmed nor disproved.`] : [],
  };
}

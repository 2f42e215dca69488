import { z } from 'zod';
import type { Finding } from '#contract/finding.ts';
import type { ConsensusRecord, ModelVerdict } from '#contract/review-details.ts';
import { placeOf } from '#contract/review-wording.ts';
import type { ReviewResult } from '#contract/review.ts';
import { count } from '#contract/wording.ts';
import type { Model, Section } from '../../models/index.ts';
import { citedSchema, type Cited } from '../passes/answers.ts';
import { listed, paragraphs, promptText } from '../prompts.ts';
import { stricter } from '../result/verdict.ts';
import { codeAround, describeClaim, versionsBehind } from './claim-text.ts';
import { checkProof } from './proof.ts';
import type { VerifyContext } from './refute.ts';

export const PANEL_SIZE = 3;

/** `panel` starts with the primary model. */
export type VoteContext = VerifyContext & { panel: readonly Model[] };

interface Ballot<Choice extends string> {
  instructions: string;
  text: string;
  choices: readonly [Choice, ...Choice[]];
  /** What holds if there is no consensus. */
  standing: Choice;
  /** The versions of the code that a vote is about. With none, voters get no tools. */
  versions: string[];
}

type Decision<Choice> = Pick<ConsensusRecord, 'outcome' | 'modelVerdicts' | 'rationale'> & {
  choice: Choice;
  /** The lines that voters quoted in support of `choice`. */
  proofs: Cited[];
};

/** `failures` are the reasons for which a model that was asked gave no vote. */
export interface Vote {
  record: ConsensusRecord;
  failures: string[];
}

async function decide<Choice extends string>(
  context: VoteContext,
  ballot: Ballot<Choice>,
): Promise<Decision<Choice>> {
  const { material, session, panel } = context;
  const plain = z.object({ rationale: z.string(), verdict: z.enum(ballot.choices) });
  const output: z.ZodType<z.infer<typeof plain> & { proof?: Cited | null }> =
    ballot.versions.length > 0 ? plain.extend({ proof: citedSchema.nullable() }) : plain;
  const quoted: { verdict: Choice; proof: Cited }[] = [];
  const proofsOf = (choice: Choice): Cited[] =>
    quoted.filter(({ verdict }) => verdict === choice).map(({ proof }) => proof);
  const vote = async (model: Model, addition = ''): Promise<ModelVerdict & { verdict: Choice | null }> => {
    const sections: Section[] = [
      { name: 'instructions', role: 'system', text: promptText(ballot.instructions), cache: true },
      { name: 'motion', role: 'user', text: paragraphs(ballot.text, addition) },
    ];
    const files = ballot.versions.length > 0 ? material.files : null;
    const reply = await session.askOnce([sections, ballot.versions], { model, sections, output, files });
    if (reply.failure !== null) return { model: model.info.name, verdict: null, rationale: reply.failure };
    const { rationale, verdict, proof } = reply.output;
    if (proof) quoted.push({ verdict, proof });
    return { model: model.info.name, rationale, verdict };
  };
  const undecided = (modelVerdicts: ModelVerdict[], why: string): Decision<Choice> => ({
    outcome: 'no-consensus',
    modelVerdicts,
    choice: ballot.standing,
    proofs: [],
    rationale: `no consensus: ${why}`,
  });

  if (panel.length < PANEL_SIZE) return undecided([], `${panel.length} of ${PANEL_SIZE} providers set up`);
  const votes = await Promise.all(panel.map((model) => vote(model)));
  const cast = votes.flatMap(({ verdict }) => verdict ?? []);
  if (cast.length < PANEL_SIZE) return undecided(votes, `${cast.length} of ${PANEL_SIZE} providers answered`);
  const [first = ballot.standing] = cast;
  if (cast.every((choice) => choice === first)) {
    return {
      outcome: 'unanimous',
      modelVerdicts: votes,
      choice: first,
      proofs: proofsOf(first),
      rationale: `All three voted ${first}.`,
    };
  }
  // Voters go unnamed, so that the orchestrator cannot favour its own vote.
  const tally = listed(
    '# The votes',
    votes.map(({ verdict, rationale }) => `${verdict}: ${rationale}`).sort(),
  );
  const ruling = await vote(context.model, paragraphs(tally, promptText('split-vote')));
  if (ruling.verdict === null)
    return undecided([...votes, ruling], 'the vote was split, and the orchestrator did not answer');
  return {
    outcome: 'split',
    modelVerdicts: votes,
    choice: ruling.verdict,
    proofs: proofsOf(ruling.verdict),
    rationale: ruling.rationale,
  };
}

function voteOf(record: ConsensusRecord): Vote {
  const silent = record.modelVerdicts.filter(({ verdict }) => verdict === null);
  return { record, failures: silent.map(({ model, rationale }) => `${model} gave no vote. ${rationale}`) };
}

/** `isDisproved`: the panel called it invalid, and quoted a line that the code really holds. */
export async function voteOnFinding(
  context: VoteContext,
  finding: Finding,
): Promise<Vote & { isDisproved: boolean }> {
  const { choice, proofs, ...decision } = await decide(context, {
    instructions: 'finding-vote',
    text: paragraphs(
      ...context.groundsOf(finding),
      await codeAround(context.material, finding),
      `# Finding: ${describeClaim(finding)}`,
    ),
    choices: ['critical', 'warning', 'invalid'],
    standing: 'critical',
    versions: versionsBehind(context.material, finding),
  });
  const places = await Promise.all(
    proofs.map((proof) => checkProof(context.material.source, proof, finding)),
  );
  return {
    isDisproved: choice === 'invalid' && places.some((place) => place !== null),
    ...voteOf({
      decisionType: 'critical-finding',
      subject: finding.title,
      findingId: finding.id,
      ...decision,
      finalVerdict: choice,
    }),
  };
}

/** The vote can make the computed verdict stricter, and nothing else. */
export async function voteOnVerdict(
  context: VoteContext,
  result: ReviewResult,
): Promise<Vote & { verdict: ReviewResult['verdict'] }> {
  const { files, findings, requirements, gates, coverage } = result;
  const sendable = findings.filter((one) => context.material.source.whyFindingWithheld(one) === null);
  const { choice, rationale, proofs, ...decision } = await decide(context, {
    instructions: 'final-vote',
    text: paragraphs(
      `The change has ${count(files.length, 'file')}. ${coverage.reviewed} of its ${count(coverage.hunks, 'hunk')} were reviewed.`,
      listed(
        '# Findings',
        sendable.map((one) => `${one.severity}: ${one.title} (${placeOf(one)}). ${one.scenario ?? ''}`),
        60,
      ) || 'There are no findings.',
      listed(
        '# Requirements',
        requirements.map(({ status, text }) => `${status}: ${text}`),
        60,
      ),
      listed(
        '# Gates',
        gates.map(({ name, status }) => `${name}: ${status}`),
      ),
    ),
    choices: ['pass', 'conditional', 'fail'],
    standing: 'pass',
    versions: [],
  });
  const verdict = stricter(result.verdict, choice);
  const isOverruled = decision.outcome !== 'no-consensus' && verdict !== choice;
  return {
    verdict,
    ...voteOf({
      decisionType: 'final-decision',
      subject: 'Final decision',
      findingId: null,
      ...decision,
      finalVerdict: verdict,
      rationale: isOverruled
        ? `${rationale} The computed verdict, ${verdict}, is stricter and stands.`
        : rationale,
    }),
  };
}

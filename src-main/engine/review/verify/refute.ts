import pMap from 'p-map';
import { z } from 'zod';
import { rankOf, type Finding } from '#contract/finding.ts';
import { byPlace } from '#contract/order.ts';
import type { DroppedFinding } from '#contract/review-details.ts';
import { bySeverityThenPlace, overlap } from '../../triage/index.ts';
import type { Model, Section } from '../../models/index.ts';
import { CONCURRENT_TURNS, type ModelSession } from '../runs/model-session.ts';
import { citedSchema } from '../passes/answers.ts';
import { paragraphs, promptText } from '../prompts.ts';
import { dropped, isTeamRule, type ReviewContext } from './place-claim.ts';
import { checkProof, lowerToQuestion, standsAtBase } from './proof.ts';
import { codeAround, describeClaim, versionsBehind } from './claim-text.ts';
import { absorb } from './merge.ts';

/** How many claims one turn takes. A coding agent's turn is a session, so it takes more. */
const CLAIMS_PER_TURN = { model: 8, agent: 30 };

const rulingSchema = z.object({
  claim: z.int(),
  reason: z.string(),
  verdict: z.enum(['stands', 'minor', 'pre-existing', 'doubtful', 'refuted', 'duplicate']),
  proof: citedSchema.nullable(),
  duplicateOf: z.int().nullable(),
});
const rulingsAnswer = z.object({ rulings: z.array(rulingSchema) });

export interface VerifyContext extends ReviewContext {
  session: ModelSession;
  model: Model;
  /** The written rules that a finding says are broken. */
  groundsOf(finding: Finding): string[];
}

interface Refutation {
  standing: Finding[];
  dropped: Map<Finding, DroppedFinding>;
  /** Why some of those that stand could not be checked. */
  failures: string[];
}

/** A file's findings are judged together, which is cheaper and shows which of them are one fault. */
function batchesOf(findings: readonly Finding[], { info }: Model): Finding[][] {
  const limit = CLAIMS_PER_TURN[info.isAgent ? 'agent' : 'model'];
  return [...Map.groupBy(findings, ({ path }) => (info.isAgent ? '' : path)).values()].flatMap((some) => {
    const batches: Finding[][] = [];
    for (const finding of some.toSorted(byPlace)) {
      const last = batches.at(-1);
      if (last && (last.length < limit || last.some((other) => overlap(other, finding)))) last.push(finding);
      else batches.push([finding]);
    }
    return batches.map((batch) => batch.sort(bySeverityThenPlace));
  });
}

/** Ranks a claim as the ruling says. Returns why it is dropped, if a line of the code disproves it. */
async function applyRuling(
  { material, config }: VerifyContext,
  claim: Finding,
  { verdict, reason, proof }: z.infer<typeof rulingSchema>,
): Promise<DroppedFinding | undefined> {
  if (verdict === 'refuted') {
    const place = await checkProof(material.source, proof, claim);
    return place === null ? undefined : dropped(claim, 'refuted', `${reason} (${place})`);
  }
  if (verdict === 'doubtful') lowerToQuestion(claim, reason);
  if (verdict === 'doubtful' || verdict === 'duplicate') return undefined;
  claim.confirmation = reason;
  // One opinion does not set aside a critical finding, or one that rests on what the team wrote.
  if (claim.severity === 'critical' || claim.rule === 'requirements' || isTeamRule(claim, config))
    return undefined;
  if (verdict === 'minor' || (verdict === 'pre-existing' && standsAtBase(material.source, claim))) {
    claim.severity = 'suggestion';
    claim.aside = claim.aside === 'pre-existing' ? claim.aside : verdict;
  }
  return undefined;
}

async function tryBatch(context: VerifyContext, claims: Finding[]): Promise<Refutation> {
  const { material, session, model } = context;
  const known = material.statics.findings.filter(
    (finding) =>
      claims.some((claim) => overlap(claim, finding)) && material.source.whyFindingWithheld(finding) === null,
  );
  const all = [...claims, ...known];
  const apart = claims.filter((claim, at) => !claims.slice(0, at).some((other) => overlap(other, claim)));
  const text = paragraphs(
    ...new Set(claims.flatMap(context.groundsOf)),
    ...(await Promise.all(apart.map((claim) => codeAround(material, claim)))),
    ...all.map(
      (one, at) => `# ${at < claims.length ? 'Claim' : 'Already reported,'} ${at + 1}: ${describeClaim(one)}`,
    ),
  );
  const sections: Section[] = [
    { name: 'instructions', role: 'system', text: promptText('refuting'), cache: true },
    { name: 'claims', role: 'user', text },
  ];
  const question = { model, sections, output: rulingsAnswer, files: material.files };
  const { output, failure } = await session.askOnce(
    [sections, [...new Set(claims.flatMap((claim) => versionsBehind(material, claim)))]],
    question,
  );

  const rulings = new Map(
    claims.map((claim, at) => [claim, output?.rulings.find((one) => one.claim === at + 1)]),
  );
  const gone = new Map<Finding, DroppedFinding>();
  for (const [claim, ruling] of rulings) {
    const refuted = ruling && (await applyRuling(context, claim, ruling));
    if (refuted) gone.set(claim, refuted);
  }
  // From the least severe up, and only into a finding that stays, so that two cannot remove each other.
  for (const [claim, ruling] of [...rulings].reverse()) {
    const original = ruling?.verdict === 'duplicate' ? all[(ruling.duplicateOf ?? 0) - 1] : undefined;
    if (!original || original === claim || gone.has(original)) continue;
    if (!known.includes(original) || rankOf(original) <= rankOf(claim))
      gone.set(claim, absorb(original, claim));
  }
  return {
    standing: claims.filter((claim) => !gone.has(claim)),
    dropped: gone,
    failures: failure ? [failure] : [],
  };
}

/** Asks a model to refute each finding, and ranks those that stand. One that it could not check stands, unconfirmed. */
export async function refute(
  context: VerifyContext,
  findings: readonly Finding[],
  onStanding: (finding: Finding) => Promise<void>,
): Promise<Refutation> {
  const outcomes = await pMap(
    batchesOf(findings, context.model),
    async (batch) => {
      const outcome = await tryBatch(context, batch);
      for (const finding of outcome.standing) await onStanding(finding);
      return outcome;
    },
    { concurrency: CONCURRENT_TURNS },
  );
  return {
    standing: outcomes.flatMap(({ standing }) => standing),
    dropped: new Map(outcomes.flatMap((outcome) => [...outcome.dropped])),
    failures: outcomes.flatMap(({ failures }) => failures),
  };
}

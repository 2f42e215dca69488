import pMap from 'p-map';
import { z } from 'zod';
import { rankOf, type Finding } from '#contract/finding.ts';
import type { DroppedFinding } from '#contract/review-details.ts';
import { overlap } from '../../triage/index.ts';
import type { Model, Section } from '../../models/index.ts';
import { CONCURRENT_TURNS, type ModelSession } from '../runs/model-session.ts';
import type { Material } from '../prepare/material.ts';
import { paragraphs, promptText } from '../prompts.ts';
import { dropped } from './place-claim.ts';
import { codeAround, describeClaim, versionsBehind } from './claim-text.ts';
import { absorb } from './merge.ts';

const rulingsAnswer = z.object({
  rulings: z.array(
    z.object({
      claim: z.int(),
      reason: z.string(),
      verdict: z.enum(['stands', 'refuted', 'duplicate']),
      duplicateOf: z.int().nullable(),
    }),
  ),
});

export interface VerifyContext {
  material: Material;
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

/** Findings on the same lines are judged together, which is cheaper and shows which of them are one fault. */
function clustersOf(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  const clusters: [Finding, ...Finding[]][] = [];
  for (const finding of findings) {
    const cluster = clusters.find((others) => others.some((other) => overlap(other, finding)));
    if (cluster) cluster.push(finding);
    else clusters.push([finding]);
  }
  return clusters;
}

async function tryCluster(context: VerifyContext, claims: [Finding, ...Finding[]]): Promise<Refutation> {
  const { material, session, model } = context;
  const known = material.statics.findings.filter((finding) =>
    claims.some((claim) => overlap(claim, finding)),
  );
  const all = [...claims, ...known];
  const text = paragraphs(
    ...new Set(claims.flatMap(context.groundsOf)),
    await codeAround(material, claims[0]),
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
    [sections, versionsBehind(material, claims[0])],
    question,
  );

  const rulings = new Map(
    claims.map((claim, at) => [claim, output?.rulings.find((one) => one.claim === at + 1)]),
  );
  const gone = new Map<Finding, DroppedFinding>();
  for (const [claim, ruling] of rulings) {
    if (ruling?.verdict === 'refuted') gone.set(claim, dropped(claim, 'refuted', ruling.reason));
    if (ruling?.verdict === 'stands') claim.confirmation = ruling.reason;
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

/** A second reading that tries to refute each finding. One that it could not check stands, unconfirmed. */
export async function refute(
  context: VerifyContext,
  findings: readonly Finding[],
  onStanding: (finding: Finding) => Promise<void>,
): Promise<Refutation> {
  const outcomes = await pMap(
    clustersOf(findings),
    async (cluster) => {
      const outcome = await tryCluster(context, cluster);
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

import pMap from 'p-map';
import { LAYERS, type Layer } from '#contract/finding.ts';
import type { PassResult } from '#contract/review-details.ts';
import type { ReviewEvent } from '#contract/review-run.ts';
import type { ReviewConfig } from '../../config/index.ts';
import { CONCURRENT_TURNS } from '../runs/model-session.ts';
import type { Claim } from './answers.ts';
import { describeEarlier } from './earlier.ts';
import type { Ledger } from './ledger.ts';
import { findCitedDocument } from './locate.ts';
import type { Pass } from './passes.ts';
import type { Answer, PlannedPass } from './plan.ts';
import { readGroup, type Job, type PassContext } from './read-group.ts';
import { shareTurns } from './shared-turn.ts';

/** The five reviewers read together, so security runs beside quality. */
const WAVES: Layer[][] = [['requirements'], ['architecture'], ['quality', 'security'], ['testing']];
/** A coding agent takes the last four layers in order within one session. */
const AGENT_WAVES: Layer[][] = [['requirements'], ['architecture', 'quality', 'security', 'testing']];

export interface RunContext extends PassContext {
  ledger: Ledger;
  emit(event: ReviewEvent): void;
}

export interface PassOutcome {
  pass: Pass;
  model: string;
  result: PassResult;
  answers: Answer[];
}

export function pendingOutcome({ pass, model, groups, reused, groupsReused }: PlannedPass): PassOutcome {
  const { id, label, layer } = pass;
  const progress = { groups: groups.length + groupsReused, groupsDone: groupsReused, groupsReused };
  return {
    pass,
    model: model.info.name,
    result: { id, label, layer, status: 'waiting', ...progress, detail: null },
    answers: [...reused],
  };
}

function countUnseen({ pass, answers }: PassOutcome): number {
  const seen = new Map(answers.flatMap(({ shown }) => shown));
  return (pass.concerns ?? pass.files).reduce(
    (sum, { path, hunks }) => sum + hunks.length - (seen.get(path)?.length ?? 0),
    0,
  );
}

/**
 * A look does not repeat what it is told of, and its answer is stored. So it is not told of a claim that will be
 * dropped unchecked, or of one from a pass that failed, which a rerun may not make again.
 */
function answersForLook(config: ReviewConfig, { pass, result, answers }: PassOutcome): Answer[] {
  if (result.status === 'failed') return [];
  const willBeVerified = (claim: Claim): boolean =>
    pass.rule
      ? pass.files.some(({ path }) => path === claim.path)
      : pass.id !== 'architecture' || findCitedDocument(config, claim) !== undefined;
  return answers.map((answer) => ({ ...answer, claims: answer.claims.filter(willBeVerified) }));
}

/** Runs passes side by side, each told what those in `done` found. A failure is in its pass's result. */
export async function runWave(
  context: RunContext,
  plan: readonly PlannedPass[],
  done: readonly PassOutcome[],
): Promise<PassOutcome[]> {
  const { material, config, ledger, emit } = context;
  const states = new Map(
    plan.map((planned) => [planned, { outcome: pendingOutcome(planned), failures: [] as string[] }]),
  );
  const stateOf = (planned: PlannedPass): { outcome: PassOutcome; failures: string[] } =>
    states.get(planned) as ReturnType<typeof stateOf>;
  const update = (planned: PlannedPass, change: Partial<PassResult>): void => {
    const { outcome } = stateOf(planned);
    emit({ type: 'pass', pass: (outcome.result = { ...outcome.result, ...change }) });
  };
  const earlierAnswers = done.flatMap(({ answers }) => answers);
  const answersForLooks = done.flatMap((outcome) => answersForLook(config, outcome));
  const jobs = plan
    .flatMap((planned) =>
      planned.groups.map((group): Job => ({
        planned,
        group,
        earlier: describeEarlier(
          material,
          planned.pass,
          group,
          planned.pass.isLook ? answersForLooks : earlierAnswers,
        ),
      })),
    )
    .sort((a, b) => a.group.number - b.group.number);
  shareTurns(context, jobs, ({ planned }, detail) => update(planned, { detail }));

  async function runJob(job: Job): Promise<void> {
    const { planned, group } = job;
    const { outcome, failures } = stateOf(planned);
    update(planned, { status: 'running' });
    const { answer, failure } = await readGroup(context, job, (detail) => update(planned, { detail }));
    outcome.answers.push(answer);
    if (failure !== null) failures.push(failure);
    if (failure !== null && planned.pass.reads === 'all')
      group.files.forEach(({ path }) => ledger.explain(path, failure));
    const groupsDone = outcome.result.groupsDone + 1;
    const ending = failures.length > 0 ? 'failed' : 'done';
    update(planned, {
      groupsDone,
      status: groupsDone < outcome.result.groups ? 'running' : ending,
      detail: failures[0] ?? null,
    });
  }

  for (const planned of plan) if (planned.groups.length === 0) update(planned, { status: 'done' });
  await pMap(jobs, runJob, { concurrency: CONCURRENT_TURNS });
  return [...states.values()].map(({ outcome }) => {
    const { pass, answers, result } = outcome;
    if (pass.reads !== 'uncounted')
      for (const [path, hunks] of answers.flatMap(({ shown }) => shown)) ledger.record(pass.id, path, hunks);
    const hunksUnseen = countUnseen(outcome);
    return hunksUnseen > 0 ? { ...outcome, result: { ...result, hunksUnseen } } : outcome;
  });
}

/** Runs every planned pass: layer after layer, and then the second look. The outcomes are in the plan's order. */
export async function runPasses(context: RunContext, plan: readonly PlannedPass[]): Promise<PassOutcome[]> {
  const { emit } = context;
  const inLayers = (layers: readonly Layer[]): PlannedPass[] =>
    plan.filter(({ pass }) => !pass.isLook && layers.includes(pass.layer));
  const hasPass = (layer: Layer): boolean => inLayers([layer]).length > 0;
  for (const layer of LAYERS) if (!hasPass(layer)) emit({ type: 'layer', layer, status: 'not-assessed' });

  const done: PassOutcome[] = [];
  const waves = plan.some(({ model }) => model.info.isAgent) ? AGENT_WAVES : WAVES;
  for (const layers of waves.map((wave) => wave.filter(hasPass))) {
    for (const layer of layers) emit({ type: 'layer', layer, status: 'running' });
    done.push(...(await runWave(context, inLayers(layers), done)));
    for (const layer of layers) emit({ type: 'layer', layer, status: 'read' });
  }
  const looks = plan.filter(({ pass }) => pass.isLook);
  if (looks.length > 0) emit({ type: 'stage', stage: 'looking' });
  done.push(...(await runWave(context, looks, done)));
  return plan.flatMap(({ pass }) => done.filter((outcome) => outcome.pass === pass));
}

import type { DryRun, ReviewEstimate } from '#contract/review-run.ts';
import { plannedCommands } from '../../gates/index.ts';
import { previewRequest } from '../../models/index.ts';
import { passesFor } from '../passes/passes.ts';
import { planPasses, type PlannedPass, type PlanSetting } from '../passes/plan.ts';
import { AnswerCache } from '../runs/answer-cache.ts';
import { PANEL_SIZE } from '../verify/consensus.ts';
import { firstTurns, guessUsage } from './cost.ts';
import { runFirstStep } from './first-step.ts';
import { gatherMaterial } from './material.ts';
import { reviewerTools } from './reviewer-tools.ts';
import type { ReviewModels, ReviewSetup, Services } from './setup.ts';
import type { StaticResults } from './static-results.ts';

interface Preparation extends PlanSetting {
  plan: PlannedPass[];
}

export async function prepare(
  services: Services,
  { config, options, effort }: ReviewSetup,
  { model, ruleModels }: ReviewModels,
  statics: StaticResults,
): Promise<Preparation> {
  const material = await gatherMaterial(statics, services.models.withheldPaths(), options.paths);
  const answerCache = new AnswerCache(
    services.db,
    material,
    reviewerTools(material, services.symbols),
    options.fresh ?? false,
  );
  const setting = {
    material,
    config,
    answerCache,
    model,
    ruleModels,
    reviewPrompt: services.settings.reviewPrompt,
  };
  const extent = options.rules?.length ? 'rules' : effort;
  return { ...setting, plan: await planPasses(setting, (passSetting) => passesFor(passSetting, extent)) };
}

export async function estimateOf(
  services: Services,
  setup: ReviewSetup,
  prepared: Preparation | null,
): Promise<ReviewEstimate> {
  const { change, config, reviewModels, maxCostUsd, effort } = setup;
  const turns = prepared ? firstTurns(services.symbols, prepared, prepared.plan) : [];
  // A thorough review is taken to need two more looks.
  const looks = effort === 'thorough' ? turns.filter(({ jobs }) => jobs[0].planned.pass.isLook) : [];
  const isVerified = effort !== 'quick';
  const { inputTokens, outputTokens, costUsd } = guessUsage([...turns, ...looks, ...looks], isVerified);
  const sessions = turns.length + 2 * looks.length + Number(isVerified && turns.length > 0);
  const plan = prepared?.plan ?? [];
  const files = prepared?.material.files ?? change.files;
  const reusedPasses = plan.reduce((sum, { groupsReused }) => sum + groupsReused, 0);
  const usesPanel = effort === 'thorough' || (isVerified && reviewModels?.panel.length === PANEL_SIZE);
  const takingPart = reviewModels
    ? [reviewModels.model, ...reviewModels.ruleModels.values(), ...(usesPanel ? reviewModels.panel : [])]
    : [];
  const overCap = costUsd !== null && costUsd > maxCostUsd;
  return {
    model: reviewModels?.model.info.name ?? null,
    problem: reviewModels?.problem ?? null,
    effort,
    sessions: reviewModels?.model.info.isAgent ? sessions : null,
    isCapped: takingPart.some(({ info }) => !info.isAgent),
    panel: reviewModels?.panel.map(({ info }) => info.name) ?? [],
    files: files.length,
    hunks: files.reduce((sum, { hunks }) => sum + hunks.length, 0),
    groups: Math.max(0, ...plan.map(({ groups, groupsReused }) => groups.length + groupsReused)),
    passes: turns.flatMap(({ jobs }) => jobs).length + reusedPasses,
    reusedPasses,
    inputTokens,
    outputTokens,
    costUsd,
    maxCostUsd,
    commands: await plannedCommands(change, config),
    notes: [
      ...config.notes,
      ...(reviewModels?.notes ?? []),
      ...(overCap
        ? ['The estimate is above the spending cap, so the review may stop before it is complete.']
        : []),
    ],
  };
}

async function prepareUnrun(
  services: Services,
  setup: ReviewSetup,
  signal?: AbortSignal,
): Promise<Preparation | null> {
  const { reviewModels } = setup;
  return reviewModels && prepare(services, setup, reviewModels, await runFirstStep(services, setup, signal));
}

export async function estimateReview(
  services: Services,
  setup: ReviewSetup,
  signal?: AbortSignal,
): Promise<ReviewEstimate> {
  return estimateOf(services, setup, await prepareUnrun(services, setup, signal));
}

/** Shows every pass, stored answer or not. In a real run, later layers also get the results of earlier ones. */
export async function dryRun(services: Services, asked: ReviewSetup, signal?: AbortSignal): Promise<DryRun> {
  const setup = { ...asked, options: { ...asked.options, fresh: true } };
  const prepared = await prepareUnrun(services, setup, signal);
  const requests: DryRun['requests'] = [];
  for (const {
    jobs: [{ planned, group }],
    prompt,
  } of prepared ? firstTurns(services.symbols, prepared, prepared.plan) : []) {
    const { body } = await previewRequest(planned.model, prompt);
    requests.push({ reviewer: planned.pass.id, group: group.number, body });
  }
  return { version: 1, requests, estimate: await estimateOf(services, setup, prepared) };
}

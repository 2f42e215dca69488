import type { DryRun, ReviewEstimate } from '#contract/review-run.ts';
import { plannedCommands } from '../../gates/index.ts';
import { costOf, estimatePromptTokens, previewRequest, type Prompt } from '../../models/index.ts';
import { promptOf } from '../runs/model-session.ts';
import type { ReviewModels, ReviewSetup, Services } from './setup.ts';
import { runFirstStep } from './first-step.ts';
import type { StaticResults } from './static-results.ts';
import { gatherMaterial, sizeOf, type Material } from './material.ts';
import { reviewerTools } from './reviewer-tools.ts';
import { planPasses, type PlannedPass } from '../passes/plan.ts';
import { earlierResults } from '../passes/run-passes.ts';
import { questionOf, type Job } from '../passes/read-group.ts';
import { AnswerCache } from '../runs/answer-cache.ts';

/** Guesses at what a pass does: how many requests it makes, what it looks up and writes, and what checking it adds. */
const TYPICAL = { steps: 3, lookupTokens: 3000, shareOfDiff: 0.3, outputTokens: 2000, checking: 1.3 };

interface Preparation {
  material: Material;
  answerCache: AnswerCache;
  plan: PlannedPass[];
}

export async function prepare(
  services: Services,
  { config, options }: ReviewSetup,
  reviewModels: ReviewModels,
  statics: StaticResults,
): Promise<Preparation> {
  const material = await gatherMaterial(statics, services.models.withheldPaths(), options.paths);
  const answerCache = new AnswerCache(
    services.db,
    material,
    reviewerTools(material, services.symbols),
    options.fresh ?? false,
  );
  const embed = services.settings.reviewPrompt === 'embedded';
  const plan = await planPasses({
    ...reviewModels,
    material,
    config,
    answerCache,
    embed,
    onlyRules: Boolean(options.rules?.length),
  });
  return { material, answerCache, plan };
}

function firstPrompts(
  { symbols }: Services,
  { config }: ReviewSetup,
  { material, plan }: Preparation,
): (Job & { prompt: Prompt })[] {
  return plan.flatMap((planned) =>
    planned.groups.map((group) => {
      const job = { planned, group, earlier: earlierResults(material, [], group) };
      return { ...job, prompt: promptOf(material, symbols, questionOf(config, job)) };
    }),
  );
}

export async function estimateOf(
  services: Services,
  setup: ReviewSetup,
  prepared: Preparation | null,
): Promise<ReviewEstimate> {
  const { change, config, reviewModels, maxCostUsd } = setup;
  const jobs = prepared ? firstPrompts(services, setup, prepared) : [];
  let [inputTokens, outputTokens] = [0, 0];
  let costUsd: number | null = 0;
  for (const { planned, group, prompt } of jobs) {
    const first = estimatePromptTokens(prompt);
    const unseen = Math.max(0, sizeOf(group.files) - group.manifest.length) / 3;
    const read = TYPICAL.lookupTokens + unseen * (planned.pass.reads === 'all' ? 1 : TYPICAL.shareOfDiff);
    const input = (first * TYPICAL.steps + read * (TYPICAL.steps - 1)) * TYPICAL.checking;
    const cacheWriteTokens = (first + read) * TYPICAL.checking;
    const output = TYPICAL.outputTokens * TYPICAL.checking;
    const tokens = {
      inputTokens: input,
      cacheWriteTokens,
      cacheReadTokens: input - cacheWriteTokens,
      outputTokens: output,
    };
    const cost = costOf(planned.model.info.price, tokens);
    costUsd = cost === null || costUsd === null ? null : costUsd + cost;
    inputTokens += Math.round(input);
    outputTokens += Math.round(output);
  }
  const plan = prepared?.plan ?? [];
  const files = prepared?.material.files ?? change.files;
  const reusedPasses = plan.reduce((sum, { groupsReused }) => sum + groupsReused, 0);
  const overCap = costUsd !== null && costUsd > maxCostUsd;
  return {
    model: reviewModels?.model.info.name ?? null,
    problem: reviewModels?.problem ?? null,
    panel: reviewModels?.panel.map(({ info }) => info.name) ?? [],
    files: files.length,
    hunks: files.reduce((sum, { hunks }) => sum + hunks.length, 0),
    groups: Math.max(0, ...plan.map(({ groups, groupsReused }) => groups.length + groupsReused)),
    passes: jobs.length + reusedPasses,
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
  for (const { planned, group, prompt } of prepared ? firstPrompts(services, setup, prepared) : []) {
    const { body } = await previewRequest(planned.model, prompt);
    requests.push({ reviewer: planned.pass.id, group: group.number, body });
  }
  return { version: 1, requests, estimate: await estimateOf(services, setup, prepared) };
}

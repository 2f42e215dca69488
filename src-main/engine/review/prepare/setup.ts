import { AssayError, problemOf, type Problem } from '#contract/errors.ts';
import type { Effort } from '#contract/review-details.ts';
import type { ReviewBasis, ReviewOptions } from '#contract/review-run.ts';
import type { Settings } from '#contract/settings.ts';
import type { Change } from '../../change/index.ts';
import { loadConfig, type ReviewConfig } from '../../config/index.ts';
import { describeAgentLimits, warnIfUnconfined, type Model, type Models } from '../../models/index.ts';
import type { Database } from '../../platform/store/index.ts';
import type { Symbols } from '../../code/symbols/index.ts';
import { PANEL_SIZE } from '../verify/consensus.ts';

/** The parts of the engine that a review uses. */
export interface Services {
  db: Database;
  symbols: Symbols;
  models: Models;
  settings: Settings;
  env: NodeJS.ProcessEnv;
}

export interface ReviewModels {
  /** With a `problem`, one that serves for estimates and dry runs only. */
  model: Model;
  problem: Problem | null;
  /** Starts with `model`. Empty with a `problem`. */
  panel: Model[];
  /** By a rule's id, where it names its own. */
  ruleModels: Map<string, Model>;
  notes: string[];
}

/** A review as it was asked for, with everything looked up that could keep it from starting. */
export interface ReviewSetup {
  change: Change;
  options: ReviewOptions;
  config: ReviewConfig;
  /** Null with `useModel: false`. */
  reviewModels: ReviewModels | null;
  maxCostUsd: number;
  effort: Effort;
}

const VENDORS: [RegExp, string][] = [
  [/^claude/, 'anthropic'],
  [/^(gpt|o\d)/, 'openai'],
  [/^gemini/, 'google'],
];

async function configFor(change: Change, basis: ReviewBasis & { rules?: string[] }): Promise<ReviewConfig> {
  const { trustConfig, issue, requirementsFile, rules, requirements = [] } = basis;
  const config = await loadConfig(change, {
    trustConfig,
    issue,
    requirementsFile,
    rules: rules?.length ? rules : undefined,
  });
  const given = requirements
    .filter(({ text }) => text.trim() !== '')
    .map((one) => ({ ...one, matchedBy: 'file' as const }));
  return { ...config, requirements: [...config.requirements, ...given] };
}

async function chooseModels(
  models: Models,
  config: ReviewConfig,
  name: string | undefined,
): Promise<ReviewModels> {
  const choice = await models.choose(name);
  const model = choice.kind === 'ready' ? choice.model : await models.chooseForPreview(name);
  const ruleModels = new Map<string, Model>();
  const notes: string[] = [];
  for (const { id, name: ruleName, model: wanted } of config.rules) {
    if (wanted === null) continue;
    const provider = VENDORS.find(([pattern]) => pattern.test(wanted))?.[1] ?? model.info.provider;
    const own = await models
      .choose(wanted.includes('/') ? wanted : `${provider}/${wanted}`)
      .catch((error: unknown) => ({ kind: 'none' as const, problem: problemOf(error) }));
    // Only the user chooses an agent, never a repository.
    const isAllowed =
      own.kind === 'ready' && (!own.model.info.isAgent || own.model.info.name === model.info.name);
    if (isAllowed) ruleModels.set(id, own.model);
    else if (choice.kind === 'ready') {
      const why = own.kind === 'none' ? own.problem.message : 'A rule cannot choose a coding agent.';
      notes.push(`The rule "${ruleName}" asks for ${wanted}, and gets ${model.info.name}. ${why}`);
    }
  }
  const panel = choice.kind === 'ready' ? await models.panel(model, PANEL_SIZE) : [];
  notes.push(...warnIfUnconfined(panel), ...describeAgentLimits(panel));
  const unpriced = new Set(
    [...panel, ...ruleModels.values()]
      .filter(({ info }) => !info.price && !info.isAgent)
      .map(({ info }) => info.name),
  );
  if (unpriced.size > 0) {
    notes.push(
      `The spending cap cannot count ${[...unpriced].join(', ')}: no price is known. Set one in Settings.`,
    );
  }
  return { model, problem: choice.kind === 'none' ? choice.problem : null, panel, ruleModels, notes };
}

/** Fails on invalid configuration, an unknown rule or provider, or options that contradict each other. */
export async function setUpReview(
  { models, settings }: Services,
  change: Change,
  options: ReviewOptions,
): Promise<ReviewSetup> {
  if (!options.useModel && options.rules?.length) {
    throw new AssayError('USAGE', 'Rules are run by a model.', { hint: 'Leave out --rule or --no-model.' });
  }
  const changed = new Set(change.files.map(({ path }) => path));
  const stranger = options.paths?.find((path) => !changed.has(path));
  if (stranger !== undefined) {
    throw new AssayError('FILE_NOT_FOUND', `There is no file ${stranger} in this change.`, {
      hint: 'Choose the files again.',
    });
  }
  // A pass on one commit says nothing of the branch.
  if (change.isPart) options = { ...options, paths: options.paths ?? [...changed] };
  // Chosen rules take the reviewers' place, so there are no passes for an effort to add or leave out.
  const effort = options.rules?.length ? 'standard' : (options.effort ?? settings.reviewEffort);
  const config = await configFor(change, options);
  const reviewModels = options.useModel ? await chooseModels(models, config, options.model) : null;
  return {
    change,
    options,
    config,
    reviewModels,
    effort,
    maxCostUsd: options.maxCostUsd ?? settings.reviewMaxCostUsd,
  };
}

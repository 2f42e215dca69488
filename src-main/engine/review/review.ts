import type { Finding } from '#contract/finding.ts';
import type { Usage } from '#contract/models.ts';
import { reviewUsageOf, type ReviewResult } from '#contract/review.ts';
import { SpendingCap } from '../models/index.ts';
import { ModelSession, CANCELLED } from './runs/model-session.ts';
import type { ReviewModels, ReviewSetup, Services } from './prepare/setup.ts';
import { estimateOf, prepare } from './prepare/estimate.ts';
import { runFirstStep, type FirstStepRun } from './prepare/first-step.ts';
import type { StaticResults } from './prepare/static-results.ts';
import { PANEL_SIZE, voteOnVerdict } from './verify/consensus.ts';
import { verifyFindings } from './verify/verify.ts';
import { NOTHING_TO_GO_ON } from './result/layers.ts';
import { firstTurns, guessUsage } from './prepare/cost.ts';
import { lookFurther } from './passes/further-looks.ts';
import { Ledger } from './passes/ledger.ts';
import { ruleText } from './passes/plan.ts';
import { pendingOutcome, runPasses } from './passes/run-passes.ts';
import { resultOf, type ModelResults } from './result/result.ts';
import { stricter } from './result/verdict.ts';

export interface Run extends FirstStepRun {
  id: string;
  /** For the reader, from whoever started the run. */
  notes: string[];
  /** Nobody is waiting for a result any more, so the static checks stop too. */
  abandoned: AbortSignal | undefined;
  probe?: Probe;
}

/** What measuring a review needs, and its events do not tell. */
export interface Probe {
  /** Of one request. With no `passId`, it served the refuting pass or a vote. */
  onUsage(usage: Usage, passId: string | undefined): void;
  /** The models' findings as they go to the refuting pass, which then alters them. */
  onSifted(findings: readonly Finding[]): void;
}

async function readWithModels(
  services: Services,
  setup: ReviewSetup,
  reviewModels: ReviewModels,
  statics: StaticResults,
  run: Run,
): Promise<Partial<ModelResults>> {
  const { config, options, effort } = setup;
  const { symbols } = services;
  const { emit, signal } = run;
  const prepared = await prepare(services, setup, reviewModels, statics);
  const { material, answerCache, plan } = prepared;
  const onlyRules = Boolean(options.rules?.length);
  const passes = plan.map((planned) => pendingOutcome(planned).result);
  emit({ type: 'planned', estimate: await estimateOf(services, setup, prepared), passes });

  emit({ type: 'stage', stage: 'reading' });
  const cap = new SpendingCap(setup.maxCostUsd);
  const onUsage = (total: Usage, latest: Usage, passId: string | undefined): void => {
    run.probe?.onUsage(latest, passId);
    emit({ type: 'usage', usage: reviewUsageOf(total) });
  };
  const session = new ModelSession({ material, symbols, answerCache, cap, signal, onUsage });
  const ledger = new Ledger(material, onlyRules ? plan.flatMap(({ pass }) => pass.files) : material.files);
  const runContext = { config, session, answerCache, material, ledger, emit };
  const outcomes = await runPasses(runContext, plan);
  const notes = [...reviewModels.notes];
  if (effort === 'thorough' && plan.length > 0) {
    const further = await lookFurther(
      runContext,
      {
        ...prepared,
        others: reviewModels.panel.slice(1),
        cap,
        estimateUsd: (looks) => guessUsage(firstTurns(symbols, prepared, looks), false).costUsd,
      },
      outcomes,
    );
    outcomes.push(...further.outcomes);
    notes.push(...further.notes);
  }

  const context = {
    ...reviewModels,
    material,
    config,
    symbols,
    session,
    effort,
    groundsOf: ({ reviewers }: { reviewers?: string[] }) =>
      plan.filter(({ pass }) => pass.rule && reviewers?.includes(pass.id)).map(({ pass }) => ruleText(pass)),
  };
  const verified = await verifyFindings(context, outcomes, emit, run.probe?.onSifted);
  const results = {
    ...verified,
    scope: onlyRules || options.paths || effort === 'quick' ? 'partial' : 'full',
    effort,
    ...(options.paths && { paths: options.paths }),
    model: reviewModels.model.info.name,
    notes: [...notes, ...verified.notes],
    passes: outcomes.map(({ result }) => result),
    rules: config.rules,
    ledger: ledger.entries(),
    whyNotRead: (layer) => {
      if (onlyRules) return 'Only the chosen rules ran.';
      if (effort === 'quick') return 'A quick review has no reviewer for this layer.';
      return options.paths ? 'Only part of the change was read.' : NOTHING_TO_GO_ON[layer];
    },
  } satisfies Partial<ModelResults>;
  // With too few providers the vote sends nothing, so it is still held, to record that there was no consensus.
  if (
    effort === 'quick' ||
    (reviewModels.panel.length >= PANEL_SIZE && (plan.length === 0 || signal.aborted))
  )
    return { ...results, usage: reviewUsageOf(session.usage) };

  const { record, failures, verdict } = await voteOnVerdict(
    context,
    await resultOf(statics, {
      ...results,
      incomplete: [...results.incomplete, ...(signal.aborted ? [CANCELLED] : [])],
    }),
  );
  return {
    ...results,
    voted: verdict,
    consensus: [
      ...results.consensus,
      { ...record, finalVerdict: failures.length > 0 ? stricter(verdict, 'incomplete') : verdict },
    ],
    incomplete: [...results.incomplete, ...failures],
    usage: reviewUsageOf(session.usage),
  };
}

/** The whole review, from the static checks to the verdict. */
export async function review(services: Services, setup: ReviewSetup, run: Run): Promise<ReviewResult> {
  const { change, config, reviewModels, options } = setup;
  const statics = await runFirstStep(services, setup, run.abandoned, run);
  let results: Partial<ModelResults> = {};
  if (reviewModels && change.files.length > 0) {
    const { problem } = reviewModels;
    if (problem) run.emit({ type: 'planned', estimate: await estimateOf(services, setup, null), passes: [] });
    results = problem
      ? {
          incomplete: [`${problem.message} ${problem.hint} For the static checks alone, add --no-model.`],
          whyNotRead: () => 'No model could be used.',
        }
      : await readWithModels(services, setup, reviewModels, statics, run);
  }
  return resultOf(statics, {
    ...results,
    runId: run.id,
    issue: options.issue ?? null,
    notes: [...run.notes, ...config.notes, ...(results.notes ?? [])],
    incomplete: [...(results.incomplete ?? []), ...(run.signal.aborted ? [CANCELLED] : [])],
  });
}

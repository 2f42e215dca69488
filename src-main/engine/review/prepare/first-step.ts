import type { Finding } from '#contract/finding.ts';
import type { GateResult, GateRun } from '#contract/gates.ts';
import type { ReviewEvent } from '#contract/review-run.ts';
import { runGates } from '../../gates/index.ts';
import { maskSecretsIn } from '../../platform/secrets/index.ts';
import type { ReviewSetup, Services } from './setup.ts';
import { runStaticStep, withGates, type StaticResults } from './static-results.ts';
import { withTypes } from './type-results.ts';

export interface FirstStepRun {
  /** Stops the gates and the models. The review still ends in a result. */
  signal: AbortSignal;
  emit(event: ReviewEvent): void;
}

/** After a cancel, the gates that had ended keep their results. */
async function gateResults(
  { env }: Services,
  { change, config, options, reviewModels }: ReviewSetup,
  run: FirstStepRun | undefined,
): Promise<GateRun> {
  const supplied = options.gateResults;
  const isRunning = run !== undefined && Boolean(options.runGates) && change.files.length > 0;
  if (isRunning) run.emit({ type: 'stage', stage: 'gates' });
  const panel = isRunning ? (reviewModels?.panel ?? []) : [];
  const keys = await Promise.all(panel.map((model) => model.storedKey()));
  const ended: GateResult[] = [];
  return runGates(change, config, {
    run: isRunning,
    supplied,
    env,
    knownSecrets: keys.filter((key) => key !== null),
    signal: run?.signal,
    onProgress(progress) {
      if (progress.type === 'gate') ended.push(progress.result);
      run?.emit({ type: 'gate', progress });
    },
  }).catch(async (error: unknown) => {
    if (!run?.signal.aborted) throw error;
    const unrun = await runGates(change, config, { run: false, supplied });
    return {
      ...unrun,
      gates: unrun.gates.map((gate) => ended.findLast(({ name }) => name === gate.name) ?? gate),
    };
  });
}

/** A cancel stops the type checkers, and the quick rules' findings stay. */
async function addTypeErrors(
  services: Services,
  { config, options }: ReviewSetup,
  quick: StaticResults,
  signal: AbortSignal | undefined,
  run: FirstStepRun | undefined,
): Promise<StaticResults> {
  const unchecked: StaticResults = {
    ...quick,
    typesUnchecked: true,
    notes: [...quick.notes, 'Types were not checked.'],
  };
  if (options.types === false) return unchecked;
  const either = AbortSignal.any([signal ?? [], run?.signal ?? []].flat());
  return withTypes(quick, config.ignored, services, either).catch((error: unknown) => {
    if (!run?.signal.aborted) throw error;
    return unchecked;
  });
}

function findWithheldDocuments(
  { models }: Services,
  { config }: ReviewSetup,
  { excluded }: StaticResults,
): Pick<StaticResults, 'withheldRequirements' | 'withheldConventions'> {
  const whyWithheld = models.withheldPaths();
  const withheldOf = (documents: readonly { path: string }[]): string[] =>
    documents
      .map(({ path }) => path)
      .filter((path) => whyWithheld(path) !== null || excluded.some((file) => file.path === path));
  return {
    // A document that counts only because the change edits it is covered, or excused, as any changed file is.
    withheldRequirements: withheldOf(config.requirements.filter(({ matchedBy }) => matchedBy !== 'change')),
    withheldConventions: withheldOf(config.architecture),
  };
}

/** The quick static rules, the type checkers, then the gates. Without a `run`, as for an estimate, the gates are listed and none is run. */
export async function runFirstStep(
  services: Services,
  setup: ReviewSetup,
  signal?: AbortSignal,
  run?: FirstStepRun,
): Promise<StaticResults> {
  const announce = async (findings: Finding[]): Promise<void> => {
    if (run) for (const finding of await maskSecretsIn(findings)) run.emit({ type: 'finding', finding });
  };
  run?.emit({ type: 'stage', stage: 'static' });
  const quick = await runStaticStep(setup.change, setup.config.ignored, services.symbols, signal);
  await announce(quick.findings);
  const ungated = await addTypeErrors(services, setup, quick, signal, run);
  await announce(ungated.findings.filter((finding) => !quick.findings.includes(finding)));
  const statics = await withGates(ungated, await gateResults(services, setup, run));
  await announce(statics.findings.slice(ungated.findings.length));
  return {
    ...statics,
    unreadDocuments: setup.config.unreadDocuments,
    ...findWithheldDocuments(services, setup, statics),
  };
}

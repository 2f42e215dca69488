// One change, reviewed by the real pipeline and marked against its labels.
import { join } from 'node:path';
import pMap from 'p-map';
import { AssayError } from '#contract/errors.ts';
import type { Finding } from '#contract/finding.ts';
import { addUsage, NO_USAGE, type Usage } from '#contract/models.ts';
import type { Settings } from '#contract/settings.ts';
import type { App } from '../../src-main/api/index.ts';
import { modelsOf } from '../../src-main/api/parts/models.ts';
import { loadChange } from '../../src-main/engine/change/index.ts';
import { findCommit, findMergeBase, type Repo } from '../../src-main/engine/git/index.ts';
import { bySeverityThenPlace } from '../../src-main/engine/triage/index.ts';
import type { Model, Models } from '../../src-main/engine/models/index.ts';
import { setUpReview, review } from '../../src-main/engine/review/index.ts';
import { openScratchStore } from '../../src-main/engine/platform/store/index.ts';
import { Symbols } from '../../src-main/engine/code/symbols/index.ts';
import { scratchFolder } from '../support/program.ts';
import type { Case, Label } from './dataset.ts';
import { openClone } from './input.ts';
import { judgeByMeaning, judgeByPlace } from './judge.ts';
import { Recording } from './recording.ts';

export type PromptKind = Settings['reviewPrompt'];

export interface Setup {
  app: App;
  clones: string;
  /** `PROVIDER/ID`. Undefined is the user's default model, and false is none. */
  model: string | undefined | false;
  /** False matches by place. */
  judge: string | undefined | false;
  maxCostUsd: number;
  recordings?: { folder: string; mode: 'record' | 'replay' };
}

export interface Marked {
  finding: Finding;
  covers: Label[];
}

/** `usage` and `timesMs` are by pass id, and by these. */
export const PARTS = { static: 'static', reading: 'until refuting', refuting: 'refuting', all: 'all' };

export interface Trial {
  id: string;
  prompt: PromptKind;
  model: string | null;
  judge: string | null;
  labels: Label[];
  /** Without the refuting pass and the votes, and with them. */
  unrefuted: Marked[];
  refuted: Marked[];
  usage: Record<string, Usage>;
  judgeUsage: Usage;
  timesMs: Record<string, number> | null;
  /** What went unchecked. */
  gaps: string[];
}

const CONCURRENT_RULINGS = 4;

export async function requireModel(models: Models, name: string | undefined): Promise<Model> {
  const choice = await models.choose(name);
  if (choice.kind === 'ready') return choice.model;
  const { code, message, hint } = choice.problem;
  throw new AssayError(code, message, { hint });
}

/** As a pull request shows it. A shallow snapshot has no merge base, and then the base is taken as it is. */
async function rangeOf(repo: Repo, one: Case) {
  const [target, head] = [await findCommit(repo, one.base), await findCommit(repo, one.tip)];
  const base = (await findMergeBase(repo, target, head)) ?? target;
  return { branch: head, head, baseRef: base, base, uncommitted: false };
}

/** With a store and a cache of its own, so that nothing is reused and the user's history is left alone. */
async function measuredReview(setup: Setup, models: Models, one: Case, reviewPrompt: PromptKind) {
  const { app, clones, model, maxCostUsd } = setup;
  await using held = new AsyncDisposableStack();
  const repo = held.adopt(await openClone(clones, one.repo, [one.base, one.tip]), ({ blobs }) =>
    blobs.close(),
  );
  const services = {
    db: held.adopt(openScratchStore(), (db) => void db.close()),
    symbols: held.adopt(new Symbols(scratchFolder()), (symbols) => symbols.close()),
    models,
    settings: { ...app.settings.read(), reviewPrompt },
    env: app.env,
  };
  const start = performance.now();
  const change = held.use(await loadChange(repo, await rangeOf(repo, one)));
  const options = { useModel: model !== false, model: model || undefined, maxCostUsd };

  const usage: Record<string, Usage> = {};
  const timesMs: Record<string, number> = {};
  const starts = new Map<string, number>();
  const note = (part: string) => (timesMs[part] = performance.now() - (starts.get(part) ?? start));
  let sifted: readonly Finding[] = [];
  const result = await review(services, await setUpReview(services, change, options), {
    id: one.id,
    notes: [],
    signal: new AbortController().signal,
    abandoned: undefined,
    emit(event) {
      if (event.type === 'planned') note(PARTS.static);
      if (event.type !== 'pass') return;
      if (!starts.has(event.pass.id)) starts.set(event.pass.id, performance.now());
      note(event.pass.id);
    },
    probe: {
      onUsage(latest, passId) {
        for (const part of [PARTS.all, ...(passId ? [passId, PARTS.reading] : [PARTS.refuting])])
          usage[part] = addUsage(usage[part] ?? NO_USAGE, latest);
      },
      onSifted(findings) {
        sifted = structuredClone(findings);
        note(PARTS.reading);
      },
    },
  });
  timesMs[PARTS.static] ??= note(PARTS.all);
  timesMs[PARTS.reading] ??= note(PARTS.all);
  timesMs[PARTS.refuting] = note(PARTS.all) - timesMs[PARTS.reading];
  const unrefuted = [...result.findings.filter(({ source }) => source !== 'model'), ...sifted];
  return { result, unrefuted, usage, timesMs };
}

export async function runTrial(setup: Setup, one: Case, prompt: PromptKind): Promise<Trial> {
  const { app, recordings } = setup;
  const file = `${one.id.replace('#', '/')}-${one.tip.slice(0, 8)}-${prompt}.json`;
  using recording = recordings && new Recording(join(recordings.folder, file), recordings.mode);
  const models = recording?.models(modelsOf(app)) ?? modelsOf(app);
  if (setup.model !== false) await requireModel(models, setup.model);
  const judgeModel = setup.judge === false ? null : await requireModel(models, setup.judge);

  const { result, unrefuted, usage, timesMs } = await measuredReview(setup, models, one, prompt);
  const trueTimes = recording ? recording.trueTimes(result.model ?? PARTS.static, timesMs) : timesMs;
  recording?.requireWhole();
  // Scoring a provider's outage as a review that found nothing would measure the network.
  if (result.passes.length > 0 && result.passes.every(({ status }) => status === 'failed')) {
    throw new AssayError('NO_ANSWER', 'No pass gave an answer.', { hint: result.passes[0].detail });
  }

  const judge = judgeModel ? judgeByMeaning(one.labels, judgeModel) : judgeByPlace(one.labels);
  const mark = (findings: Finding[]) =>
    pMap(
      findings.toSorted(bySeverityThenPlace),
      async (finding) => ({ finding, covers: await judge.covered(finding) }),
      { concurrency: CONCURRENT_RULINGS },
    ).finally(() => recording?.requireWhole());
  const failed = result.coverage.skipped.filter(({ kind }) => kind === 'failed');
  return {
    id: one.id,
    prompt,
    model: result.model,
    judge: judgeModel?.info.name ?? null,
    labels: one.labels,
    unrefuted: await mark(unrefuted),
    refuted: await mark(result.findings),
    usage,
    judgeUsage: judge.usage,
    timesMs: trueTimes,
    gaps: [...result.incomplete, ...failed.map(({ path, reason }) => `${path}: ${reason}`)],
  };
}

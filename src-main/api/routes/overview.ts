import { AssayError } from '#contract/errors.ts';
import type { Analysis } from '#contract/overview.ts';
import type { Change } from '../../engine/change/index.ts';
import { AnswerStore } from '../../engine/models/index.ts';
import { Source, subjectOfChange } from '../../engine/models/tools/index.ts';
import {
  analyseChange,
  estimateNarration,
  narrate,
  readNarration,
  sketchChange,
  type NarrationInput,
} from '../../engine/overview/index.ts';
import type { App } from '../app.ts';
import { classifiedFilesOf } from '../parts/file-kinds.ts';
import { modelsOf } from '../parts/models.ts';
import { openChangesOf } from '../parts/open-changes.ts';
import { openRunStore } from '../parts/store.ts';
import { symbolsOf } from '../parts/symbols.ts';
import { procedure } from '../procedure.ts';

const { overview } = procedure;

/** Only finished ones: a request that is aborted must not fail another. */
const analyses = new WeakMap<Change, Analysis>();

const changeIn = (app: App, { changeId }: { changeId: string }): Change =>
  openChangesOf(app).get(changeId).change;
const answersOf = (app: App): AnswerStore => new AnswerStore(openRunStore(app).db);

async function analyse(app: App, change: Change, signal?: AbortSignal): Promise<Analysis> {
  const classified = await classifiedFilesOf(app, change);
  const symbols = await symbolsOf(app).of(change, signal);
  const analysis = await analyseChange({ change, symbols, signal }, classified);
  analyses.set(change, analysis);
  return analysis;
}

async function prepareNarration(
  app: App,
  input: { changeId: string; description?: string | undefined },
  signal?: AbortSignal,
): Promise<NarrationInput> {
  const [change, models] = [changeIn(app, input), modelsOf(app)];
  const choice = await models.choose();
  if (choice.kind === 'none') {
    const { code, message, hint } = choice.problem;
    throw new AssayError(code, message, { hint });
  }
  return {
    change,
    chapters: (analyses.get(change) ?? (await analyse(app, change, signal))).chapters,
    description: input.description ?? '',
    source: new Source(subjectOfChange(change), models.withheldPaths()),
    model: choice.model,
  };
}

export default {
  sketch: overview.sketch.handler(({ context: { app }, input }) => sketchChange(changeIn(app, input))),
  analyse: overview.analyse.handler(({ context: { app }, input, signal }) =>
    analyse(app, changeIn(app, input), signal),
  ),
  narration: overview.narration.handler(({ context: { app }, input }) =>
    readNarration(answersOf(app), changeIn(app, input)),
  ),
  estimateNarration: overview.estimateNarration.handler(async ({ context: { app }, input, signal }) =>
    estimateNarration(await prepareNarration(app, input, signal)),
  ),
  narrate: overview.narrate.handler(async ({ context: { app }, input, signal }) =>
    narrate(answersOf(app), await prepareNarration(app, input, signal), {
      maxCostUsd: app.settings.read().reviewMaxCostUsd,
      signal,
    }),
  ),
};

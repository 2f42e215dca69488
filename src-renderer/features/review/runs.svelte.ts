import { createContext, onDestroy } from 'svelte';
import { problemOf, type Problem } from '#contract/errors.ts';
import { noticeOf } from '#contract/notify.ts';
import type { FetchedPull } from '#contract/pulls.ts';
import { finishReview, type ReviewOptions, type RunSummary, type StoredRun } from '#contract/review-run.ts';
import { outcomeWords, scopeWords } from '#contract/review-wording.ts';
import type { ReviewResult } from '#contract/review.ts';
import { takeTurns } from '#contract/turns.ts';
import { client, notifyInBrowser, Resource } from '../../client/index.ts';
import { commands, useCommands } from '../../commands/index.ts';
import { announce, toast } from '../../ui/index.ts';
import { getTriage } from '../findings/index.ts';
import { getWorkspace } from '../workspace/index.ts';
import { LiveRun } from './live-run.svelte.ts';
import { saveReport } from './report-actions.ts';
import { runLabel } from './run-label.ts';

/** Other processes write runs too, and tell nobody. */
const POLL_MS = 2000;

/** The open change's unattended reviews: the stored ones, and the one that this window is running. */
export class Runs {
  /** Newest first. Undefined until they are first listed. */
  all = $state.raw<readonly RunSummary[]>();
  live = $state.raw<LiveRun>();
  /** What the start dialog opens with. It is closed while this is undefined. */
  proposal = $state.raw<ReviewOptions>();
  /** Why the last run could not start or go on. */
  problem = $state.raw<Problem>();
  listProblem = $state.raw<Problem>();
  chosenId = $state<string>();
  readonly stored: Resource<StoredRun>;
  /** The change's pull request, whose description and issues are requirements. */
  readonly pull: Resource<FetchedPull | null>;
  readonly #workspace = getWorkspace();
  readonly #closed = new AbortController();
  /** Listings take turns, so that a slow one cannot put back an older list. */
  readonly #inTurn = takeTurns();
  #justFinished = $state.raw<ReviewResult>();

  /** By default the newest, but a hook's static run does not push aside one that a model read. */
  readonly shown = $derived(
    this.all?.find(({ id }) => id === this.chosenId) ??
      this.all?.find(({ isCurrent, outcome }) => isCurrent && outcome?.scope !== 'static') ??
      this.all?.[0],
  );
  readonly #shownId = $derived(this.shown?.outcome ? this.shown.id : undefined);
  readonly result = $derived.by(
    () =>
      [this.stored.value?.result, this.#justFinished].find((result) => result?.runId === this.shown?.id) ??
      undefined,
  );
  /** The result whose findings can be placed in the diff. */
  readonly currentResult = $derived(this.shown?.isCurrent && !this.live ? this.result : undefined);

  /** Made while a component is being set up. */
  constructor(pull: Resource<FetchedPull | null>) {
    this.pull = pull;
    const { change, layout, repo } = this.#workspace;
    const triage = getTriage();
    this.stored = new Resource((signal) => {
      void triage.revision;
      const runId = this.#shownId;
      return runId ? client.review.get({ runId, changeId: change?.id }, { signal }) : null;
    });
    if (change) void this.#poll();
    onDestroy(() => this.#closed.abort());
    useCommands({
      'run.start': { run: () => (this.proposal = { useModel: true }), enabled: () => this.canStart },
      'run.cancel': { run: () => this.#cancel(), enabled: () => this.live?.id !== undefined },
      'run.show': () => layout.showPanel('review'),
      'run.saveReport': {
        run: () => this.result && saveReport(repo.root, this.result),
        enabled: () => this.result !== undefined,
      },
    });
  }

  get canStart(): boolean {
    return !this.live && Boolean(this.#workspace.change?.files.length);
  }

  /** A yes to the gates is never carried over, and `fresh` would pay for finished work again. */
  resume({ options }: RunSummary): void {
    this.proposal = { ...options, runGates: false, fresh: false };
  }

  async start(options: ReviewOptions): Promise<void> {
    const { change, layout } = this.#workspace;
    if (!change || this.live) return;
    const live = new LiveRun();
    [this.live, this.proposal, this.problem] = [live, undefined, undefined];
    layout.showPanel('review');
    try {
      const events = await client.review.run(
        { changeId: change.id, ...options },
        { signal: this.#workspace.left.signal },
      );
      this.#justFinished = await finishReview(events, (event) => live.take(event));
      announce(`Finished: ${outcomeWords(this.#justFinished)}, ${scopeWords(this.#justFinished)}`);
      const { name } = this.#workspace.repo;
      notifyInBrowser(noticeOf(this.#justFinished, name), name, () => commands.run('findings.show'));
    } catch (error) {
      this.problem = problemOf(error);
    }
    await this.#list();
    [this.live, this.chosenId] = [undefined, undefined];
    if (this.shown?.id !== live.id) this.chosenId = live.id;
  }

  async #cancel(): Promise<void> {
    const { live } = this;
    if (!live?.id) return;
    live.cancelling = true;
    await client.review.cancel({ runId: live.id });
  }

  async #poll(): Promise<void> {
    while (!this.#closed.signal.aborted) {
      if (!this.all || !document.hidden) await this.#list();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  #list(): Promise<void> {
    return this.#inTurn(() => this.#listNow());
  }

  async #listNow(): Promise<void> {
    const { change } = this.#workspace;
    if (!change || this.#closed.signal.aborted) return;
    try {
      const runs = await client.review.runs({ changeId: change.id }, { signal: this.#closed.signal });
      this.#tellOfNews(runs);
      if (JSON.stringify(runs) !== JSON.stringify(this.all)) this.all = runs;
      this.listProblem = undefined;
    } catch (error) {
      this.listProblem = problemOf(error);
    }
  }

  #tellOfNews(runs: readonly RunSummary[]): void {
    const { all: before, live } = this;
    const isNew = ({ id, outcome }: RunSummary): boolean =>
      outcome !== null &&
      id !== live?.id &&
      before !== undefined &&
      !before.some((known) => known.id === id && known.outcome);
    const news = runs.find(isNew);
    if (!news) return;
    const show = (): void => {
      this.chosenId = news.id;
      this.#workspace.layout.showPanel('review');
    };
    toast(`A run on this branch finished: ${runLabel(news)}`, { action: { label: 'Show', run: show } });
  }
}

export const [getRuns, setRuns] = createContext<Runs>();

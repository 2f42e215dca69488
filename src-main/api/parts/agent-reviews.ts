import { LRUCache } from 'lru-cache';
import { rememberUnlessFailed } from '#contract/remember.ts';
import type { ReviewBasis } from '#contract/review-run.ts';
import { withoutCaches, type Change } from '../../engine/change/index.ts';
import { AgentReview, findSavedRun, RunLog, runNotFound, type SavedRun } from '../../engine/review/index.ts';
import { appPart, type App } from '../app.ts';
import { repoAt } from './repos.ts';
import { servicesOf } from './reviews.ts';
import { loadChangeIn } from './snapshots.ts';

/** The little that a review needs in order to go on. Its change stays open, so later edits cannot shift it. */
interface Unfinished {
  saved: SavedRun;
  change: Change;
}

/** A prepared review holds its change's parsed code and prompts. Any other is prepared again when it is next used. */
const REVIEWS_KEPT_PREPARED = 3;

/** The reviews that outside agents have started and not finished. */
class AgentReviews {
  readonly #app: App;
  readonly #runs: RunLog;
  readonly #unfinished = new Map<string, Promise<Unfinished>>();
  readonly #prepared = new LRUCache<string, Promise<AgentReview>>({ max: REVIEWS_KEPT_PREPARED });

  constructor(app: App) {
    this.#app = app;
    // This also starts the parts that a review uses, so that they close after it.
    this.#runs = new RunLog(servicesOf(app).db);
  }

  /** Takes over `change`, and disposes of it when the review ends or cannot start. */
  async start(
    change: Change,
    agent: { name: string; isPaged: boolean },
    basis: ReviewBasis,
  ): Promise<AgentReview> {
    try {
      const review = await AgentReview.start(servicesOf(this.#app), withoutCaches(change), agent, basis);
      this.#unfinished.set(review.runId, Promise.resolve({ saved: review.saved, change }));
      this.#prepared.set(review.runId, Promise.resolve(review));
      return review;
    } catch (error) {
      await change[Symbol.asyncDispose]();
      throw error;
    }
  }

  /** One that this process started, or else one that another process saved. */
  async find(runId: string): Promise<AgentReview> {
    if (this.#runs.hasResult(runId)) {
      await this.forget(runId);
      throw runNotFound(runId);
    }
    const review = await rememberUnlessFailed(this.#prepared, runId, async () => {
      const { saved, change } = await rememberUnlessFailed(this.#unfinished, runId, () => this.#load(runId));
      return AgentReview.resume(servicesOf(this.#app), withoutCaches(change), saved);
    });
    await review.catchUp();
    return review;
  }

  async forget(runId: string): Promise<void> {
    const loading = this.#unfinished.get(runId);
    this.#unfinished.delete(runId);
    this.#prepared.delete(runId);
    await (await loading?.catch(() => null))?.change[Symbol.asyncDispose]();
  }

  /** Each run shows as interrupted until a process resumes it. */
  async suspendAll(): Promise<void> {
    await Promise.allSettled([...this.#prepared.values()]);
    for (const runId of this.#unfinished.keys()) {
      this.#runs.stop(runId, 'interrupted');
      await this.forget(runId);
    }
  }

  async #load(runId: string): Promise<Unfinished> {
    const saved = findSavedRun(servicesOf(this.#app).db, runId);
    if (!saved) throw runNotFound(runId);
    return { saved, change: await loadChangeIn(await repoAt(this.#app, saved.root), saved.range) };
  }
}

export const agentReviewsOf = appPart(
  (app) => new AgentReviews(app),
  (reviews) => reviews.suspendAll(),
);

import { AssayError } from '#contract/errors.ts';
import type { ResolvedRange } from '#contract/range.ts';
import { remember } from '#contract/remember.ts';
import { describeSaved, type ExitResult, type ReviewModeStatus } from '#contract/review-mode.ts';
import { takeTurns } from '#contract/turns.ts';
import {
  enterReview,
  exitReview,
  hasLockFile,
  lockReview,
  mentionSaved,
  readJournal,
  requireWorkTree,
  reviewStatus,
  undoEntry,
  type EnterStep,
  type ExitOptions,
  type ReviewLock,
} from '../../engine/review-mode/index.ts';
import type { Repo } from '../../engine/git/index.ts';
import { appPart, type App } from '../app.ts';
import { openChangesOf, type HeldChange } from './open-changes.ts';
import { loadChangeIn } from './snapshots.ts';

export type OpenStep = EnterStep | 'read';

export interface Opening {
  range: ResolvedRange;
  onStep: (step: OpenStep) => void;
  signal: AbortSignal | undefined;
}

export interface Opened {
  held: HeldChange;
  /** The review that was exited to make way. */
  left: ExitResult;
}

const NOT_IN_REVIEW: ExitResult = { returnedTo: null, savedBranches: [] };

/** Opens and closes one repository's changes, one request at a time, and owns its review while one is open. */
class RepoSession {
  readonly #repo: Repo;
  readonly #changes: ReturnType<typeof openChangesOf>;
  #lock: ReviewLock | undefined;
  readonly #queue = takeTurns();

  constructor(app: App, repo: Repo) {
    this.#repo = repo;
    this.#changes = openChangesOf(app);
  }

  get ownsReview(): boolean {
    return this.#lock !== undefined;
  }

  status(): Promise<ReviewModeStatus> {
    return this.#inTurn(() => reviewStatus(this.#repo, this.ownsReview));
  }

  /** Leaves the review with no owner. */
  enter(range: ResolvedRange): Promise<ExitResult> {
    return this.#inTurn(async () => {
      const left = await this.#enter(range, () => undefined);
      await this.#changes.release(this.#repo.root);
      return left;
    });
  }

  openInReviewMode({ range, onStep, signal }: Opening): Promise<Opened> {
    return this.#inTurn(async () => {
      signal?.throwIfAborted();
      const left = await this.#enter(range, onStep);
      try {
        onStep('read');
        const change = await loadChangeIn(this.#repo, range, signal);
        return { held: await this.#changes.hold(change, 'reviewMode'), left };
      } catch (cause) {
        throw mentionSaved(await undoEntry(this.#repo, cause), left);
      }
    });
  }

  /** A review that this process does not own is left as it is. */
  openReadOnly({ range, onStep, signal }: Opening): Promise<Opened> {
    return this.#inTurn(async () => {
      signal?.throwIfAborted();
      const left = this.ownsReview ? await this.#exit() : NOT_IN_REVIEW;
      try {
        onStep('read');
        const change = await loadChangeIn(this.#repo, range, signal);
        return { held: await this.#changes.hold(change, 'readOnly'), left };
      } catch (error) {
        throw mentionSaved(error, left);
      }
    });
  }

  resume(): Promise<HeldChange> {
    return this.#inTurn(async () => {
      this.#lock ??= await lockReview(this.#repo);
      const status = await reviewStatus(this.#repo, true);
      if (status.state !== 'reviewing') throw cannotResume(status.state);
      return (
        this.#heldInReviewMode() ??
        this.#changes.hold(await loadChangeIn(this.#repo, status.range), 'reviewMode')
      );
    });
  }

  exit(): Promise<ExitResult> {
    return this.#inTurn(async () =>
      readJournal(this.#repo) || this.ownsReview || hasLockFile(this.#repo) ? this.#exit() : NOT_IN_REVIEW,
    );
  }

  /** Fails if that change is no longer the open one. */
  close(changeId: string): Promise<ExitResult> {
    return this.#inTurn(async () => {
      if (this.#changes.get(changeId).mode === 'reviewMode') return this.#exit();
      await this.#changes.release(this.#repo.root);
      return NOT_IN_REVIEW;
    });
  }

  /** For a window or process that is going away: a review that cannot be exited is left for recovery. */
  leave(): Promise<ExitResult> {
    return this.#inTurn(async () => {
      try {
        return this.ownsReview ? await this.#exit({ keepSwitchedBranch: true }) : NOT_IN_REVIEW;
      } finally {
        await this.#changes.release(this.#repo.root);
      }
    });
  }

  async #enter(range: ResolvedRange, onStep: (step: EnterStep) => void): Promise<ExitResult> {
    requireWorkTree(this.#repo);
    const left = await this.#exit();
    try {
      await enterReview(this.#repo, range, onStep);
      return left;
    } catch (error) {
      throw mentionSaved(error, left);
    }
  }

  async #exit(options?: ExitOptions): Promise<ExitResult> {
    this.#lock ??= await lockReview(this.#repo);
    const left = await exitReview(this.#repo, options);
    if (this.#heldInReviewMode()) await this.#changes.release(this.#repo.root);
    return left;
  }

  #heldInReviewMode(): HeldChange | undefined {
    const held = this.#changes.inRepo(this.#repo.root);
    return held?.mode === 'reviewMode' ? held : undefined;
  }

  /** Between requests, the lock is held exactly while a change is open in review mode. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#queue(() =>
      work().finally(() => {
        if (this.#heldInReviewMode()) return;
        this.#lock?.release();
        this.#lock = undefined;
      }),
    );
  }
}

function cannotResume(state: 'idle' | 'interrupted'): AssayError {
  return state === 'idle'
    ? new AssayError('NOT_IN_REVIEW', 'There is no review in progress to resume.', {
        hint: 'Choose a change to review.',
      })
    : new AssayError('REVIEW_INTERRUPTED', 'This review was interrupted, so it cannot be resumed.', {
        hint: 'Exit it, which keeps any edits, then start it again.',
      });
}

const sessionsOf = appPart(
  (app) => {
    // Started first so that it closes last: an exit needs to know what is open.
    openChangesOf(app);
    return { app, byRoot: new Map<string, RepoSession>() };
  },
  async ({ app, byRoot }) => {
    const outcomes = await Promise.allSettled(byRoot.values().map((session) => session.leave()));
    const saved = outcomes.flatMap((outcome) => ('value' in outcome ? outcome.value.savedBranches : []));
    if (saved.length > 0) app.notices.push(describeSaved(saved));
    for (const outcome of outcomes) if ('reason' in outcome) throw outcome.reason;
  },
);

export function repoSessionOf(app: App, repo: Repo): RepoSession {
  return remember(sessionsOf(app).byRoot, repo.root, () => new RepoSession(app, repo));
}

/** Closes the change that is open at `root`, and exits its review if this process owns it. */
export async function leaveRepo(app: App, root: string): Promise<ExitResult> {
  return (await sessionsOf(app).byRoot.get(root)?.leave()) ?? NOT_IN_REVIEW;
}

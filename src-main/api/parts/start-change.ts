import type { StartEvent, StartStep } from '#contract/change.ts';
import { pullNumberOf } from '#contract/pulls.ts';
import { isEmptyRange, type Range, type ResolvedRange } from '#contract/range.ts';
import type { OpenMode } from '#contract/repo.ts';
import { shortId } from '#contract/wording.ts';
import { resolveRange } from '../../engine/change/index.ts';
import { requireWorkTree, reviewHoldingHead, reviewStatus } from '../../engine/review-mode/index.ts';
import type { Repo } from '../../engine/git/index.ts';
import { streamEvents } from '../../engine/platform/events/index.ts';
import type { App } from '../app.ts';
import { describeHeld } from './open-changes.ts';
import { repoAt } from './repos.ts';
import { repoSessionOf, type OpenStep } from './review-mode.ts';
import { rangeIn } from './snapshots.ts';
import { repoHistoryOf } from './store.ts';

const READ_ONLY_STEPS: [OpenStep, string][] = [['read', 'Read the change']];

function reviewModeSteps({ branch }: ResolvedRange): [OpenStep, string][] {
  return [
    ['verify', 'Verify that the working tree is clean'],
    ['checkOut', `Check out ${branch}`],
    ['stage', 'Stage the change'],
    ...READ_ONLY_STEPS,
  ];
}

function progress(steps: [OpenStep, string][], running: OpenStep): StartEvent {
  const current = steps.findIndex(([step]) => step === running);
  const stateAt = (at: number): StartStep['state'] =>
    at < current ? 'done' : at === current ? 'running' : 'waiting';
  return { type: 'progress', steps: steps.map(([, label], at) => ({ label, state: stateAt(at) })) };
}

/** Uncommitted work is read after this process's review has been exited, so it lies on the original branch. */
async function rangeToOpen(app: App, repo: Repo, range: Range): Promise<ResolvedRange> {
  const review =
    range.uncommitted && repoSessionOf(app, repo).ownsReview ? await reviewHoldingHead(repo) : null;
  if (!review?.original.commit) return rangeIn(app, repo, range);
  const { branch, commit } = review.original;
  return resolveRange(repo, range, { branch: branch ?? shortId(commit), commit });
}

/** Read-only is then the only choice, so it is not remembered as the user's preference. */
async function isReviewedElsewhere(repo: Repo): Promise<boolean> {
  const status = await reviewStatus(repo).catch(() => null);
  return status !== null && status.state !== 'idle' && status.owner === 'other';
}

/** The work goes on if the caller stops listening, so review mode is never left half entered. */
export async function* startChange(
  app: App,
  request: { repo: string; range: Range; mode: OpenMode; remembersMode: boolean },
  signal?: AbortSignal,
): AsyncGenerator<StartEvent, void> {
  const repo = await repoAt(app, request.repo);
  const range = await rangeToOpen(app, repo, request.range);
  const history = repoHistoryOf(app);
  const entering = request.mode === 'reviewMode' && !range.uncommitted && !isEmptyRange(range);
  if (request.mode === 'reviewMode') requireWorkTree(repo);

  const session = repoSessionOf(app, repo);
  const steps = entering ? reviewModeSteps(range) : READ_ONLY_STEPS;
  const { events, result } = streamEvents((emit: (event: StartEvent) => void) => {
    const opening = { range, signal, onStep: (step: OpenStep) => emit(progress(steps, step)) };
    return entering ? session.openInReviewMode(opening) : session.openReadOnly(opening);
  });
  yield* events;
  const { held, left } = await result;
  // Pull requests open read-only whatever the user prefers for branches.
  const isBranch = !range.uncommitted && pullNumberOf(range.branch) === null;
  const isModeChosen = request.remembersMode && isBranch && (entering || !(await isReviewedElsewhere(repo)));
  if (isModeChosen) history.rememberMode(repo.root, request.mode);
  if (request.range.base && !range.uncommitted)
    history.rememberBase(repo.root, range.branch, request.range.base, range.head);
  yield {
    type: 'ready',
    change: describeHeld(held),
    savedBranches: left.savedBranches,
    ...(isModeChosen && { preferredMode: request.mode }),
  };
}

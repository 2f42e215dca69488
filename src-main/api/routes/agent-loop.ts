import { requestNotice } from '#contract/agent-loop.ts';
import { AssayError } from '#contract/errors.ts';
import type { Finding } from '#contract/finding.ts';
import type { ReviewRequest } from '#contract/triage.ts';
import type { Change } from '../../engine/change/index.ts';
import { findBranchInRebase } from '../../engine/git/index.ts';
import { maskSecrets } from '../../engine/platform/secrets/index.ts';
import { formatBatch } from '../../engine/review/report/index.ts';
import {
  findLastAnswer,
  followBranch,
  hasUnreadAnswer,
  markReceived,
  prepareBatch,
  readBatch,
  reviewerName,
  reviewKeyOf,
  ReviewRequests,
  type Batch,
  type ReviewKey,
} from '../../engine/triage/index.ts';
import type { App } from '../app.ts';
import { modelsOf } from '../parts/models.ts';
import { repoAt } from '../parts/repos.ts';
import { reviewedTipsOf } from '../parts/reviewed-tips.ts';
import { changeAt, commentedChangeAt } from '../parts/snapshots.ts';
import { openStore, repoHistoryOf, waitUntil, watchStore } from '../parts/store.ts';
import { procedure } from '../procedure.ts';

/** Long enough for an open window to notice a request, even one that shows another repository. */
const SHOWN_WITHIN_MS = 3000;

async function keyAt(app: App, { repo, branch }: { repo: string; branch: string }): Promise<ReviewKey> {
  return reviewKeyOf(openStore(app), { repo: await repoAt(app, repo), range: { branch } });
}

const describe = (app: App, change: Change, batch: Batch): { text: string; items: number } => ({
  text: formatBatch(change, batch, modelsOf(app).withheldPaths()),
  items: batch.comments.length,
});

async function prepare(
  app: App,
  change: Change,
  { findings, note }: { findings: Finding[]; note: string },
): ReturnType<typeof prepareBatch> {
  return prepareBatch(openStore(app), change, {
    findings,
    note,
    who: await reviewerName(change.repo, app.env),
  });
}

/** Work trees with a detached HEAD at one commit share a review, whatever each has on disk. */
function requireOwnReview({ repo, range }: Change, waiting: ReviewRequest | null): void {
  const isDetached = range.uncommitted && range.head.startsWith(range.branch);
  if (!isDetached || !waiting || waiting.root === repo.root) return;
  throw new AssayError(
    'REQUEST_WAITING',
    `This work has no branch, and the work in ${waiting.root} is already waiting for a review as ${range.branch}.`,
    { hint: 'Give it a branch with `git switch -c NAME`, then ask again.' },
  );
}

export default {
  request: procedure.agentLoop.request.handler(async ({ context: { app }, input, signal }) => {
    await using change = await changeAt(app, input, signal);
    const { repo, range, files } = change;
    const rebased = input.range.branch === undefined ? await findBranchInRebase(repo) : undefined;
    if (rebased !== undefined) {
      throw new AssayError('REBASE_UNFINISHED', `The rebase of ${rebased} is not finished.`, {
        hint: 'Run `git rebase --continue` or `git rebase --abort`, then ask again.',
      });
    }
    if (files.length === 0) {
      throw new AssayError(
        'NOTHING_TO_REVIEW',
        range.baseRef === range.branch
          ? `There are no changes on ${range.branch}.`
          : `There are no changes between ${range.baseRef} and ${range.branch}.`,
        {
          hint: 'Make the change first, or give another base.',
        },
      );
    }
    const db = openStore(app);
    await followBranch(db, change);
    repoHistoryOf(app).recordOpened(repo.root);
    const requests = new ReviewRequests(db);
    requireOwnReview(change, requests.find(reviewKeyOf(db, change)));
    const request = requests.add(reviewKeyOf(db, change), {
      root: repo.root,
      // The person may open it after another branch has been checked out.
      range: { ...input.range, branch: input.range.branch ?? range.branch },
      agent: input.agent,
      message: await maskSecrets(input.message.trim().toWellFormed()),
      isFollowUp: (findLastAnswer(db, change)?.tree ?? change.tip.tree) !== change.tip.tree,
      at: new Date().toISOString(),
    });
    const isTaken = (): boolean => requests.find(reviewKeyOf(db, change))?.state !== 'new';
    const isShown = await waitUntil(app, isTaken, SHOWN_WITHIN_MS, signal);
    return { request, files: files.length, isShown };
  }),

  watch: procedure.agentLoop.watch.handler(async function* ({ context: { app }, signal }) {
    const requests = new ReviewRequests(openStore(app));
    const unshown = (): ReviewRequest[] => requests.list().filter(({ state }) => state !== 'shown');
    yield* watchStore(app, unshown, signal);
  }),

  take: procedure.agentLoop.take.handler(async ({ context: { app, platform }, input }) => {
    const [requests, key] = [new ReviewRequests(openStore(app)), await keyAt(app, input)];
    const request = requests.find(key);
    if (!request || !requests.setState(key, 'shown')) return false;
    if (request.state === 'new' && app.settings.read().systemNotifications)
      platform.notify?.(requestNotice(request));
    return true;
  }),

  handOver: procedure.agentLoop.handOver.handler(async ({ context: { app }, input }) => {
    new ReviewRequests(openStore(app)).setState(await keyAt(app, input), 'wanted');
  }),

  preview: procedure.agentLoop.preview.handler(async ({ context: { app }, input, signal }) => {
    await using change = await changeAt(app, input.target, signal);
    return describe(app, change, (await prepare(app, change, input)).batch);
  }),

  send: procedure.agentLoop.send.handler(async ({ context: { app }, input }) => {
    await using change = await changeAt(app, input.target);
    const prepared = await prepare(app, change, input);
    if (prepared.batch.comments.length === 0 && prepared.batch.note === '') {
      throw new AssayError('BATCH_EMPTY', 'There is nothing to send.', {
        hint: 'Write a comment or a note, or choose a finding.',
      });
    }
    await reviewedTipsOf(app).record(change, 'marked');
    const wasAwaited = prepared.send();
    // A waiting agent has still to fetch it.
    if (input.isCopied && !wasAwaited) markReceived(openStore(app), change, prepared.batch);
    return { ...describe(app, change, prepared.batch), wasAwaited };
  }),

  receive: procedure.agentLoop.receive.handler(async ({ context: { app }, input, signal }) => {
    const db = openStore(app);
    const deadline = Date.now() + input.waitSeconds * 1000;
    // The files can change during the wait, so the change is read again after it.
    for (let hasWaited = input.waitSeconds === 0; ; hasWaited = true) {
      await using change = await commentedChangeAt(app, input, signal);
      await followBranch(db, change);
      const answer = findLastAnswer(db, change)?.step;
      const batch = await readBatch(db, change);
      const hasNews =
        batch.comments.length > 0 ||
        batch.note !== '' ||
        batch.finished?.isCurrent === true ||
        hasUnreadAnswer(db, change);
      if (hasWaited || (hasNews && !batch.isAwaited)) {
        markReceived(db, change, batch);
        return describe(app, change, batch).text;
      }
      await waitUntil(app, () => findLastAnswer(db, change)?.step !== answer, deadline - Date.now(), signal);
    }
  }),
};

import { AssayError } from '#contract/errors.ts';
import type { PartChoice } from '#contract/viewed.ts';
import { isEmptyRange } from '#contract/range.ts';
import { remember } from '#contract/remember.ts';
import { findBranchNews, loadCommits, loadSince, type Change, type Part } from '../../engine/change/index.ts';
import { requireInPlace } from '../../engine/git/index.ts';
import { Viewed } from '../../engine/triage/index.ts';
import type { App } from '../app.ts';
import { diskNewsOf, findNewerRange } from '../parts/live.ts';
import { describeHeld, openChangesOf } from '../parts/open-changes.ts';
import { knownPullBases } from '../parts/pull-bases.ts';
import { repoSessionOf } from '../parts/review-mode.ts';
import { reviewedTipsOf } from '../parts/reviewed-tips.ts';
import { openStore } from '../parts/store.ts';
import { procedure } from '../procedure.ts';

const viewedByChange = new WeakMap<Change, Viewed>();

function viewedIn(app: App, changeId: string): Viewed {
  const { change, whole } = openChangesOf(app).get(changeId);
  return remember(
    viewedByChange,
    change,
    () => new Viewed(openStore(app), change, whole?.change, knownPullBases(app, change.repo)),
  );
}

async function loadPart(app: App, whole: Change, choice: PartChoice): Promise<Part> {
  if (choice.kind === 'commits') return loadCommits(whole, choice.first, choice.last);
  const lastReview = await reviewedTipsOf(app).findLast(whole);
  if (lastReview) return loadSince(whole, lastReview);
  throw new AssayError('NO_LAST_REVIEW', `You have not reviewed an earlier state of ${whole.range.branch}.`, {
    hint: 'Once the branch or its files have changed, this shows what the author changed.',
  });
}

export default {
  get: procedure.progress.get.handler(async ({ context: { app }, input }) => {
    const { change } = openChangesOf(app).wholeOf(input.changeId);
    await reviewedTipsOf(app).record(change, 'opened');
    const last = await reviewedTipsOf(app).findLast(change);
    return {
      files: await viewedIn(app, input.changeId).list(),
      lastReview: last && {
        head: last.head,
        at: last.at,
        ...(last.uncommitted && { uncommitted: true as const }),
      },
    };
  }),

  mark: procedure.progress.mark.handler(async ({ context: { app }, input }) => {
    const { change } = openChangesOf(app).wholeOf(input.changeId);
    const files = await viewedIn(app, input.changeId).mark(input.targets, input.viewed);
    if (input.viewed) await reviewedTipsOf(app).record(change, 'marked');
    return files;
  }),

  news: procedure.progress.news.handler(async ({ context: { app }, input }) => {
    const { repo, range } = openChangesOf(app).wholeOf(input.changeId).change;
    requireInPlace(repo);
    return (await findBranchNews(repo, range))?.news ?? null;
  }),

  diskNews: procedure.progress.diskNews.handler(({ context: { app }, input }) =>
    diskNewsOf(openChangesOf(app).wholeOf(input.changeId)),
  ),

  update: procedure.progress.update.handler(async ({ context: { app }, input, signal }) => {
    const open = openChangesOf(app).wholeOf(input.changeId);
    const { repo } = open.change;
    const range = await findNewerRange(open.change, input.withUncommitted);
    if (!range) return { change: describeHeld(open), savedBranches: [] };

    const session = repoSessionOf(app, repo);
    const opening = { range, signal, onStep: () => undefined };
    const { held, left } = await (open.mode === 'reviewMode' && !range.uncommitted && !isEmptyRange(range)
      ? session.openInReviewMode(opening)
      : session.openReadOnly(opening));
    return { change: describeHeld(held), savedBranches: left.savedBranches };
  }),

  openPart: procedure.progress.openPart.handler(async ({ context: { app }, input: { changeId, choice } }) => {
    const whole = openChangesOf(app).wholeOf(changeId);
    const { change, ...part } = await loadPart(app, whole.change, choice);
    return { ...part, choice, change: describeHeld(await openChangesOf(app).holdPart(whole, change)) };
  }),
};

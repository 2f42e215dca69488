import type { ChatScope } from '#contract/chat.ts';
import { shortId } from '#contract/wording.ts';
import { Snapshot } from '../../engine/change/index.ts';
import { reviewHoldingHead } from '../../engine/review-mode/index.ts';
import { subjectOfChange, type Subject } from '../../engine/models/tools/index.ts';
import { currentBranch, resolveRevision } from '../../engine/git/index.ts';
import type { App } from '../app.ts';
import { branchesAt } from './comparisons.ts';
import { openChangesOf } from './open-changes.ts';
import { repoAt } from './repos.ts';

/** An open change or a comparison, else the checked-out commit, which in review mode is the tip. */
export async function subjectAt(app: App, { repo: path, changeId, pair }: ChatScope): Promise<Subject> {
  if (pair) {
    const branches = await branchesAt(app, { repo: path, pair });
    const branch = `${pair.a.name} vs ${pair.b.name}`;
    return {
      branch,
      head: pair.base,
      tip: await Snapshot.ofCommit(branches.a.repo, pair.base),
      change: null,
      branches,
    };
  }
  if (changeId !== undefined) return subjectOfChange(openChangesOf(app).get(changeId).change);
  const repo = await repoAt(app, path);
  const review = (await reviewHoldingHead(repo))?.range;
  const head = review?.head ?? (await resolveRevision(repo, 'HEAD'));
  const branch = review?.branch ?? (await currentBranch(repo)) ?? shortId(head);
  return { branch, head, tip: await Snapshot.ofCommit(repo, head), change: null };
}

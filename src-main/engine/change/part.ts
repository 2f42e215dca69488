import { existsSync } from 'node:fs';
import { AssayError } from '#contract/errors.ts';
import type { ResolvedRange } from '#contract/range.ts';
import { shortId } from '#contract/wording.ts';
import {
  commitInScratch,
  findCommit,
  findMergeBase,
  inScratch,
  isAncestor,
  recordedFirstParent,
  replay,
  type Repo,
} from '../git/index.ts';
import { loadChange, type Change } from './change.ts';

/** What the author did between two states of a branch. Dispose of its change when done. */
export interface Part {
  change: Change;
  withoutTrunk: boolean;
  conflicts: string[];
}

/** A tip, and the trunk commit that it was built on. */
type State = Pick<ResolvedRange, 'base' | 'head'>;

/** Whether `base` is in the history of `state`, and is not older than the base of `state`. */
async function holdsTrunk(repo: Repo, state: State, base: string): Promise<boolean> {
  if (state.base === base) return true;
  return (await isAncestor(repo, base, state.head)) && (!state.base || isAncestor(repo, state.base, base));
}

async function between({ repo, range: whole }: Change, older: State | null, newer: State): Promise<Part> {
  const baseRef = older ? shortId(older.head) : 'the empty tree';
  const range = { ...whole, baseRef, base: older?.head ?? null, head: newer.head, uncommitted: false };
  if (!older || !newer.base || (await holdsTrunk(repo, older, newer.base)))
    return {
      change: { ...(await loadChange(repo, range)), isPart: true },
      withoutTrunk: false,
      conflicts: [],
    };

  const replayed = await replay(repo, older.base, older.head, newer.base);
  try {
    const change = await loadChange(replayed.repo, { ...range, base: replayed.commit });
    return {
      change: { ...change, isPart: true, [Symbol.asyncDispose]: replayed.discard },
      withoutTrunk: true,
      conflicts: replayed.conflicts,
    };
  } catch (error) {
    await replayed.discard();
    throw error;
  }
}

/** From `first` to `last`, both included. What a merge among them brought from the trunk is left out. */
export async function loadCommits(whole: Change, first: string, last: string): Promise<Part> {
  const { repo, range, commits } = whole;
  const stranger = [first, last].find((wanted) => !commits.some(({ id }) => id === wanted));
  if (stranger !== undefined) {
    throw new AssayError('COMMIT_NOT_ON_BRANCH', `Commit ${shortId(stranger)} is not part of this review.`, {
      hint: 'Pick one from the list of commits.',
    });
  }
  if (!(await isAncestor(repo, first, last))) {
    throw new AssayError('NOT_A_RANGE', `Commit ${shortId(last)} does not build on ${shortId(first)}.`, {
      hint: 'Read them one at a time, or extend the range to the merge that joins them.',
    });
  }
  const stateAt = async (head: string): Promise<State> => ({
    head,
    base: range.base && (await findMergeBase(repo, range.base, head)),
  });
  const parent = await recordedFirstParent(repo, first);
  return between(whole, parent ? await stateAt(parent) : null, await stateAt(last));
}

/** A state that was reviewed. Uncommitted work lay on top of `head`, and its objects are kept in `folder`. */
export interface EarlierState extends State {
  uncommitted?: { tree: string; folder: string };
}

async function requireKept(repo: Repo, { base, head, uncommitted }: EarlierState): Promise<void> {
  const gone = (what: string): AssayError =>
    new AssayError('LAST_REVIEW_GONE', what, {
      hint: 'Your marks are kept, so "Next unviewed" still leads to what has changed.',
    });
  if (uncommitted && !existsSync(uncommitted.folder))
    throw gone('The copy of the uncommitted changes that you last reviewed has been deleted.');
  for (const commit of uncommitted ? [base] : [head, base]) {
    if (commit === null || (await findCommit(repo, commit))) continue;
    throw gone(`Commit ${shortId(commit)} of your last review is no longer in this repository.`);
  }
}

/** Each uncommitted side becomes a commit in a scratch repository, and the two are compared as any commits are. */
function loadSinceUncommitted(whole: Change, earlier: EarlierState): Promise<Part> {
  const { range, tip } = whole;
  const kept = earlier.uncommitted;
  const borrowed = [...(tip.repo.borrowed ?? []), ...(kept ? [kept.folder] : [])];
  return inScratch({ ...whole.repo, borrowed }, 'rounds', async ({ repo, discard }) => {
    const older = kept
      ? await commitInScratch(repo, kept.tree, (await findCommit(repo, earlier.head)) ?? earlier.base)
      : earlier.head;
    const newer = range.uncommitted ? await commitInScratch(repo, tip.tree, range.head) : range.head;
    const part = await between({ ...whole, repo }, { ...earlier, head: older }, { ...range, head: newer });
    const change: Change = {
      ...part.change,
      range: {
        ...part.change.range,
        head: range.head,
        uncommitted: range.uncommitted,
        ...(kept && { baseRef: 'your last review' }),
      },
      commits: part.change.commits.filter(({ id }) => id !== newer || !range.uncommitted),
      [Symbol.asyncDispose]: async () => {
        await part.change[Symbol.asyncDispose]();
        await discard();
      },
    };
    return { ...part, change };
  });
}

/** What the author has changed since the branch was `earlier`, however it was rebased or merged meanwhile. */
export async function loadSince(whole: Change, earlier: EarlierState): Promise<Part> {
  await requireKept(whole.repo, earlier);
  return earlier.uncommitted || whole.range.uncommitted
    ? loadSinceUncommitted(whole, earlier)
    : between(whole, earlier, whole.range);
}

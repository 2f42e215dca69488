import type { BranchComparison, BranchKey, BranchPair, ComparedBranch } from '#contract/compare.ts';
import { AssayError } from '#contract/errors.ts';
import { loadChange, resolveRange, summarize } from '../../change/index.ts';
import { reviewHoldingHead } from '../../review-mode/index.ts';
import { findMergeBase, findRenames, findTrunk, isAncestor, isShallow, type Repo } from '../../git/index.ts';
import { findConflicts } from './conflicts.ts';
import { pairFiles, type BranchChange } from './files.ts';

/** Each branch's own work as a change. Both are committed, so there is nothing to dispose of. */
export interface Branches extends Record<BranchKey, BranchChange> {
  comparison: BranchComparison;
}

async function resolveBranch(repo: Repo, rev: string): Promise<BranchPair['a']> {
  // In review mode HEAD is at the base, while the user sees the tip.
  const review = rev === 'HEAD' ? (await reviewHoldingHead(repo))?.range : undefined;
  const { branch, head } =
    review ?? (await resolveRange(repo, { branch: rev, base: { kind: 'since', commit: rev } }));
  return { name: branch, commit: head };
}

export async function resolvePair(repo: Repo, revA: string, revB: string): Promise<BranchPair> {
  const [a, b] = [await resolveBranch(repo, revA), await resolveBranch(repo, revB)];
  const base = await findMergeBase(repo, a.commit, b.commit);
  if (base) return { a, b, base };
  if (await isShallow(repo)) {
    throw new AssayError(
      'SHALLOW_CLONE',
      `This clone is shallow, and lacks the commit at which ${a.name} and ${b.name} parted.`,
      {
        hint: 'Run `git fetch --unshallow`, then try again.',
      },
    );
  }
  throw new AssayError(
    'NO_MERGE_BASE',
    `${a.name} and ${b.name} share no commit, so they have no common base.`,
    {
      hint: `Choose two related branches. To read how these differ: \`assay review --branch ${b.name} --since ${a.name}\`.`,
    },
  );
}

function relationOf({ a, b, base }: BranchPair): BranchComparison['relation'] {
  if (a.commit === b.commit) return 'same';
  if (base === b.commit) return 'aContainsB';
  return base === a.commit ? 'bContainsA' : 'diverged';
}

function describe(change: BranchChange): ComparedBranch {
  const { range, commits, files, additions, deletions } = summarize(change);
  return {
    name: range.branch,
    commit: range.head,
    base: change.start,
    commits,
    files: files.length,
    additions,
    deletions,
  };
}

/** The branch that left the trunk later holds trunk commits which the other lacks. They are not its work. */
async function findStart(repo: Repo, pair: BranchPair, { name, commit }: BranchPair['a']): Promise<string> {
  const trunk = relationOf(pair) === 'diverged' ? await findTrunk(repo, { branch: name, commit }) : null;
  const fork = trunk && (await findMergeBase(repo, trunk.commit, commit));
  return fork && fork !== commit && (await isAncestor(repo, pair.base, fork)) ? fork : pair.base;
}

export async function loadBranches(repo: Repo, pair: BranchPair, signal?: AbortSignal): Promise<Branches> {
  const { base } = pair;
  const load = async (branch: BranchPair['a']): Promise<BranchChange> => {
    const start = await findStart(repo, pair, branch);
    const baseRef = start === base ? 'the common base' : 'the trunk';
    const range = { branch: branch.name, head: branch.commit, base: start, baseRef, uncommitted: false };
    const atCommonBase = start === base ? null : await findRenames(repo.git, start, base);
    const commonPath = ({ path, oldPath = path }: { path: string; oldPath?: string }): string =>
      atCommonBase?.get(oldPath) ?? oldPath;
    return { ...(await loadChange(repo, range, signal)), start, commonPath };
  };
  const [a, b] = await Promise.all([load(pair.a), load(pair.b)]);
  const relation = relationOf(pair);
  const files = pairFiles(a, b);
  const outcome =
    relation === 'diverged'
      ? await findConflicts({ a, b }, files, signal)
      : { merge: { state: 'clean' } as const, conflicts: [] };
  return { a, b, comparison: { base, relation, a: describe(a), b: describe(b), ...outcome, files } };
}

import { remember } from '#contract/remember.ts';
import type { IndexedBranch, ReflogEntry } from './branch-index.ts';

// History alone cannot tell a parent that has moved on from a child, or from a copy kept as a backup. The reflogs
// can: they say which branch a commit was made on, and what each branch was created from.

const isCreation = ({ action }: ReflogEntry): boolean => action.startsWith('branch: Created from');

const firstVisit = (branch: IndexedBranch | undefined, commit: string): ReflogEntry | undefined =>
  branch?.reflog.find((entry) => entry.commit === commit);

/** Whether `commit` was made on `own`. A rebase of a branch with no commits ends on the other branch's. */
export function wasMadeOn(own: IndexedBranch | undefined, commit: string, other: IndexedBranch): boolean {
  const visit = firstVisit(own, commit);
  if (!visit) return false;
  if (/^(commit|cherry-pick|revert)/.test(visit.action)) return true;
  const isRebase = /^(rebase|pull.*\(finish\))/.test(visit.action);
  return isRebase && visit.seconds < (firstVisit(other, commit)?.seconds ?? -Infinity);
}

/** As a backup or a child is. A branch that was made by naming an older commit splits `own` in two instead. */
function wasCutFromTip(other: IndexedBranch, own: IndexedBranch | undefined): boolean {
  const [first] = other.reflog;
  if (!first || !own || !isCreation(first) || !wasMadeOn(own, first.commit, other)) return false;
  return ['HEAD', own.name].includes(first.action.slice('branch: Created from '.length));
}

/** For each commit, the branches that are at it, and then those that came to it by their own work and left again. */
export function branchesByCommit(branches: readonly IndexedBranch[]): Map<string, IndexedBranch[]> {
  const byCommit = Map.groupBy(branches, ({ commit }) => commit);
  for (const branch of branches) {
    for (const entry of branch.reflog) {
      if (entry.commit !== branch.commit && !isCreation(entry))
        remember(byCommit, entry.commit, () => []).push(branch);
    }
  }
  return byCommit;
}

/** Of the branches that are or were at `commit`, which is in the history of `own`, the one that `own` was cut from. */
export function chooseParentAt(
  commit: string,
  candidates: readonly IndexedBranch[],
  own: IndexedBranch | undefined,
): IndexedBranch | undefined {
  const possible = candidates.filter((other) => {
    if (wasCutFromTip(other, own)) return false;
    return !wasMadeOn(own, commit, other) || (other.isLocal && other.commit === commit);
  });
  // Siblings that have no commits yet are at their parent's commit too.
  const isOnlyCreatedThere = (other: IndexedBranch): boolean => {
    const visit = firstVisit(other, commit);
    return visit !== undefined && isCreation(visit) && !other.upstream.endsWith(`/${other.name}`);
  };
  return possible.find((other) => !isOnlyCreatedThere(other)) ?? possible[0];
}

/** Whether `own` has no commits of its own yet, so that its parent may be at the very same commit. */
export function isStillWhereCreated(own: IndexedBranch | undefined): boolean {
  const [first] = own?.reflog ?? [];
  if (!own || !first || !isCreation(first) || first.commit !== own.commit) return false;
  // A checkout of a remote's branch starts with all of that branch's commits.
  return !first.action.endsWith(`/${own.shortName}`);
}

import type { BaseChoice, ResolvedRange } from '#contract/range.ts';
import { shortId } from '#contract/wording.ts';
import {
  findCommit,
  findMergeBase,
  findNewestCopy,
  findTrunk,
  isAncestor,
  recordedFirstParent,
  resolveRevision,
  type Repo,
} from '../git/index.ts';
import { resolveRange } from './range.ts';

// What a base that was chosen earlier means once the branch has moved.

/** False too where either commit was rewritten and has since been pruned. */
export async function isInHistory(repo: Repo, commit: string, head: string): Promise<boolean> {
  const found = await Promise.all([findCommit(repo, commit), findCommit(repo, head)]);
  return !found.includes(null) && isAncestor(repo, commit, head);
}

/** The last of the first commits after `fork` that repeat patches in the history of `base`. An altered one ends them. */
async function findRebasedCopy(repo: Repo, base: string, fork: string, head: string): Promise<string | null> {
  if (!(await findCommit(repo, base))) return null;
  const options = ['--reverse', '--topo-order', '--right-only', '--cherry-mark'];
  const listing = await repo.git.text(['rev-list', ...options, `${base}...${head}`, `^${fork}`, '--']);
  return /^(?:=(\w+)\n?)+/.exec(listing)?.[1] ?? null;
}

/** What takes the place of the commit `base` at the tip `head`. Null where that is the merge base with the trunk. */
async function followCommit(
  repo: Repo,
  { branch, base, head: oldHead }: { branch: string; base: string; head: string },
  head: string,
): Promise<string | null> {
  const trunk = await findTrunk(repo, { branch, commit: head });
  const fork = trunk && (await findMergeBase(repo, trunk.commit, head));
  if (!(await isInHistory(repo, base, head))) return fork && findRebasedCopy(repo, base, fork, head);
  const hasNewTrunkCommits = fork && fork !== head && !(await isInHistory(repo, fork, oldHead));
  return hasNewTrunkCommits && (await isAncestor(repo, base, fork)) ? null : base;
}

/** The range that the same choice of base gives at another tip. */
export async function moveRange(repo: Repo, range: ResolvedRange, head: string): Promise<ResolvedRange> {
  const { branch, base, baseRef } = range;
  if (base === null) return { ...range, head };
  // A name such as `main~3` is not a branch's.
  if (!/[~^@]/.test(baseRef)) {
    const newest = await findNewestCopy(repo, baseRef, head);
    const branchTip = newest?.commit ?? (await findCommit(repo, `refs/remotes/${baseRef}`));
    const fork = branchTip && (await findMergeBase(repo, branchTip, head));
    // A base that holds the new tip would hide all of it.
    if (fork && fork !== head) {
      // The base branch may have been rewritten under a branch that still lies on its old commits.
      const staysOnBase =
        base !== head && (await isInHistory(repo, fork, base)) && (await isInHistory(repo, base, head));
      return { ...range, head, base: staysOnBase ? base : fork, baseRef: newest?.name ?? baseRef };
    }
  }
  const followed = await followCommit(repo, { ...range, base }, head);
  if (followed === null) return resolveRange(repo, {}, { branch, commit: head });
  return { ...range, head, base: followed, baseRef: followed === base ? baseRef : shortId(followed) };
}

/** A choice made when the branch was at `chosenAt`, as it applies now. Null where the default base has replaced it. */
export async function followChoice(
  repo: Repo,
  branch: string,
  choice: BaseChoice,
  chosenAt: string | undefined,
): Promise<BaseChoice | null> {
  if (!('commit' in choice)) return choice;
  const [head, commit] = [await resolveRevision(repo, branch), await findCommit(repo, choice.commit)];
  if (!commit) return null;
  if (head === chosenAt) return choice;
  const base = choice.kind === 'from' ? await recordedFirstParent(repo, commit) : commit;
  if (!base) return (await isAncestor(repo, commit, head)) ? choice : null;
  const followed = await followCommit(repo, { branch, base, head: chosenAt ?? base }, head);
  if (followed === base && (await isAncestor(repo, commit, head))) return choice;
  return followed ? { kind: 'since', commit: followed } : null;
}

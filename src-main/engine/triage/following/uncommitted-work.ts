import { isDeepStrictEqual } from 'node:util';
import { shortId } from '#contract/wording.ts';
import type { Change } from '../../change/index.ts';
import {
  currentBranch,
  findBranchNames,
  listChangedContent,
  listHeadMoves,
  openRepo,
  uncommittedPaths,
  type HeadMove,
  type Repo,
} from '../../git/index.ts';
import { readViewStateAt, saveViewState, tryWriting, type Database } from '../../platform/store/index.ts';
import { forgetName } from '../review-key.ts';
import { carryWork, type Look } from './carry.ts';

// Git does not record that a checkout took uncommitted work along. So each look at such work is noted, and
// HEAD's reflog later says on which branch its files were committed, or lie now.

/** The uncommitted work that was last seen on one branch of one work tree. */
interface Work {
  root: string;
  branch: string;
  files: [path: string, contentId: string][];
  looks: Look[];
  /** The last move of HEAD that has been accounted for. */
  seen: string;
  /** It may have been stashed or discarded, so other edits to its files are no longer taken for it. */
  isSetAside: boolean;
  /** When it was last looked at, in milliseconds since 1970. */
  at: number;
}

/** A branch that the work reached. Null for a detached HEAD. */
interface Stop {
  branch: string | null;
  work: Work;
}

const MOST_LOOKS = 1000;
const FORGOTTEN_AFTER_MS = 30 * 24 * 60 * 60 * 1000;

const keyOf = ({ commonDir }: Repo): string => `_uncommitted:${JSON.stringify(commonDir)}`;
const readWorks = (db: Database, repo: Repo): Work[] =>
  (readViewStateAt(db, keyOf(repo)) as Work[] | undefined) ?? [];

const pathsIn = ({ files, isSetAside }: Work, changed: ReadonlyMap<string, string>): string[] =>
  files.flatMap(([path, id]) => ((isSetAside ? changed.get(path) === id : changed.has(path)) ? path : []));

function withoutCommitted(work: Work, committed: ReadonlyMap<string, string>): Work {
  const files = work.files.filter(([path]) => !committed.has(path));
  const looks = work.looks.map((look) => ({
    ...look,
    remaining: (look.remaining ?? files.map(([path]) => path)).filter((path) => !committed.has(path)),
  }));
  return { ...work, files, looks: looks.filter(({ remaining }) => remaining.length > 0) };
}

/** A checkout names the branch that it left, under the name that it had then, or the commit if HEAD was detached. */
function branchBefore(later: readonly HeadMove[], current: string | null): string | null {
  const left = later.map(({ message }) => /^checkout: moving from (\S+)/.exec(message)?.[1]).find(Boolean);
  return left === undefined ? current : /^[0-9a-f]{40,}$/.test(left) ? null : left;
}

/** `onDisk` is what is uncommitted in `tree` now, where that has been read already. */
async function trace(
  tree: Repo,
  from: Work,
  onDisk: ReadonlyMap<string, string> | undefined,
): Promise<{ stops: Stop[]; work?: Work }> {
  const [all, current] = await Promise.all([listHeadMoves(tree), currentBranch(tree)]);
  const seenAt = all.findLastIndex(({ id }) => id === from.seen);
  if (seenAt < 0) return { stops: [] };
  const moves = all.slice(seenAt + 1);
  const stops: Stop[] = [];
  let work = { ...from, seen: moves.at(-1)?.id ?? from.seen };
  const reach = (branch: string | null): void => {
    stops.push({ branch, work });
    work = { ...work, branch: branch ?? work.branch };
  };
  for (const [at, { commit, message }] of moves.entries()) {
    // `git stash` is logged as a reset.
    if (message.startsWith('reset:')) work = { ...work, isSetAside: true };
    if (!message.startsWith('commit')) continue;
    const isAmend = message.startsWith('commit (amend)');
    const committed = await listChangedContent(
      tree,
      ...(isAmend ? [all[seenAt + at]?.commit ?? commit] : []),
      commit,
    );
    if (pathsIn(work, committed).length === 0) continue;
    reach(branchBefore(moves.slice(at), current));
    work = withoutCommitted(work, committed);
    if (work.files.length === 0) return { stops };
  }
  if (current !== null && current !== work.branch && (onDisk || !work.isSetAside)) {
    const dirty = onDisk ?? new Map((await uncommittedPaths(tree)).map((path) => [path, '']));
    if (pathsIn(work, dirty).length > 0) reach(current);
    else work = { ...work, isSetAside: true };
  }
  return { stops, work };
}

/** Work whose work tree is gone is forgotten, and what was stored about it stays on its branch. */
async function traceIn(repo: Repo, work: Work, looked: Work | undefined): ReturnType<typeof trace> {
  if (Date.now() - work.at > FORGOTTEN_AFTER_MS) return { stops: [] };
  if (work.root === repo.root) return trace(repo, work, looked && new Map(looked.files));
  const tree = await openRepo(work.root, repo.git.program).catch(() => null);
  return tree?.root === work.root ? trace(tree, work, undefined) : { stops: [] };
}

/** Undefined where HEAD has moved since the change was read. */
async function readWork({ repo, range, tip, commits }: Change): Promise<Work | undefined> {
  const [moves, branch, files] = await Promise.all([
    listHeadMoves(repo),
    currentBranch(repo),
    listChangedContent(tip.repo, range.head, tip.tree),
  ]);
  const last = moves.at(-1);
  if (last?.commit !== range.head || (branch ?? shortId(range.head)) !== range.branch) return undefined;
  return {
    root: repo.root,
    branch: range.branch,
    files: [...files],
    looks: [{ branch: range.branch, tree: tip.tree, isWhole: commits.length === 0 }],
    seen: last.id,
    isSetAside: false,
    at: Date.now(),
  };
}

function withLook(works: readonly Work[], looked: Work): Work[] {
  const isSame = ({ root, branch }: Work): boolean => root === looked.root && branch === looked.branch;
  if (looked.files.length === 0)
    return works.map((work) => (isSame(work) ? { ...work, isSetAside: true } : work));
  const looks = [...works.filter(isSame), looked].flatMap((work) => work.looks);
  const distinct = [...new Map(looks.map((look) => [JSON.stringify(look), look])).values()];
  return [...works.filter((work) => !isSame(work)), { ...looked, looks: distinct.slice(-MOST_LOOKS) }];
}

/** Takes the reviews of uncommitted work to the branches that it has gone to. `change` is what is being read now. */
export async function followWork(db: Database, repo: Repo, change?: Change): Promise<void> {
  const looked = change?.range.uncommitted ? await readWork(change) : undefined;
  const before = readWorks(db, repo);
  if (before.length === 0 && !looked?.files.length) return;
  const traced = await Promise.all(before.map((work) => traceIn(repo, work, looked)));
  const stops = traced.flatMap((one) => one.stops);
  const kept = traced.flatMap(({ work }) => work ?? []);
  if (!looked && stops.length === 0 && isDeepStrictEqual(kept, before)) return;
  const reached = await Promise.all(
    [...new Set(stops.flatMap(({ branch }) => branch ?? []))].map((branch) => findBranchNames(repo, branch)),
  );

  const store = db.transaction((): boolean => {
    if (!isDeepStrictEqual(readWorks(db, repo), before)) return false;
    // A former name leads to the renamed branch, unless a new branch has taken it.
    for (const { branch, isLocal } of reached) if (isLocal) forgetName(db, repo.commonDir, branch);
    for (const { work, branch } of stops) if (branch !== null) carryWork(db, repo.commonDir, work, branch);
    const works = looked ? withLook(kept, looked) : kept;
    saveViewState(db, keyOf(repo), works.length > 0 ? works : null);
    return true;
  });
  let isOutdated = false as boolean;
  tryWriting(() => (isOutdated = !store.immediate()));
  // Another caller has stored its own findings meanwhile.
  if (isOutdated) await followWork(db, repo, change);
}

import { BRANCH_KEYS, otherBranch, type BranchKey, type Clash } from '#contract/compare.ts';
import { qualifiedName, type StructuralDiff } from '#contract/symbols.ts';
import { addedLines, diffSnapshots, lineBefore, Snapshot, type Change } from '../../change/index.ts';
import { findRealBreaks, describeBreak } from '../../code/rules/index.ts';
import { tryMerge } from '../../git/index.ts';
import type { Break, Symbols } from '../../code/symbols/index.ts';
import type { Branches } from './branches.ts';
import { findDuplicates } from './duplicates.ts';

/** Conflict markers can hide a definition from the parser, so a break counts only if the branch did touch its cause. */
function isCausedBy(change: Change, structure: StructuralDiff): (found: Break) => boolean {
  const gone = new Set(
    change.files
      .filter(({ status }) => status === 'deleted' || status === 'renamed')
      .map(({ path, oldPath }) => oldPath ?? path),
  );
  const reshaped = structure.files
    .flatMap(({ changes }) => changes)
    .flatMap(({ kind, base }) => (base && kind !== 'body' ? [qualifiedName(base)] : []));
  return ({ cause }) => {
    if (cause.kind === 'module') return gone.has(cause.was);
    const name = `${qualifiedName(cause.was)}.`;
    return gone.has(cause.was.path) || reshaped.some((changed) => name.startsWith(`${changed}.`));
  };
}

/** Reviews the step from each branch to the merged tree, and keeps the breaks on lines that the branch wrote. */
export async function findClashes(
  branches: Branches,
  structures: Record<BranchKey, StructuralDiff>,
  symbols: Symbols,
  signal?: AbortSignal,
): Promise<Clash[] | null> {
  const { relation, merge, a, b } = branches.comparison;
  if (relation !== 'diverged') return [];
  if (merge.state === 'unknown') return null;
  await using trial = await tryMerge(branches.a.repo, a.commit, b.commit, signal);
  const merged = new Snapshot(trial.repo, trial.tree);
  const steps = {
    a: await diffSnapshots(branches.a.tip, merged, signal),
    b: await diffSnapshots(branches.b.tip, merged, signal),
  };

  const clashes: Clash[] = [];
  for (const usedBy of BRANCH_KEYS) {
    const own = branches[usedBy];
    const other = otherBranch(usedBy);
    const change = {
      ...own,
      base: own.tip,
      tip: merged,
      files: steps[usedBy],
    };
    const breaks = await findRealBreaks({ change, symbols: await symbols.of(change, signal), signal });
    const isCausedByOther = isCausedBy(branches[other], structures[other]);
    for (const found of breaks.filter((one) => merge.state === 'clean' || isCausedByOther(one))) {
      const step = change.files.find(({ path }) => path === found.path);
      const file = own.files.find(({ path }) => path === (step?.oldPath ?? found.path));
      const line = lineBefore(step?.hunks.flatMap(({ edits }) => edits) ?? [], found.line);
      if (!file || line === null || !addedLines(file).has(line)) continue;
      const certain = found.resolution === 'resolved' && !found.doubt;
      clashes.push({ usedBy, path: own.commonPath(file), line, certain, title: describeBreak(found).title });
    }
  }
  return [...clashes, ...findDuplicates(branches, structures, steps)];
}

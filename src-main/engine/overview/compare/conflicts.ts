import type { BranchComparison, BranchKey, ComparedFile, Conflict } from '#contract/compare.ts';
import { AssayError, problemOf } from '#contract/errors.ts';
import { byPath } from '#contract/order.ts';
import { Snapshot, type Change } from '../../change/index.ts';
import { tryMerge, type MergeComplaint } from '../../git/index.ts';
import { findRegions } from './regions.ts';

type Changes = Record<BranchKey, Change>;

function describeConflict(
  complaints: readonly MergeComplaint[],
  { a, b }: Changes,
): Pick<Conflict, 'kind' | 'message'> {
  const named = (text: string): string =>
    text.replaceAll(a.range.head, () => a.range.branch).replaceAll(b.range.head, () => b.range.branch);
  const parsed = complaints.map(({ message }) => {
    const [, kind = 'binary', sentence = message] = /^CONFLICT \(([^)]+)\): (.*)/s.exec(message) ?? [];
    if (kind === 'binary') return { kind, message: 'Both change this binary file.' };
    if (kind === 'content') return { kind, message: 'Both change the same lines.' };
    if (kind === 'add/add') return { kind, message: 'Both add this file, with different contents.' };
    // The rest of git's sentence is about a working tree, and there is none.
    return { kind, message: named(sentence.replace(/\s+Version \w+ of .* left in tree\.$/s, '')) };
  });
  return (
    parsed.find(({ kind }) => kind !== 'content') ?? { kind: 'content', message: parsed[0]?.message ?? '' }
  );
}

async function conflictsOf(
  changes: Changes,
  files: readonly ComparedFile[],
  complaints: readonly MergeComplaint[],
  merged: Snapshot,
): Promise<Conflict[]> {
  const byName = new Map<string | undefined, ComparedFile>();
  for (const file of files) byName.set(file.a?.path, file).set(file.b?.path, file);
  for (const file of files) byName.set(file.path, file);
  const pathOf = ({ paths }: MergeComplaint): string =>
    paths.map((path) => byName.get(path)?.path).find(Boolean) ?? paths[0] ?? '';

  const conflicts: Conflict[] = [];
  for (const [path, own] of Map.groupBy(complaints, pathOf)) {
    const read = (key: BranchKey): Promise<string | null> =>
      changes[key].tip.readText(byName.get(path)?.[key]?.path ?? path);
    const marked = own.find(({ message }) => /^CONFLICT \((content|add\/add)\)/.test(message))?.paths[0];
    const text = marked === undefined ? null : await merged.readText(marked);
    const regions = text ? findRegions(text, { a: (await read('a')) ?? '', b: (await read('b')) ?? '' }) : [];
    conflicts.push({ path, ...describeConflict(own, changes), regions });
  }
  return conflicts.sort(byPath);
}

/** A merge that git cannot try is reported as unknown, since the rest of the comparison still holds. */
export async function findConflicts(
  changes: Changes,
  files: readonly ComparedFile[],
  signal?: AbortSignal,
): Promise<Pick<BranchComparison, 'merge' | 'conflicts'>> {
  try {
    await using trial = await tryMerge(changes.a.repo, changes.a.range.head, changes.b.range.head, signal);
    const conflicts = await conflictsOf(
      changes,
      files,
      trial.complaints,
      new Snapshot(trial.repo, trial.tree),
    );
    return { merge: { state: trial.clean ? 'clean' : 'conflicts' }, conflicts };
  } catch (error) {
    if (signal?.aborted || !(error instanceof AssayError)) throw error;
    return { merge: { state: 'unknown', problem: problemOf(error) }, conflicts: [] };
  }
}

import type { ChangedFile, FileDiff } from '#contract/change.ts';
import type { BranchKey, ComparedFile, TouchedBy } from '#contract/compare.ts';
import { AssayError } from '#contract/errors.ts';
import { readFileDiff, summarize, type Change, type DiffedFile } from '../../change/index.ts';
import { diffBlobs } from '../../git/index.ts';

export interface BranchChange extends Change {
  /** The commit after which the branch's own work starts. */
  start: string;
  /** The name by which both branches know a file: the one that it has at the common base. */
  commonPath(file: { path: string; oldPath?: string }): string;
}

export const touchedBy = (a: unknown, b: unknown): TouchedBy => (a && b ? 'both' : a ? 'a' : 'b');

export function pairFiles(changeA: BranchChange, changeB: BranchChange): ComparedFile[] {
  const byPath = (change: BranchChange): Map<string, ChangedFile> =>
    new Map(summarize(change).files.map((file) => [change.commonPath(file), file]));
  const [inA, inB] = [byPath(changeA), byPath(changeB)];
  return [...new Set([...inA.keys(), ...inB.keys()])].sort().map((path) => {
    const [a = null, b = null] = [inA.get(path), inB.get(path)];
    const identical =
      a?.path === b?.path && a?.tip?.contentId === b?.tip?.contentId && a?.tip?.mode === b?.tip?.mode;
    return { path, touchedBy: touchedBy(a, b), identical, a, b };
  });
}

function fileIn({ files, range, commonPath }: BranchChange, path: string): DiffedFile {
  const file = files.find((one) => commonPath(one) === path);
  if (file) return file;
  throw new AssayError('FILE_NOT_FOUND', `${range.branch} does not change ${path}.`, {
    hint: 'Pick a file from the list.',
  });
}

export async function readComparedDiff(
  branches: Record<BranchKey, BranchChange>,
  path: string,
  of: BranchKey | 'between',
): Promise<FileDiff> {
  if (of !== 'between') return readFileDiff(branches[of], fileIn(branches[of], path));
  const [a, b] = [fileIn(branches.a, path), fileIn(branches.b, path)];
  const areTexts = a.kind === 'text' && b.kind === 'text';
  const hunks =
    areTexts && a.tip && b.tip ? await diffBlobs(branches.a.repo.git, a.tip.contentId, b.tip.contentId) : [];
  const status = a.tip ? (b.tip ? 'modified' : 'deleted') : 'added';
  const file = { path: b.path, status, kind: b.kind, additions: null, deletions: null } as const;
  return readFileDiff(branches.b, { ...file, base: a.tip, tip: b.tip, hunks });
}

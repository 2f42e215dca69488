import type { ChangedFile, ChangeSummary } from '#contract/change.ts';
import type { ResolvedRange } from '#contract/range.ts';
import type { Commit } from '#contract/repo.ts';
import { captureWorkingTree, emptyTree, readLog, type Repo } from '../git/index.ts';
import { diffRevisions, type DiffedFile } from './changed-files.ts';
import { Snapshot } from './snapshot.ts';

/** Two snapshots and what differs between them. Dispose of it when done: a working tree holds scratch files. */
export interface Change extends AsyncDisposable {
  repo: Repo;
  range: ResolvedRange;
  base: Snapshot;
  tip: Snapshot;
  /** Oldest first. */
  commits: Commit[];
  files: DiffedFile[];
  /** Only on a piece of an open change, such as one commit. */
  isPart?: true;
}

/** `leftOut` names files on disk that an uncommitted change is not to include. */
export async function loadChange(
  repo: Repo,
  range: ResolvedRange,
  signal?: AbortSignal,
  leftOut?: readonly string[],
): Promise<Change> {
  const captured = range.uncommitted ? await captureWorkingTree(repo, leftOut) : undefined;
  const dispose = async (): Promise<void> => captured?.discard();
  try {
    // Git diffs commits as it does trees, so the longest step need not wait for the trees' ids.
    const ends = {
      base: range.base ?? (await emptyTree(repo)),
      tip: captured?.tree ?? range.head,
    };
    const [files, base, tip, commits] = await Promise.all([
      diffRevisions(captured?.repo ?? repo, ends, signal),
      range.base ? Snapshot.ofCommit(repo, range.base) : new Snapshot(repo, ends.base),
      captured ? new Snapshot(captured.repo, captured.tree) : Snapshot.ofCommit(repo, range.head),
      readLog(repo, ['--topo-order', '--reverse', range.head, ...(range.base ? [`^${range.base}`] : [])]),
    ]);
    return { repo, range, base, tip, commits, files, [Symbol.asyncDispose]: dispose };
  } catch (error) {
    await dispose();
    throw error;
  }
}

/** The same change, for work whose listings and results must not last as long as `change` does. */
export function withoutCaches(change: Change): Change {
  const { base, tip } = change;
  return { ...change, base: new Snapshot(base.repo, base.tree), tip: new Snapshot(tip.repo, tip.tree) };
}

export function withoutHunks(file: DiffedFile): ChangedFile {
  const { path, oldPath, status, kind, additions, deletions, base, tip } = file;
  return {
    path,
    ...(oldPath === undefined ? {} : { oldPath }),
    status,
    kind,
    additions,
    deletions,
    base,
    tip,
  };
}

export function summarize({ range, commits, files }: Change): ChangeSummary {
  return {
    range,
    commits,
    files: files.map(withoutHunks),
    additions: files.reduce((sum, file) => sum + (file.additions ?? 0), 0),
    deletions: files.reduce((sum, file) => sum + (file.deletions ?? 0), 0),
  };
}

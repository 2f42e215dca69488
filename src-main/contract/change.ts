import { eventIterator, oc, type } from '@orpc/contract';
import { z } from 'zod';
import { rangeSchema, resolvedRangeSchema, type ResolvedRange } from './range.ts';
import { inRepo, type Commit, type OpenMode } from './repo.ts';

export const sideSchema = z.enum(['base', 'tip']);
export type Side = z.infer<typeof sideSchema>;

export const inChange = z.object({ changeId: z.string() });

/** One side of an open change, or a revision: by default the checked-out commit, or the tip in review mode. */
export const snapshotRefSchema = z.union([
  inChange.extend({ side: sideSchema }),
  inRepo.extend({ rev: z.string().optional() }),
]);
export type SnapshotRef = z.infer<typeof snapshotRefSchema>;

/** Lines are counted from 1. Where a count is 0, its start is the line that follows the gap. */
export interface LineSpan {
  baseStart: number;
  baseCount: number;
  tipStart: number;
  tipCount: number;
}

/** As git cuts it, with three lines of context. `edits` are the runs of changed lines inside it. */
export interface Hunk extends LineSpan {
  edits: LineSpan[];
}

export interface FileVersion {
  /** Git's octal mode, such as `100755`. */
  mode: string;
  /** A blob id, or the commit of a submodule. */
  contentId: string;
}

export type FileStatus = 'added' | 'modified' | 'deleted' | 'renamed';
export type FileKind = 'text' | 'binary' | 'symlink' | 'submodule';

export interface ChangedFile {
  /** A byte that is not UTF-8 appears as a lone surrogate, so that distinct names stay distinct. */
  path: string;
  /** Only on a rename. */
  oldPath?: string;
  status: FileStatus;
  kind: FileKind;
  /** Both null for a binary. */
  additions: number | null;
  deletions: number | null;
  base: FileVersion | null;
  tip: FileVersion | null;
}

export interface ChangeSummary {
  range: ResolvedRange;
  /** Oldest first. */
  commits: Commit[];
  files: ChangedFile[];
  additions: number;
  deletions: number;
}

export interface OpenChange extends ChangeSummary {
  id: string;
  repo: string;
  mode: OpenMode;
}

export type FileContent =
  | { kind: 'text'; text: string; encoding: string; bytes: number }
  | { kind: 'image'; dataUrl: string; bytes: number }
  | { kind: 'binary'; bytes: number }
  | { kind: 'tooLarge'; bytes: number }
  | { kind: 'symlink'; target: string }
  | { kind: 'submodule'; commit: string };

export interface FileDiff {
  file: ChangedFile;
  base: FileContent | null;
  tip: FileContent | null;
  hunks: Hunk[];
}

export interface StartStep {
  label: string;
  state: 'waiting' | 'running' | 'done';
}

export type StartEvent =
  | { type: 'progress'; steps: StartStep[] }
  /** `savedBranches` hold the work from a review that was exited to make way for this one. */
  | {
      type: 'ready';
      change: OpenChange;
      savedBranches: string[];
      /** Left out where the mode was not the user's to choose. */
      preferredMode?: OpenMode;
    };

const rangeInRepo = inRepo.extend({ range: rangeSchema });

export const changeContract = {
  /** Changes nothing, and opens nothing. */
  preview: oc.input(rangeInRepo).output(type<ChangeSummary>()),
  /**
   * Closes the repository's open change, if any, and opens this one. Remembers the mode, and the base for
   * the branch. Review mode fails with `DIRTY_TREE`, naming `paths`, where read-only would work.
   * An uncommitted or empty range opens read-only, whatever the mode.
   */
  start: oc
    .input(
      rangeInRepo.extend({
        mode: z.enum(['reviewMode', 'readOnly']),
        /** False where the reviewer was not asked. */
        remembersMode: z.boolean().default(true),
      }),
    )
    .output(eventIterator(type<StartEvent>())),
  /**
   * Opens, read-only, a change that an earlier run left open, at the commits that it had then. It remembers no
   * preference. Null where a change is open already, or a review is waiting to be resumed.
   */
  reopen: oc.input(inRepo.extend({ range: resolvedRangeSchema })).output(type<OpenChange | null>()),
  /** The change that this process has open, so that a reloaded window finds it again. */
  current: oc.input(inRepo).output(type<OpenChange | null>()),
  diff: oc.input(inChange.extend({ path: z.string() })).output(type<FileDiff>()),
  paths: oc.input(z.object({ at: snapshotRefSchema })).output(type<string[]>()),
  read: oc.input(z.object({ at: snapshotRefSchema, path: z.string() })).output(type<FileContent>()),
};

import type { Side } from '#contract/change.ts';
import type { BranchKey } from '#contract/compare.ts';
import type { Change, Snapshot } from '../../change/index.ts';

/** What a model is asked about, and all that it can reach: a change, or a single commit. */
export interface Subject {
  branch: string;
  /** The newest commit. Uncommitted work, if the tip holds any, lies on top of it. */
  head: string;
  tip: Snapshot;
  change: Change | null;
  /** In a comparison, whose `tip` is the common base: the two branches. */
  branches?: Record<BranchKey, Change>;
}

export function subjectOfChange(change: Change): Subject {
  return { branch: change.range.branch, head: change.range.head, tip: change.tip, change };
}

/** With no change, both sides are the one commit. */
export function snapshotOn({ tip, change }: Subject, side: Side): Snapshot {
  return change?.[side] ?? tip;
}

/** A renamed file can be given by its old or its new name. */
export function pathOn({ change }: Subject, side: Side, path: string): string {
  const file =
    change?.files.find((changed) => changed.path === path) ??
    change?.files.find((changed) => changed.oldPath === path);
  if (!file) return path;
  return side === 'base' ? (file.oldPath ?? file.path) : file.path;
}

import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { inChange, type LineSpan, type OpenChange, type Side } from './change.ts';

export interface HunkViewed extends LineSpan {
  /** Its first changed line. */
  start: { side: Side; line: number };
  viewed: boolean;
}

export interface FileViewed {
  path: string;
  /** Every hunk is viewed, and so is the rest: a new name, a new mode, content that is not text. */
  viewed: boolean;
  /** It was viewed in full, and the author has changed it since. */
  changedSince: boolean;
  /** Empty for a file that has no lines to compare. */
  hunks: HunkViewed[];
}

/** The tip at which the reviewer last marked something, or failing that, the one that was last open. */
export interface LastReview {
  head: string;
  /** Only where it was uncommitted work on top of `head`. */
  uncommitted?: true;
  /** ISO 8601. */
  at: string;
}

export interface ViewedState {
  files: FileViewed[];
  /** Null unless the branch was reviewed at another tip. */
  lastReview: LastReview | null;
}

/** Where the branch is now, if that is not the tip under review. */
export interface BranchNews {
  /** The branch, or its remote copy where a fetch brought the commits. */
  ref: string;
  head: string;
  /** Commits that the review lacks, not counting the trunk's. */
  commits: number;
  /** The tip under review is no longer in the branch's history. */
  rewritten: boolean;
}

/** How the files on disk differ from the tip under review. */
export interface DiskNews {
  paths: string[];
  /** Null unless another branch, or a commit, has been checked out. */
  checkedOut: string | null;
}

const partChoiceSchema = z.discriminatedUnion('kind', [
  /** Two of the review's commits, both included. They may be the same. */
  z.object({ kind: z.literal('commits'), first: z.string(), last: z.string() }),
  z.object({ kind: z.literal('sinceLastReview') }),
]);
export type PartChoice = z.infer<typeof partChoiceSchema>;

/** A piece of an open change. Its id works wherever a change's does, for as long as the whole is open. */
export interface ChangePart {
  choice: PartChoice;
  change: OpenChange;
  /** The trunk moved under the branch, and its changes were taken out. */
  withoutTrunk: boolean;
  /** Files in which the two could not be told apart. They show all that the branch does to them. */
  conflicts: string[];
}

/** `hunks` are indexes into the file's. Left out, the whole file is meant. */
const markTargetSchema = z.object({ path: z.string(), hunks: z.array(z.int().min(0)).optional() });
export type MarkTarget = z.infer<typeof markTargetSchema>;

export const viewedContract = {
  get: oc.input(inChange).output(type<ViewedState>()),
  /** Returns the targets' files. What is marked in a part counts for the whole, as far as it is the same code. */
  mark: oc
    .input(inChange.extend({ targets: z.array(markTargetSchema), viewed: z.boolean() }))
    .output(type<FileViewed[]>()),
  /** Reads refs, and fetches nothing. Null where the branch has not moved, or the tip is not a branch's. */
  news: oc.input(inChange).output(type<BranchNews | null>()),
  /** Null where they do not differ, in review mode, and for commits that are not checked out. */
  diskNews: oc.input(inChange).output(type<DiskNews | null>()),
  /**
   * Opens the branch or the uncommitted work as it is now, in the same mode, in place of the open change.
   * `withUncommitted` adds the files on disk to a change that had only commits.
   */
  update: oc
    .input(inChange.extend({ withUncommitted: z.boolean().default(false) }))
    .output(type<{ change: OpenChange; savedBranches: string[] }>()),
  /** Writes nothing to the repository, and leaves the whole change open. */
  openPart: oc.input(inChange.extend({ choice: partChoiceSchema })).output(type<ChangePart>()),
};

import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { ChangedFile, FileDiff } from './change.ts';
import type { Problem } from './errors.ts';
import type { SkippedFile } from './finding.ts';
import { inRepo, type Commit } from './repo.ts';
import type { SymbolChangeKind, SymbolKind } from './symbols.ts';
import { count } from './wording.ts';

export const BRANCH_KEYS = ['a', 'b'] as const;
export const branchKeySchema = z.enum(BRANCH_KEYS);
export type BranchKey = z.infer<typeof branchKeySchema>;

export const otherBranch = (key: BranchKey): BranchKey => (key === 'a' ? 'b' : 'a');

const commitIdSchema = z.string().regex(/^[0-9a-f]{40,64}$/);
const pinnedSchema = z.object({ name: z.string(), commit: commitIdSchema });

/** Two branches, pinned to commits, so that one which moves later does not shift the comparison. */
export const branchPairSchema = z.object({ a: pinnedSchema, b: pinnedSchema, base: commitIdSchema });
export type BranchPair = z.infer<typeof branchPairSchema>;

export interface ComparedBranch {
  name: string;
  commit: string;
  /** Where its own work starts: the common base, or the later commit at which it left the trunk. */
  base: string;
  /** Since `base`, oldest first. */
  commits: Commit[];
  files: number;
  additions: number;
  deletions: number;
}

export type TouchedBy = BranchKey | 'both';

export interface ComparedFile {
  /** Its name at the common base, or the name that it was added under. */
  path: string;
  touchedBy: TouchedBy;
  /** Both branches left it the same. */
  identical: boolean;
  a: ChangedFile | null;
  b: ChangedFile | null;
}

/** Lines of one branch's version, counted from 1. Where `count` is 0, `line` follows the gap. */
export interface ConflictLines {
  line: number;
  count: number;
}

export interface Conflict {
  /** That of a `ComparedFile`, unless the conflict is about a folder. */
  path: string;
  /** Git's word for it: `content`, `add/add`, `modify/delete`, `rename/rename`… */
  kind: string;
  message: string;
  /** Empty where the conflict is about the file as a whole. */
  regions: Record<BranchKey, ConflictLines>[];
}

export interface BranchComparison {
  base: string;
  relation: 'diverged' | 'same' | 'aContainsB' | 'bContainsA';
  a: ComparedBranch;
  b: ComparedBranch;
  /** By path. */
  files: ComparedFile[];
  /** `unknown` where git could not try the merge. */
  merge: { state: 'clean' | 'conflicts' } | { state: 'unknown'; problem: Problem };
  conflicts: Conflict[];
}

export interface SymbolTouch {
  change: SymbolChangeKind;
  /** In that branch's version, or in the base's for a removed symbol. */
  line: number;
}

export interface ComparedSymbol {
  /** That of a `ComparedFile`. */
  path: string;
  /** Qualified, and as at the common base where it was there. */
  name: string;
  kind: SymbolKind;
  touchedBy: TouchedBy;
  a: SymbolTouch | null;
  b: SymbolTouch | null;
}

/** A line that one branch wrote, and that the other's work would break or duplicate once the two are merged. */
export interface Clash {
  usedBy: BranchKey;
  /** That of a `ComparedFile`. The line is in the version of `usedBy`. */
  path: string;
  line: number;
  /** False where only a name links the use, or it may work all the same. */
  certain: boolean;
  title: string;
}

export interface SymbolComparison {
  symbols: ComparedSymbol[];
  /** Null where git could not try the merge. */
  clashes: Clash[] | null;
  /** Changed files whose symbols were not compared. */
  skipped: SkippedFile[];
}

export function pairOf({ a, b, base }: BranchComparison): BranchPair {
  return { a: { name: a.name, commit: a.commit }, b: { name: b.name, commit: b.commit }, base };
}

/** One sentence on the result of merging the two. */
export function describeMerge({ relation, a, b, merge, conflicts }: BranchComparison): string {
  if (relation === 'same') return `${a.name} and ${b.name} are the same commit, so nothing differs.`;
  if (relation !== 'diverged') {
    const [ahead, behind] = relation === 'aContainsB' ? [a, b] : [b, a];
    return `${ahead.name} contains all of ${behind.name} and adds ${count(ahead.commits.length, 'commit')}, so they cannot conflict.`;
  }
  if (merge.state === 'unknown') return `Whether they conflict is not known. ${merge.problem.message}`;
  if (merge.state === 'clean') return 'Git would merge them without a conflict.';
  return `Merging them would conflict in ${count(conflicts.length, 'file')}.`;
}

const inPair = inRepo.extend({ pair: branchPairSchema });

/** None of these writes to the repository, or closes its open change. */
export const compareContract = {
  /** `a` and `b` are any revisions. Fails with `NO_MERGE_BASE` for unrelated histories. */
  branches: oc.input(inRepo.extend({ a: z.string(), b: z.string() })).output(type<BranchComparison>()),
  symbols: oc.input(inPair).output(type<SymbolComparison>()),
  /** One branch's diff from its base, or with `between` the diff from A's version to B's. */
  diff: oc
    .input(inPair.extend({ path: z.string(), of: z.enum([...BRANCH_KEYS, 'between']) }))
    .output(type<FileDiff>()),
};

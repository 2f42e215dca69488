import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { inChange, type Side } from './change.ts';
import type { MoveEnd } from './diff-aids.ts';

/** The last three are proved from the file's syntax, and mean that nothing else changed in it. */
export type ReviewKind =
  'code' | 'test' | 'docs' | 'generated' | 'lock' | 'binary' | 'moved' | 'comments' | 'formatting';

/** The same code and comments at both ends, where each of its names means the same. */
export interface MovedDefinition extends Record<Side, MoveEnd> {
  name: string;
}

/** Both ends are included. */
export interface SideLines {
  side: Side;
  line: number;
  endLine: number;
}

export interface ClassifiedFile {
  path: string;
  kind: ReviewKind;
  /** Those with an end in this file. One that moved between files is listed in both. */
  moved: MovedDefinition[];
  /** How many of its removed and added lines are theirs. Left out with no moves. */
  movedLines?: Record<Side, number>;
  /** Indexes of the hunks that are not proved to be only moves, comments or formatting. */
  realHunks: number[];
  /** The changed lines that make those hunks real, in the order of the diff. */
  realLines: SideLines[];
}

/** Whether a file of this kind is shown folded. */
export const needsNoReading = (kind: ReviewKind): boolean => !['code', 'test', 'docs'].includes(kind);

/** Counts each definition once, whichever of its ends the files hold. */
export function countMoved(files: readonly ClassifiedFile[]): number {
  return new Set(files.flatMap(({ moved }) => moved.map(({ tip }) => `${tip.line} ${tip.path}`))).size;
}

/** `from` is null for an added package, and `to` for a removed one. */
export interface DependencyChange {
  /** Of the lock file. */
  path: string;
  name: string;
  from: string | null;
  to: string | null;
}

export interface PackageChange extends Omit<DependencyChange, 'path'> {
  /** `major`: the first number differs. `unstable`: below 1.0, the first number that is not 0 does. */
  step: 'major' | 'unstable' | null;
  isDowngrade: boolean;
}

export type LockChanges =
  /** `resourced` names packages that keep their version, and have another source or hash. */
  | { kind: 'packages'; changes: PackageChange[]; resourced: string[] }
  /** `reason` is a sentence. */
  | { kind: 'unreadable'; reason: string };

export const fileKindsContract = {
  /** Every changed file, in the change's order. It waits for the changed files to be parsed. */
  list: oc.input(inChange).output(type<ClassifiedFile[]>()),
  /** What a changed lock file does to its packages. Null for any other file. */
  packages: oc.input(inChange.extend({ path: z.string() })).output(type<LockChanges | null>()),
};

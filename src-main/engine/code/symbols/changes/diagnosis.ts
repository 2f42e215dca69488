import type { CodeSymbol, Resolution } from '#contract/symbols.ts';
import type { DiffedFile } from '../../../change/index.ts';
import { groupedBy, type Located, type Module, type SourceFile } from '../../languages/index.ts';
import { describe, fullName, locate } from '../located.ts';
import type { FileUse } from '../resolving/candidates.ts';
import type { Comparison } from './comparison.ts';

export type Cause =
  /** `now` is what the symbol became, if it was renamed, moved or hidden. */
  | { kind: 'gone'; was: CodeSymbol; now: CodeSymbol | null }
  /** `was` is a field, and the value that it was taken from now has the type `now`. */
  | { kind: 'retyped'; was: CodeSymbol; now: CodeSymbol }
  | { kind: 'call'; was: CodeSymbol; now: CodeSymbol; mismatch: string }
  | { kind: 'module'; was: string; now: string | null };

export interface Diagnosis {
  cause: Cause;
  resolution: Resolution;
  /** Why the code may work all the same. */
  doubt?: string;
}

/** A use on the tip that worked on the base, or would have, and no longer does. */
export interface Break extends Diagnosis {
  path: string;
  line: number;
  /** As written at the use. */
  name: string;
  /** The qualified name of the symbol that holds the use; empty at the top level. */
  within: string;
}

export function isTolerated({ tolerant }: SourceFile, line: number): boolean {
  return tolerant.some(([first, last]) => first <= line && line <= last);
}

export function describeRemoval({ structure }: Comparison, was: Located): Cause {
  const pair = structure.pairOf(was);
  const now = pair ? pair.tip : was;
  return { kind: 'gone', was: describe(was), now: now && describe(now) };
}

const byOldPath = groupedBy(({ oldPath }: DiffedFile) => oldPath);

export function describeGoneModule({ change, tip }: Comparison, { id, files: [was = id] }: Module): Cause {
  const renamed = byOldPath(change.files, was)[0]?.path ?? null;
  return { kind: 'module', was, now: tip.codebase.layout.entries.has(was) ? was : renamed };
}

export function placeOf({ file, use }: FileUse): Pick<Break, 'path' | 'line' | 'name' | 'within'> {
  const holder = locate(file, use.container);
  return { path: file.path, line: use.line, name: use.name, within: holder ? fullName(holder) : '' };
}

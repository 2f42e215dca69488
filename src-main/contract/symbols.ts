import { eventIterator, oc, type } from '@orpc/contract';
import { z } from 'zod';
import { inChange, snapshotRefSchema, type Side } from './change.ts';
import type { DefinitionLink, SkippedFile } from './finding.ts';

export type SymbolKind =
  | 'function'
  | 'method'
  | 'constructor'
  | 'class'
  | 'interface'
  | 'struct'
  | 'trait'
  | 'enum'
  | 'variant'
  | 'type'
  | 'field'
  | 'variable'
  | 'constant'
  | 'module'
  | 'macro';

/** `internal` reaches a package, crate or assembly. A top-level `private` stays in its file. */
export type Visibility = 'public' | 'protected' | 'internal' | 'private';

/** `resolved` was followed through scopes, imports and types. `name-only` merely has the same name. */
export type Resolution = 'resolved' | 'name-only';

/** Where a name starts. Both count from 1; a column counts UTF-16 code units, as editors do. */
export interface Place {
  path: string;
  line: number;
  column: number;
}

/** Its place is that of its name. */
export interface CodeSymbol extends Place {
  name: string;
  kind: SymbolKind;
  /** The symbols around it, outermost first and joined by dots. Null at the top of a file. */
  container: string | null;
  /** The declaration on one line, without its body. */
  signature: string;
  visibility: Visibility;
  /** The whole definition, both ends included. */
  startLine: number;
  endLine: number;
}

export function qualifiedName({ container, name }: Pick<CodeSymbol, 'container' | 'name'>): string {
  return container ? `${container}.${name}` : name;
}

export interface OutlineEntry extends CodeSymbol {
  children: OutlineEntry[];
}

export interface Outline {
  /** Null for a file in no language that Assay parses. */
  language: string | null;
  symbols: OutlineEntry[];
  /** The grammar rejected part of the file, so symbols may be missing. */
  partial: boolean;
  /** Why the file was not parsed, if it was not. */
  skipped: SkippedFile | null;
}

export type UseKind = 'call' | 'import' | 'type' | 'value';

export interface Reference extends Place {
  /** As written here, which an alias makes different from the symbol's. */
  name: string;
  kind: UseKind;
  resolution: Resolution;
  /** The qualified name of the symbol that holds the use. Null at the top of a file. */
  within: string | null;
  /** The source line, trimmed and cut to a readable length. */
  text: string;
}

export interface Definition {
  symbol: CodeSymbol;
  resolution: Resolution;
}

export interface Hover extends Definition {
  /** The name under the pointer, on the line asked about. `endColumn` is the first column after it. */
  column: number;
  endColumn: number;
  /** How many more definitions the name may mean. */
  others: number;
}

export interface SymbolSearch {
  /** Best first. */
  results: CodeSymbol[];
  /** How many matched before the limit. */
  total: number;
  skipped: SkippedFile[];
}

export interface References {
  /** The definitions whose uses were looked for. Empty when nothing has that name or place. */
  symbols: CodeSymbol[];
  /** Resolved ones first, then by path and line. */
  results: Reference[];
  skipped: SkippedFile[];
}

export type IndexEvent =
  | { type: 'progress'; done: number; total: number }
  | { type: 'done'; files: number; symbols: number; skipped: SkippedFile[] };

/** `signature` covers visibility too. `body` is given only where nothing else about the symbol changed. */
export type SymbolChangeKind = 'added' | 'removed' | 'renamed' | 'moved' | 'signature' | 'body';

export interface SymbolChange {
  /** Unique within one change. */
  id: string;
  kind: SymbolChangeKind;
  /** Null when added. */
  base: CodeSymbol | null;
  /** Null when removed. */
  tip: CodeSymbol | null;
}

/** The version of a changed symbol to show: the tip's, unless it was removed. */
export function shownSymbol({ base, tip }: SymbolChange): { side: Side; symbol: CodeSymbol } {
  if (tip) return { side: 'tip', symbol: tip };
  return { side: 'base', symbol: base as CodeSymbol };
}

export interface ImportChange {
  /** As written. */
  module: string;
  /** Null for the module as a whole, `*` for all its names. */
  name: string | null;
  /** On the tip for an added import, on the base for a dropped one. */
  line: number;
}

export interface FileStructure {
  path: string;
  /** A moved symbol is listed under the file that it moved to. */
  changes: SymbolChange[];
  importsAdded: ImportChange[];
  importsDropped: ImportChange[];
}

export interface StructuralDiff {
  /** Every changed file that was parsed. One with empty lists changed in no symbol and no import. */
  files: FileStructure[];
  /** Changed files that had no structural check. */
  skipped: SkippedFile[];
}

/** A symbol, or the top level of a file, that uses a changed symbol or one of its users. */
export interface SymbolUser {
  id: string;
  /** The user that this one uses. Null when it uses the changed symbol itself. */
  via: string | null;
  /** 1 for a direct user. */
  depth: number;
  /** Null for the top level of a file. */
  symbol: CodeSymbol | null;
  /** Its first use. */
  use: Reference;
  /** `name-only` if any step between this user and the changed symbol is. */
  resolution: Resolution;
  /** Whether the change touches this user's file. */
  inDiff: boolean;
  isTest: boolean;
}

export interface Impact {
  change: SymbolChange;
  /** Where the users are: on the base for a removed symbol, otherwise on the tip. */
  side: Side;
  /** Nearest first. */
  users: SymbolUser[];
  /** The test files among the users. */
  tests: string[];
  /** The search stopped at its limit, so there may be more. */
  truncated: boolean;
}

/** What depends directly on the symbols that changed in one file. */
export interface BlastRadius {
  path: string;
  uses: number;
  /** Other files that hold those uses, and how many of them the change leaves untouched. */
  files: number;
  filesOutsideDiff: number;
}

const inSnapshot = z.object({ at: snapshotRefSchema });
const inFile = inSnapshot.extend({ path: z.string() });
/** Anywhere on a name, or just after it. */
const atPosition = inFile.extend({ line: z.int().min(1), column: z.int().min(1) });

export const symbolsContract = {
  /** Parses whatever the cache lacks. Abort to cancel: what is done is kept. Only `search` waits for this. */
  index: oc.input(inSnapshot).output(eventIterator(type<IndexEvent>())),
  /** Fuzzy. `Store.save` narrows by container, and an empty query lists everything by path. */
  search: oc
    .input(inSnapshot.extend({ query: z.string(), limit: z.int().min(1).optional() }))
    .output(type<SymbolSearch>()),
  outline: oc.input(inFile).output(type<Outline>()),
  /** Empty where there is no name, or the name is a local or comes from outside the repository. */
  definition: oc.input(atPosition).output(type<Definition[]>()),
  /** For a name on the tip that the change left without a definition: the old one, then the new one if any. */
  lostDefinition: oc
    .input(inChange.extend(atPosition.omit({ at: true }).shape))
    .output(type<DefinitionLink[]>()),
  hover: oc.input(atPosition).output(type<Hover | null>()),
  /** Of the symbol defined or used at a position. */
  references: oc.input(atPosition).output(type<References>()),
  /** Of every symbol with this name, which may be qualified: `save` or `Store.save`. */
  referencesByName: oc.input(inSnapshot.extend({ name: z.string().min(1) })).output(type<References>()),
  changes: oc.input(inChange).output(type<StructuralDiff>()),
  /** `id` is that of a `SymbolChange`. */
  impact: oc.input(inChange.extend({ id: z.string() })).output(type<Impact>()),
  /** Widest first. */
  blastRadius: oc.input(inChange).output(type<BlastRadius[]>()),
};

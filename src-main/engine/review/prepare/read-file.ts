import type { DiffedFile } from '../../change/index.ts';

export interface Caller {
  symbol: string;
  path: string;
  line: number;
  text: string;
  /** False where only the name matches, in a language whose imports Assay does not follow. */
  isResolved: boolean;
}

/** A changed file that a reviewer has to read. All its text is masked. */
export interface ReadFile {
  path: string;
  diff: DiffedFile;
  tipText: string;
  /** Each hunk as unified-diff text, and the symbol around its first edit. */
  hunks: { text: string; symbol: string }[];
  characters: number;
  changedSymbols: { name: string; change: string }[];
  /** For each changed symbol that files outside the change use, those uses, the most telling first. */
  callers: Caller[][];
  /** The other changed files that it appears to rely on. */
  uses: ReadFile[];
}

import type { DiffedFile } from '../../change/index.ts';

/** A changed file that a reviewer has to read. All its text is masked. */
export interface ReadFile {
  path: string;
  diff: DiffedFile;
  tipText: string;
  /** Each hunk as unified-diff text, and the symbol around its first edit. */
  hunks: { text: string; symbol: string }[];
  characters: number;
  changedSymbols: { name: string; change: string }[];
  /** Uses of its changed symbols in files that the change leaves alone. */
  callers: string[];
  /** The other changed files that it appears to rely on. */
  uses: ReadFile[];
}

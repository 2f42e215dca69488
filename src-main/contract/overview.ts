import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { inChange, type Side } from './change.ts';
import type { SkippedFile } from './finding.ts';
import type { Usage } from './models.ts';
import type { Place, Resolution, SymbolChangeKind, SymbolKind } from './symbols.ts';

export type FileRole = 'code' | 'test' | 'other' | 'docs';

export interface ReadingStep {
  path: string;
  role: FileRole;
  /** For a test, the changed file that it is placed after. */
  tests: string | null;
  /** The changed files whose changed symbols this one uses, most used first. */
  uses: string[];
  /** Those of `uses` that come later, because they depend on this file in turn. */
  cycle: string[];
}

export interface RiskReason {
  /** A phrase, with names in backticks. */
  text: string;
  /** Only for ranking. */
  weight: number;
  /** It sums up what the `broken-reference` rule reports, whether or not that was dismissed since. */
  isBreak?: true;
}

export interface FileRisk {
  path: string;
  reasons: RiskReason[];
}

/** `broken` no longer works. `doubtful` may not. */
export type Link = 'broken' | 'doubtful' | Resolution;

export interface ImpactPlace extends Place {
  /** A user that is itself a changed symbol has that symbol's id. */
  id: string;
  /** Qualified. Null for a file as a whole, or its top level. */
  name: string | null;
  side: Side;
}

/** Its place is that of its first use, or of its first broken one. */
export interface ImpactUser extends ImpactPlace {
  link: Link;
  inDiff: boolean;
  isTest: boolean;
}

export interface ImpactSource extends ImpactPlace {
  kind: SymbolKind;
  change: SymbolChangeKind;
  /** Its name at the base, where that was another. */
  formerName?: string;
  /** It moved, and is proved to be the same. */
  onlyMoved?: true;
  /** The first few: broken ones, then resolved ones outside the change. */
  users: ImpactUser[];
  userCount: number;
  brokenCount: number;
  /** Every use that is broken or may be, on the tip, with the id of its user. */
  breaks: { userId: string; path: string; line: number }[];
}

/** `separate` is code that nothing links to the core. `support` is configuration and docs. */
export type ChapterRole = 'core' | 'follows' | 'separate' | 'tests' | 'support' | 'mechanical';

export interface ChapterFile {
  path: string;
  /** Indexes into the file's hunks, in order. Left out, the chapter has the whole file. */
  hunks?: number[];
  /** Of those hunks. Both null for a binary. */
  additions: number | null;
  deletions: number | null;
  /** How many of those lines are of definitions that moved unchanged. Left out with none. */
  movedLines?: number;
  /** What they do, as a phrase with names in backticks. It may be empty. */
  note: string;
}

export interface Chapter {
  role: ChapterRole;
  /** Both have names in backticks. The summary may be empty. */
  title: string;
  summary: string;
  /** A model wrote the title and the summary. */
  isNarrated: boolean;
  /** In reading order. No file is listed twice. */
  files: ChapterFile[];
}

/** Chapters that a model grouped, after code has seen to it that each hunk is in exactly one. */
export interface Narration {
  /** What the change does as a whole, in the model's words. */
  summary: string;
  chapters: Chapter[];
  /** `PROVIDER/ID`. */
  model: string;
  usage: Usage;
  /** Hunks that the model left out or listed twice. */
  mendedHunks: number;
  /** Hunks that it placed by their names alone: they did not fit its window, or may not be sent. */
  unseenHunks: number;
}

export interface NarrationEstimate {
  model: string;
  isAgent: boolean;
  inputTokens: number;
  /** Null where the price is unknown. */
  costUsd: number | null;
  warnings: string[];
}

/** Every changed file is either in `order` or in `folded`, and every hunk is in exactly one chapter. */
export interface ReadingPlan {
  chapters: Chapter[];
  /** Each file where a chapter first has it. */
  order: ReadingStep[];
  folded: { path: string; reason: string }[];
  /** In no order. A file with no reason is left out. */
  risks: FileRisk[];
}

export interface Analysis extends ReadingPlan {
  symbolCounts: Partial<Record<SymbolChangeKind, number>>;
  /** The changed symbols that have users, most affected first. */
  impact: ImpactSource[];
  /** Changed symbols whose users were not looked for, because the change has too many. */
  untraced: number;
  /** Files that should have been parsed, and could not be. */
  unparsed: SkippedFile[];
}

/** `files`, each where a chapter first has it. */
export function inChapterOrder<File extends { path: string }>(
  files: readonly File[],
  chapters: readonly Chapter[],
): File[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const paths = new Set(chapters.flatMap((chapter) => chapter.files.map(({ path }) => path)));
  return [...paths].flatMap((path) => byPath.get(path) ?? []);
}

/** `description` is what the author says of the change outside its commits, as on a pull request. */
const toNarrate = inChange.extend({ description: z.string().optional() });

export const overviewContract = {
  /** From names alone, so it is there at once. */
  sketch: oc.input(inChange).output(type<ReadingPlan>()),
  /** The same and more, from the symbols that changed and their users. */
  analyse: oc.input(inChange).output(type<Analysis>()),
  /** The one kept for this version of the change. It asks no model. */
  narration: oc.input(inChange).output(type<Narration | null>()),
  /** Sends nothing. Fails as `narrate` would where there is no model, or nothing for one to read. */
  estimateNarration: oc.input(toNarrate).output(type<NarrationEstimate>()),
  /** Asks the model, and keeps the result. Fails with `NARRATION_REFUSED` for an answer past mending. */
  narrate: oc.input(toNarrate).output(type<Narration>()),
};

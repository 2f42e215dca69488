import type { SkippedFile } from '#contract/finding.ts';
import type { DiffedFile } from '../../change/index.ts';
import type { RuleContext } from '../rules/index.ts';
import type { Limits, NotChecked } from './limits.ts';

/** One error of a type checker. `line` and `column` count from 1. */
export interface CheckerError {
  path: string;
  line: number;
  column: number;
  /** The checker's own name for this kind of error, such as `TS2322`. */
  code: string;
  /** The first line states the error, and any further lines explain it. */
  message: string;
  /** The name that the checker could not find, where that is the error. */
  missingName?: string | undefined;
  isSyntax?: boolean;
}

/**
 * Where an error can be trusted to be the change's fault. A checker that lacks a library, or that the project does
 * not use, rejects some sound code. If it accepted the same code on the base, the change has broken that code.
 */
export type Trust = 'anywhere' | 'on-unchanged-lines' | 'in-unchanged-files' | 'never';

export interface TypesContext extends RuleContext {
  /** Files that no model may see are not given to a checker, whose messages would quote their types in other files. */
  isWithheld(path: string): boolean;
}

export interface CheckContext extends TypesContext {
  limits: Limits;
}

export interface CheckOutcome {
  /** Those that the change introduces. */
  errors: CheckerError[];
  skipped: SkippedFile[];
}

export interface Checker {
  /** As a finding names it. */
  name: string;
  /** The changed files that call for a check. With none, the checker is not started. */
  selectFiles(context: RuleContext): Promise<DiffedFile[]>;
  /** The folders of installed libraries that a check would read, whether they exist or not. */
  findLibraryFolders(context: RuleContext): Promise<string[]>;
  /** Throws `NotChecked` where it can give no result at all. */
  check(context: CheckContext, files: DiffedFile[]): Promise<CheckOutcome>;
}

export function listAsNotChecked(paths: readonly string[], { message }: NotChecked): SkippedFile[] {
  return paths.map((path) => ({ path, kind: 'failed', reason: `types not checked: ${message}` }));
}

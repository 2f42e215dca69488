import type { SkippedFile } from '#contract/finding.ts';
import type { Change, FindingDraft } from '../../change/index.ts';
import type { ChangeSymbols } from '../symbols/index.ts';

export interface CheckContext {
  change: Change;
  symbols: ChangeSymbols;
  signal: AbortSignal | undefined;
}

export interface CheckResult {
  findings: FindingDraft[];
  /** Files that this rule should have read, and could not. */
  skipped?: SkippedFile[];
}

/** A static rule. It reports only what the change introduces. */
export type Check = (context: CheckContext) => Promise<CheckResult>;

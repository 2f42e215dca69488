import type { Layer, SkippedFile } from '#contract/finding.ts';
import type { Change, FindingDraft } from '../../change/index.ts';
import type { ChangeSymbols } from '../symbols/index.ts';

export interface RuleContext {
  change: Change;
  symbols: ChangeSymbols;
  signal: AbortSignal | undefined;
}

/** `side` is the tip, `endLine` is `line` and `symbol` is empty, unless they are given. */
export type RuleFinding = Omit<FindingDraft, 'rule' | 'source' | 'side' | 'endLine' | 'symbol'> &
  Partial<Pick<FindingDraft, 'side' | 'endLine' | 'symbol'>>;

export interface RuleResult {
  findings: RuleFinding[];
  /** Files that this rule should have read, and could not. */
  skipped?: SkippedFile[];
}

/** It reports only what the change introduces. */
export interface StaticRule {
  name: string;
  /** One sentence, for SARIF viewers. */
  description: string;
  /** The part of a report that lists its findings. Quality, unless given. */
  layer?: Layer;
  run(context: RuleContext): Promise<RuleResult>;
}

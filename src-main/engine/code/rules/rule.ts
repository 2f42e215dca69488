import type { Layer, SkippedFile } from '#contract/finding.ts';
import { count } from '#contract/wording.ts';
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
  /** For the review's reader, on what the rule passed over by design. */
  notes?: string[];
}

/** It reports only what the change introduces. */
export interface StaticRule {
  name: string;
  /** One sentence, for SARIF viewers. */
  description: string;
  /** The part of a report that lists its findings. Quality, unless given. */
  layer?: Layer;
  /** Its one finding sums up the change, so a decision on it holds wherever it moves and whatever it comes to list. */
  isOnePerChange?: true;
  /** It looks up names beyond the changed files. */
  followsNames?: true;
  run(context: RuleContext): Promise<RuleResult>;
}

/** Keeps the first few of one file's like findings. The last that is kept counts the rest. */
export function limitFindings(findings: RuleFinding[], limit: number): RuleFinding[] {
  const rest = `The same holds for ${count(findings.length - limit, 'later place')} in this file.`;
  return findings
    .slice(0, limit)
    .map((one, index) =>
      index === limit - 1 && findings.length > limit ? { ...one, body: `${one.body} ${rest}` } : one,
    );
}

import type { FileStatus, Side } from './change.ts';
import type { Comment, FinishedReview, ReviewDecision } from './comment.ts';
import type { DismissedFinding, Finding, SkippedFile } from './finding.ts';
import type { DependencyChange, ReviewKind } from './file-kinds.ts';
import type { CoverageSummary, GateResult, ScannerResult } from './gates.ts';
import type { Usage } from './models.ts';
import type {
  ChecklistResult,
  ConsensusRecord,
  DroppedFinding,
  Effort,
  LayerResult,
  LedgerEntry,
  PassResult,
  RequirementResult,
  RuleResult,
} from './review-details.ts';
import type { SymbolChangeKind, SymbolKind } from './symbols.ts';

export type Verdict = 'pass' | 'conditional' | 'incomplete' | 'fail';

/** `static`: no model took part. `partial`: only chosen rules ran, only chosen files or commits were read,
 * the effort was `quick`, or an outside agent read. */
export type Scope = 'static' | 'partial' | 'full';

export interface ReviewedFile {
  path: string;
  /** Only on a rename. */
  oldPath?: string;
  status: FileStatus;
  /** A result that an earlier version stored has none, and no `dependencies`. */
  kind?: ReviewKind;
  /** Both null for a binary. */
  additions: number | null;
  deletions: number | null;
}

export interface ChangedSymbol {
  name: string;
  /** The symbols around it, joined by dots. */
  container: string | null;
  kind: SymbolKind;
  change: SymbolChangeKind;
  path: string;
  /** `base` for a removed symbol. */
  side: Side;
  line: number;
  signature: string;
  /** For a symbol that was renamed or moved, or whose signature changed. */
  was?: { name: string; path: string; signature: string };
}

export interface Coverage {
  /** Of every text file. */
  hunks: number;
  reviewed: number;
  skipped: SkippedFile[];
  /** With a model: the excluded files that neither the base nor a check excuses. Absent if there are none. */
  unchecked?: string[];
  /** With a model: the requirements documents that it may not be sent. Absent if there are none. */
  withheldRequirements?: string[];
}

export type ReviewUsage = Omit<Usage, 'cacheWriteTokens'>;

export function reviewUsageOf({ cacheWriteTokens, ...usage }: Usage): ReviewUsage {
  return usage;
}

/** What `assay review --format json` prints. Fields are added, and never removed or changed. */
export interface ReviewResult {
  version: 1;
  verdict: Verdict;
  mergeReady: boolean;
  scope: Scope;
  /** Null where neither a model nor an agent read. A result that an earlier version stored has none. */
  effort?: Effort | null;
  /** Only where the models were given some files, or a part of the change. */
  paths?: string[];
  branch: string;
  baseRef: string;
  /** Null for the empty tree. */
  base: string | null;
  /** Null for the working tree. */
  tip: string | null;
  commits: number;
  files: ReviewedFile[];
  dependencies?: DependencyChange[];
  symbols: ChangedSymbol[];
  /** Most severe first. */
  findings: Finding[];
  /** The findings that the reviewer dismissed. They do not affect the verdict. */
  dismissed: DismissedFinding[];
  /** The person's open comments. A result that an earlier version stored lacks this and the next two. */
  comments?: Comment[];
  /** The person's, on exactly this version of the code. */
  decision?: ReviewDecision | null;
  /** Their last decision with its note, even if the code has changed since. */
  finished?: FinishedReview | null;
  coverage: Coverage;
  /** The type checkers were skipped or gave no result, so a `type-error` that is not listed may still be there. */
  typesUnchecked?: true;
  /** What the reader should know about this run, such as uncommitted work that it left out. */
  notes: string[];
  /** Why something other than a file went unchecked: no model, a failed pass or set-up, the cap. Sentences. */
  incomplete: string[];
  /** Null for a result that is not stored, as `review.static` gives. */
  runId: string | null;
  /** `assay`, or `agent:NAME` where an outside agent did the reading. */
  source: string;
  /** The primary model, as `PROVIDER/ID`. Null where none took part. */
  model: string | null;
  /** As the request gave it. */
  issue: string | null;
  /** All five, in order. Empty with `useModel: false`. */
  layers: LayerResult[];
  passes: PassResult[];
  requirements: RequirementResult[];
  rules: RuleResult[];
  checklists: ChecklistResult[];
  gates: GateResult[];
  /** Their alerts are among the findings too. */
  scanners: ScannerResult[];
  /** Of the changed lines, by the project's tests. Null with no report. */
  testCoverage: CoverageSummary | null;
  /** One record for each critical finding of a model, then one for the final decision. */
  consensus: ConsensusRecord[];
  dropped: DroppedFinding[];
  /** Every hunk of every text file. Empty where neither a model nor an agent read. */
  ledger: LedgerEntry[];
  /** What this run sent. Answers reused from an earlier run are not counted. */
  usage: ReviewUsage;
}

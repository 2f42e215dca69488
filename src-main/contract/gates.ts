import { z } from 'zod';
import type { Severity } from './finding.ts';

/**
 * `failed` fails the review, and `setup-failed` and `inconclusive` leave it incomplete. `not-run`, which includes a
 * test gate that ran no test, keeps it from being merge-ready.
 */
export type GateStatus = 'passed' | 'failed' | 'setup-failed' | 'inconclusive' | 'not-run';

/** A command that would run the branch's code, as shown before the reviewer agrees to it. */
export interface PlannedCommand {
  kind: 'setup' | 'gate' | 'scanner';
  name: string;
  command: string;
}

/** How a command ended. After a failed set-up, this describes the set-up. */
export interface CommandOutcome {
  /** Null where nothing ran, or the command was stopped. */
  exitCode: number | null;
  timedOut: boolean;
  durationMs: number | null;
  /** Both streams, as plain text with secrets masked. Of long output, the start and the end. */
  output: string;
}

export interface GateResult extends CommandOutcome {
  name: string;
  status: GateStatus;
  source: 'detected' | 'configured' | 'supplied';
  /** Null for a supplied result that matches no known gate. */
  command: string | null;
  /** For a failure that Assay saw itself. `unknown`: the base could not be tried. */
  failure: 'new' | 'pre-existing' | 'unknown' | null;
  /** One sentence that explains the status. */
  summary: string;
}

/** A result from another CI job, used instead of running that gate. */
export const suppliedGateSchema = z.object({ name: z.string().min(1), status: z.enum(['passed', 'failed']) });
export type SuppliedGate = z.infer<typeof suppliedGateSchema>;

/** What a scanner reports on the tip and did not report on the base. */
export interface ScannerAlert {
  ruleId: string;
  severity: Severity;
  path: string;
  /** Counted from 1, both ends included. Both are null for an alert about the whole file. */
  line: number | null;
  endLine: number | null;
  /** The tip's text at `line`, trimmed, for an anchor. */
  quote: string;
  message: string;
  helpUrl: string | null;
  /** The change also added the comment that silences it. */
  suppressed: boolean;
}

export interface ScannerResult extends CommandOutcome {
  name: string;
  command: string;
  /** `failed` gave no usable SARIF, or a problem with no place in the code. It and `setup-failed` leave the review incomplete. */
  status: 'completed' | 'failed' | 'setup-failed' | 'not-run';
  summary: string;
  alerts: ScannerAlert[];
}

export interface FileCoverage {
  path: string;
  /** Changed lines that the report counts as code, and those of them that ran. */
  measured: number;
  covered: number;
  /** Runs of the tip's lines, counted from 1, both ends included. */
  uncovered: { line: number; endLine: number }[];
}

/** Test coverage of the lines that the change wrote. */
export interface CoverageSummary {
  reports: string[];
  measured: number;
  covered: number;
  files: FileCoverage[];
  /** Changed files that no report mentions, though it measures others of their type. */
  unmeasured: string[];
}

/** Each command is announced as it starts, and each gate and scanner again with its result, which replaces any earlier one. */
export type GateProgress =
  | ({ type: 'started'; side: 'base' | 'tip' } & PlannedCommand)
  | { type: 'gate'; result: GateResult }
  | { type: 'scanner'; result: ScannerResult };

export interface GateRun {
  /** Null where nothing ran. */
  ranIn: 'place' | 'temporary-checkout' | null;
  gates: GateResult[];
  scanners: ScannerResult[];
  /** Null where there is no report of the tip's code. */
  coverage: CoverageSummary | null;
  notes: string[];
}

/** The summary of a gate or scanner that nobody agreed to run. The window offers a button in its place. */
export const NOT_RUN = 'Not run. It needs --gates, or your yes in the app.';

import type { SubmittedFinding } from '#contract/agent-review.ts';
import type { ResolvedRange } from '#contract/range.ts';
import type { ReviewBasis } from '#contract/review-run.ts';
import type { ShownLines } from '../../models/tools/index.ts';
import { tryWriting, type Database } from '../../platform/store/index.ts';

/** What one request for a prompt holds. It is fixed at its first page, so that the page numbers stay true. */
export interface SentPrompt {
  group: number;
  /** The ids of the passes whose tasks it holds. */
  tasks: string[];
  hasInstructions: boolean;
  hasCode: boolean;
  /** For a look, what had been found. */
  found: string;
  pagesSent: number[];
  isWhole: boolean;
}

/** All that an outside agent has been sent and has submitted: enough for another process to go on with its review. */
export interface SavedRun {
  version: 1;
  runId: string;
  root: string;
  range: ResolvedRange;
  /** The code that `shown` and `prompts` are about. */
  trees: string;
  source: string;
  basis: ReviewBasis;
  isPaged: boolean;
  shown: ShownLines[];
  prompts: Record<string, SentPrompt>;
  submissions: { answered: string[]; findings: (SubmittedFinding & { passId: string })[] }[];
}

// They are kept with the models' stored answers, and expire as those do.
const keyOf = (runId: string): string => `agent-run ${runId}`;

export function saveRun(db: Database, run: SavedRun): void {
  const sql = 'INSERT OR REPLACE INTO review_answers (key, written_at, body) VALUES (?, ?, ?)';
  tryWriting(() => db.prepare(sql).run(keyOf(run.runId), Date.now(), JSON.stringify(run)));
}

export function findSavedRun(db: Database, runId: string): SavedRun | null {
  const body = db.prepare('SELECT body FROM review_answers WHERE key = ?').pluck().get(keyOf(runId));
  const run = typeof body === 'string' ? (JSON.parse(body) as SavedRun) : null;
  return run?.version === 1 ? run : null;
}

export function forgetRun(db: Database, runId: string): void {
  tryWriting(() => db.prepare('DELETE FROM review_answers WHERE key = ?').run(keyOf(runId)));
}

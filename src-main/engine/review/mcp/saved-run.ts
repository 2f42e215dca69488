import type { SubmittedFinding } from '#contract/agent-review.ts';
import type { ResolvedRange } from '#contract/range.ts';
import type { ReviewBasis } from '#contract/review-run.ts';
import type { ShownLines } from '../../models/tools/index.ts';
import { tryWriting, type Database } from '../../platform/store/index.ts';

/** What one request for a prompt holds. It is fixed when page 1 is sent, so that the page numbers stay true. */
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

/** One call that submitted findings. */
export interface SavedSubmission {
  id: string;
  /** The run's `codeDigest` at the time. */
  codeDigest: string;
  /** The ids of the passes that it answers. */
  answered: string[];
  /** The numbers of the groups whose code the agent had been sent by then. */
  groupsSent: number[];
  findings: (SubmittedFinding & { passId: string })[];
}

/** All that an outside agent has been sent and has submitted: enough for another process to go on with its review. */
export interface SavedRun {
  version: 1;
  runId: string;
  root: string;
  range: ResolvedRange;
  /** Of the code, and of how the prompts divide it. `shown` and `prompts` hold only while it is the same. */
  codeDigest: string;
  source: string;
  basis: ReviewBasis;
  isPaged: boolean;
  shown: ShownLines[];
  prompts: Record<string, SentPrompt>;
  submissions: SavedSubmission[];
}

// They are kept with the models' stored answers, and expire as those do.
const keyOf = (runId: string): string => `agent-run ${runId}`;

/** Adds to `run` what another process has saved of it. A subagent may have a server of its own. */
export function mergeSavedRun(db: Database, run: SavedRun): void {
  const saved = findSavedRun(db, run.runId);
  if (!saved) return;
  const known = new Set(run.submissions.map(({ id }) => id));
  run.submissions.push(...saved.submissions.filter(({ id }) => !known.has(id)));
  if (saved.codeDigest !== run.codeDigest) return;
  const shown = new Map([...run.shown, ...saved.shown].map((lines) => [JSON.stringify(lines), lines]));
  run.shown = [...shown.values()];
  for (const [key, prompt] of Object.entries(saved.prompts)) {
    const own = run.prompts[key];
    if (!own || own.pagesSent.length < prompt.pagesSent.length) run.prompts[key] = prompt;
  }
}

export function saveRun(db: Database, run: SavedRun): void {
  const sql = 'INSERT OR REPLACE INTO review_answers (key, written_at, body) VALUES (?, ?, ?)';
  const mergeAndWrite = db.transaction(() => {
    mergeSavedRun(db, run);
    db.prepare(sql).run(keyOf(run.runId), Date.now(), JSON.stringify(run));
  });
  tryWriting(() => mergeAndWrite.immediate());
}

export function findSavedRun(db: Database, runId: string): SavedRun | null {
  const body = db.prepare('SELECT body FROM review_answers WHERE key = ?').pluck().get(keyOf(runId));
  const run = typeof body === 'string' ? (JSON.parse(body) as SavedRun) : null;
  return run?.version === 1 ? run : null;
}

export function forgetRun(db: Database, runId: string): void {
  tryWriting(() => db.prepare('DELETE FROM review_answers WHERE key = ?').run(keyOf(runId)));
}

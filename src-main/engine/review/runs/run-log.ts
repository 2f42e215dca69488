import { randomUUID } from 'node:crypto';
import { AssayError } from '#contract/errors.ts';
import { countBySeverity } from '#contract/finding.ts';
import type { ReviewOptions, RunSummary, StoredRun } from '#contract/review-run.ts';
import type { ReviewResult } from '#contract/review.ts';
import type { Change } from '../../change/index.ts';
import { isRunning, tryWriting, type Database } from '../../platform/store/index.ts';
import { triaged } from '../result/dismissals.ts';

const RUNS_KEPT_PER_BRANCH = 50;
/** Process ids are used again, so a run this old is over whatever holds its id now. */
const LONGEST_RUN_MS = 12 * 3600 * 1000;

type Summary = Omit<RunSummary, 'isCurrent'>;
type Ending = Exclude<Summary['status'], 'running'>;

interface Row {
  trees: string;
  writer_pid: number;
  summary: string;
}

export const treesOf = ({ base, tip }: Change): string => `${base.tree} ${tip.tree}`;

function summaryOf(row: Row): Summary {
  const summary = JSON.parse(row.summary) as Summary;
  if (summary.status !== 'running') return summary;
  const isAlive = isRunning(row.writer_pid) && Date.now() - Date.parse(summary.startedAt) < LONGEST_RUN_MS;
  return isAlive ? summary : { ...summary, status: 'interrupted' };
}

function outcomeOf({ verdict, scope, model, findings, usage }: ReviewResult): Summary['outcome'] {
  return { verdict, scope, model, findings: countBySeverity(findings), costUsd: usage.costUsd };
}

export function runNotFound(id: string): AssayError {
  return new AssayError('RUN_NOT_FOUND', `There is no review with the id "${id}", or it has ended.`, {
    hint: 'Start a new review. A coding agent does so with start_review.',
  });
}

/** Every host's runs, in `assay.db`. */
export class RunLog {
  readonly #db: Database;
  #fault: AssayError | null = null;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Returns the new run's id. */
  begin(change: Change, source: string, options: ReviewOptions): string {
    const { branch, base, head, uncommitted } = change.range;
    const summary: Summary = {
      id: randomUUID(),
      status: 'running',
      source,
      startedAt: new Date().toISOString(),
      finishedAt: null,
      branch,
      base,
      tip: uncommitted ? null : head,
      options,
      outcome: null,
    };
    this.#fault = tryWriting(() => this.#insert(change, summary));
    return summary.id;
  }

  #insert(change: Change, summary: Summary): void {
    const place = { root: change.repo.root, branch: summary.branch };
    this.#db
      .prepare(
        `INSERT INTO review_runs (id, root, branch, trees, writer_pid, summary)
        VALUES (@id, @root, @branch, @trees, @pid, @summary)`,
      )
      .run({
        ...place,
        id: summary.id,
        trees: treesOf(change),
        pid: process.pid,
        summary: JSON.stringify(summary),
      });
    // Static runs are free and frequent, and must not push out those that were paid for.
    this.#db
      .prepare(
        `DELETE FROM review_runs WHERE rowid IN (
          SELECT rowid FROM review_runs
          WHERE root = @root AND branch = @branch AND summary ->> '$.options.useModel' = @useModel
          ORDER BY rowid DESC LIMIT -1 OFFSET ${RUNS_KEPT_PER_BRANCH})`,
      )
      .run({ ...place, useModel: Number(summary.options.useModel) });
  }

  /** Stores the result under the reviewer's decisions, and returns it. On a full disk, a note in it says so. */
  async finish(id: string, status: Ending, change: Change, found: ReviewResult): Promise<ReviewResult> {
    const result = await triaged(this.#db, change, found);
    const fault = this.#end(id, status, result);
    return fault
      ? { ...result, notes: [...result.notes, `This run is not stored. ${fault.message}`] }
      : result;
  }

  /** Takes over an outside agent's run from a process that has ended. */
  resume(id: string, change: Change): void {
    const sql = `UPDATE review_runs SET trees = ?, writer_pid = ?,
      summary = json_set(summary, '$.status', 'running', '$.finishedAt', NULL) WHERE id = ? AND result IS NULL`;
    tryWriting(() => this.#db.prepare(sql).run(treesOf(change), process.pid, id));
  }

  hasResult(id: string): boolean {
    const sql = 'SELECT 1 FROM review_runs WHERE id = ? AND result IS NOT NULL';
    return this.#db.prepare(sql).get(id) !== undefined;
  }

  /** Ends a run that has no result. */
  stop(id: string, status: Ending): void {
    this.#end(id, status, null);
  }

  #end(id: string, status: Ending, result: ReviewResult | null): AssayError | null {
    const ending = { status, finishedAt: new Date().toISOString(), outcome: result && outcomeOf(result) };
    const sql = `UPDATE review_runs SET result = @result, summary = json_set(summary,
      '$.status', @status, '$.finishedAt', @finishedAt, '$.outcome', json(@outcome))
      WHERE id = @id AND result IS NULL`;
    const values = {
      ...ending,
      id,
      outcome: JSON.stringify(ending.outcome),
      result: result && JSON.stringify(result),
    };
    return this.#fault ?? tryWriting(() => this.#db.prepare(sql).run(values));
  }

  /** Newest first. */
  list(change: Change): RunSummary[] {
    const sql =
      'SELECT trees, writer_pid, summary FROM review_runs WHERE root = ? AND branch = ? ORDER BY rowid DESC';
    const rows = this.#db.prepare(sql).all(change.repo.root, change.range.branch) as Row[];
    return rows.map((row) => ({ ...summaryOf(row), isCurrent: row.trees === treesOf(change) }));
  }

  /** Where `change` holds the code that was reviewed, the result has the reviewer's decisions as they are now. */
  async get(id: string, change?: Change): Promise<StoredRun> {
    const row = this.#db.prepare('SELECT * FROM review_runs WHERE id = ?').get(id) as
      (Row & { result: string | null }) | undefined;
    if (!row) throw runNotFound(id);
    const result = row.result === null ? null : (JSON.parse(row.result) as ReviewResult);
    const isCurrent = result && change && row.trees === treesOf(change);
    return { ...summaryOf(row), result: isCurrent ? await triaged(this.#db, change, result) : result };
  }
}

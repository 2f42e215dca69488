import type { TriageStep } from '#contract/triage.ts';
import type { Change } from '../change/index.ts';
import type { Database } from '../platform/store/index.ts';

type Kind = 'decision' | 'comment' | 'mute';

/** All work trees of a repository share one log for each branch. */
export function branchKeyOf({ repo, range }: Change): { repo: string; branch: string } {
  return { repo: repo.commonDir, branch: range.branch };
}

const OF_BRANCH = 'repo = @repo AND branch = @branch';
/** A mute is a step on the branch where it was made, and holds on every branch. */
const SEEN_ON_BRANCH = `repo = @repo AND (branch = @branch OR kind = 'mute')`;
const NOT_UNDONE = `undoes IS NULL AND id NOT IN (SELECT undoes FROM triage_log WHERE ${SEEN_ON_BRANCH} AND undoes NOT NULL)`;

/** What the reviewer did on a branch. Rows are only added: the last step on a subject that was not undone gives its state. */
export class TriageLog {
  readonly #db: Database;
  readonly #key: { repo: string; branch: string };

  constructor(db: Database, change: Change) {
    this.#db = db;
    this.#key = branchKeyOf(change);
  }

  /** Grows with every step and every undo. */
  revision(): number {
    const sql = `SELECT coalesce(max(id), 0) FROM triage_log WHERE ${SEEN_ON_BRANCH}`;
    return this.#db.prepare(sql).pluck().get(this.#key) as number;
  }

  /** By subject, in the order of their last steps. */
  states<State>(kind: Kind): Map<string, State> {
    const sql = `SELECT subject, state, max(id) AS last FROM triage_log
      WHERE ${SEEN_ON_BRANCH} AND kind = @kind AND ${NOT_UNDONE} GROUP BY subject ORDER BY last`;
    const rows = this.#db.prepare(sql).all({ ...this.#key, kind }) as {
      subject: string;
      state: string | null;
    }[];
    return new Map(
      rows.flatMap(({ subject, state }) => (state ? [[subject, JSON.parse(state) as State]] : [])),
    );
  }

  /** A null `state` removes the subject. */
  append(kind: Kind, subject: string, action: TriageStep['action'], state: object | null): TriageStep {
    const sql = `INSERT INTO triage_log (repo, branch, kind, subject, action, state)
      VALUES (@repo, @branch, @kind, @subject, @action, @state) RETURNING id, action`;
    const row = { ...this.#key, kind, subject, action, state: state && JSON.stringify(state) };
    return this.#db.prepare(sql).get(row) as TriageStep;
  }

  redo(step: number): TriageStep | null {
    const sql = `INSERT INTO triage_log (repo, branch, kind, subject, action, state)
      SELECT repo, branch, kind, subject, action, state FROM triage_log
      WHERE ${OF_BRANCH} AND id = @step AND undoes IS NULL RETURNING id, action`;
    return (this.#db.prepare(sql).get({ ...this.#key, step }) as TriageStep | undefined) ?? null;
  }

  undo(step?: number): TriageStep | null {
    const sql = `INSERT INTO triage_log (repo, branch, kind, subject, action, undoes)
      SELECT repo, branch, kind, subject, action, id FROM triage_log
      WHERE ${OF_BRANCH} AND ${NOT_UNDONE} AND id = coalesce(@step, id) ORDER BY id DESC LIMIT 1
      RETURNING undoes AS id, action`;
    return (
      (this.#db.prepare(sql).get({ ...this.#key, step: step ?? null }) as TriageStep | undefined) ?? null
    );
  }
}

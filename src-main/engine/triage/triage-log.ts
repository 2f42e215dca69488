import type { TriageStep } from '#contract/triage.ts';
import type { Database } from '../platform/store/index.ts';
import { reviewKeyOf, storedName, type Reviewed, type ReviewKey } from './review-key.ts';

/** The subject of `comment`, `status`, `reply` and `sent` is a comment's id. */
type Kind =
  'decision' | 'mute' | 'comment' | 'status' | 'reply' | 'sent' | 'request' | 'batch' | 'received' | 'finish';

/** Steps that cannot be taken back, since somebody else took them or has been told. */
type FinalAction = 'agent-reply' | 'send';

export interface Logged<State> {
  step: number;
  subject: string;
  state: State;
}

const OF_BRANCH = 'repo = @repo AND branch = @branch';
/** A mute is a step on the branch where it was made, and holds on every branch. */
const SEEN_ON_BRANCH = `repo = @repo AND (branch = @branch OR kind = 'mute')`;
const NOT_UNDONE = `undoes IS NULL AND id NOT IN (SELECT undoes FROM triage_log WHERE ${SEEN_ON_BRANCH} AND undoes NOT NULL)`;
const UNDOABLE = `action NOT IN ('agent-reply', 'send')`;

/** What was done in a review. Rows are only added: the last step on a subject that was not undone gives its state. */
export class TriageLog {
  readonly #db: Database;
  readonly #review: Reviewed | ReviewKey;

  constructor(db: Database, review: Reviewed | ReviewKey) {
    this.#db = db;
    this.#review = review;
  }

  get key(): ReviewKey {
    if ('range' in this.#review) return reviewKeyOf(this.#db, this.#review);
    const { repo, branch } = this.#review;
    return { repo, branch: storedName(this.#db, repo, branch) };
  }

  /** Grows with every step and every undo, and when another review is joined to this one. */
  revision(): number {
    const sql = `SELECT coalesce(max(id), 0) + count(*) FROM triage_log WHERE ${SEEN_ON_BRANCH}`;
    return this.#db.prepare(sql).pluck().get(this.key) as number;
  }

  /** Every step of a kind that was not undone, oldest first. */
  steps<State>(kind: Kind): Logged<State>[] {
    const sql = `SELECT id AS step, subject, state FROM triage_log
      WHERE ${SEEN_ON_BRANCH} AND kind = @kind AND ${NOT_UNDONE} ORDER BY id`;
    const rows = this.#db.prepare(sql).all({ ...this.key, kind }) as Logged<string | null>[];
    return rows.map((row) => ({ ...row, state: JSON.parse(row.state ?? 'null') as State }));
  }

  /** The last step on each subject that still exists, in the order of those steps. */
  latest<State>(kind: Kind): Map<string, Logged<State>> {
    const latest = new Map<string, Logged<State>>();
    for (const { state, ...logged } of this.steps<State | null>(kind)) {
      latest.delete(logged.subject);
      if (state !== null) latest.set(logged.subject, { ...logged, state });
    }
    return latest;
  }

  states<State>(kind: Kind): Map<string, State> {
    return new Map([...this.latest<State>(kind)].map(([subject, { state }]) => [subject, state]));
  }

  /** A null `state` removes the subject. */
  append<Action extends TriageStep['action'] | FinalAction>(
    kind: Kind,
    subject: string,
    action: Action,
    state: object | null,
  ): { id: number; action: Action } {
    const sql = `INSERT INTO triage_log (repo, branch, kind, subject, action, state)
      VALUES (@repo, @branch, @kind, @subject, @action, @state) RETURNING id`;
    const row = { kind, subject, action, state: state && JSON.stringify(state) };
    const insert = this.#db.transaction(
      () =>
        this.#db
          .prepare(sql)
          .pluck()
          .get({ ...this.key, ...row }) as number,
    );
    return { id: insert.immediate(), action };
  }

  redo(step: number): TriageStep | null {
    const sql = `INSERT INTO triage_log (repo, branch, kind, subject, action, state)
      SELECT repo, branch, kind, subject, action, state FROM triage_log
      WHERE ${OF_BRANCH} AND id = @step AND undoes IS NULL AND ${UNDOABLE} RETURNING id, action`;
    return (this.#db.prepare(sql).get({ ...this.key, step }) as TriageStep | undefined) ?? null;
  }

  undo(step?: number): TriageStep | null {
    const sql = `INSERT INTO triage_log (repo, branch, kind, subject, action, undoes)
      SELECT repo, branch, kind, subject, action, id FROM triage_log
      WHERE ${OF_BRANCH} AND ${NOT_UNDONE} AND ${UNDOABLE} AND id = coalesce(@step, id) ORDER BY id DESC LIMIT 1
      RETURNING undoes AS id, action`;
    return (this.#db.prepare(sql).get({ ...this.key, step: step ?? null }) as TriageStep | undefined) ?? null;
  }
}

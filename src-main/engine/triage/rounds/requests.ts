import { existsSync } from 'node:fs';
import type { ReviewRequest } from '#contract/triage.ts';
import type { Database } from '../../platform/store/index.ts';
import type { ReviewKey } from '../review-key.ts';
import { TriageLog } from '../triage-log.ts';

type Details = Pick<ReviewRequest, 'root' | 'range' | 'agent' | 'message' | 'at' | 'isFollowUp'>;

/** `step` is the place in the review's log at which the agent began to wait. */
export type StoredRequest = ReviewRequest & ReviewKey & { step: number };

interface Row extends ReviewKey, Pick<ReviewRequest, 'state'> {
  request: string;
}

const OF_REVIEW = 'repo = @repo AND branch = @branch';

const requestOf = ({ request, ...row }: Row): StoredRequest => ({
  ...(JSON.parse(request) as Details & { step: number }),
  ...row,
});

/** Nothing can open a request whose work tree has been removed. */
const isInPlace = ({ root }: ReviewRequest): boolean => existsSync(root);

/** The requests of coding agents that wait for the person: at most one for each review. */
export class ReviewRequests {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(key: ReviewKey, details: Details): StoredRequest {
    const sql = `INSERT OR REPLACE INTO review_requests VALUES (@repo, @branch, 'new', @request) RETURNING *`;
    const add = this.#db.transaction(() => {
      const step =
        this.find(key)?.step ?? new TriageLog(this.#db, key).append('request', 'review', 'send', null).id;
      return this.#db.prepare(sql).get({ ...key, request: JSON.stringify({ ...details, step }) }) as Row;
    });
    return requestOf(add.immediate());
  }

  /** Oldest first. */
  list(): StoredRequest[] {
    const rows = this.#db.prepare<[], Row>('SELECT * FROM review_requests ORDER BY rowid').all();
    return rows.map(requestOf).filter(isInPlace);
  }

  find(key: ReviewKey): StoredRequest | null {
    const row = this.#db.prepare(`SELECT * FROM review_requests WHERE ${OF_REVIEW}`).get(key) as
      Row | undefined;
    const request = row && requestOf(row);
    return request && isInPlace(request) ? request : null;
  }

  /** False where there is no request, or it was in that state already. */
  setState(key: ReviewKey, state: ReviewRequest['state']): boolean {
    const sql = `UPDATE review_requests SET state = @state WHERE ${OF_REVIEW} AND state != @state`;
    return this.#db.prepare(sql).run({ ...key, state }).changes > 0;
  }

  /** False where no request was waiting. */
  answer(key: ReviewKey): boolean {
    return this.#db.prepare(`DELETE FROM review_requests WHERE ${OF_REVIEW}`).run(key).changes > 0;
  }
}

import type { Repo } from '../git/index.ts';
import type { Database } from '../platform/store/index.ts';
import { shareAmongWorkTrees } from './review-key.ts';
import { splitTipName } from './viewed/reviewed-tips.ts';

/** The state of a branch that was opened last. `tree` is there only for uncommitted work on top of `head`. */
export interface LastLook {
  head: string;
  tree?: string;
  base: string | null;
  /** ISO 8601. */
  at: string;
}

/** What is stored of one review. */
export interface Activity {
  branch: string;
  /** Null where it was commented on, and never opened in a window. */
  look: LastLook | null;
  /** Differs once its viewed marks do. */
  marks: string;
}

/** Every review in a repository that was opened, commented on or requested. */
export function listActivity(db: Database, repo: Repo): Activity[] {
  shareAmongWorkTrees(db, repo);
  const sql = `
    WITH branches AS (
      SELECT branch FROM reviewed_tips WHERE root = @repo
      UNION SELECT branch FROM triage_log WHERE repo = @repo AND kind IN ('comment', 'finish')
      UNION SELECT branch FROM review_requests WHERE repo = @repo
    ), looks AS (
      SELECT branch, head, base, max(opened_at) AS at FROM reviewed_tips WHERE root = @repo GROUP BY branch
    ), marks AS (
      SELECT branch, count(*) || ' ' || sum(length(mark)) AS marks FROM viewed_marks WHERE root = @repo GROUP BY branch
    )
    SELECT * FROM branches LEFT JOIN looks USING (branch) LEFT JOIN marks USING (branch)`;
  type Row = Omit<LastLook, 'head'> & { branch: string; head: string | null; marks: string | null };
  return db
    .prepare<[object], Row>(sql)
    .all({ repo: repo.commonDir })
    .map(({ branch, head, base, at, marks }) => ({
      branch,
      look: head === null ? null : { ...splitTipName(head), base, at },
      marks: marks ?? '',
    }));
}

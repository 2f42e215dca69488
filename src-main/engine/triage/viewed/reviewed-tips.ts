import type { LastReview } from '#contract/viewed.ts';
import type { Change } from '../../change/index.ts';
import type { Database } from '../../platform/store/index.ts';

/** Uncommitted work has no commit to come back to. */
export function recordTip(db: Database, { repo, range }: Change, what: 'opened' | 'marked'): void {
  if (range.uncommitted) return;
  const now = new Date().toISOString();
  // The base is the one under which the marks were made, whichever was chosen for a later look.
  const sql = `INSERT INTO reviewed_tips VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
    base = iif(marked_at IS NULL OR excluded.marked_at IS NOT NULL, excluded.base, base),
    opened_at = excluded.opened_at,
    marked_at = coalesce(excluded.marked_at, marked_at)`;
  db.prepare(sql).run(repo.root, range.branch, range.head, range.base, now, what === 'marked' ? now : null);
}

type ReviewedTip = LastReview & { base: string | null };

/** A tip that was only looked at does not take the place of one at which something was marked. */
export function findLastReview(db: Database, { repo, range }: Change): ReviewedTip | null {
  if (range.uncommitted) return null;
  const sql = `SELECT head, base, coalesce(marked_at, opened_at) AS at FROM reviewed_tips
    WHERE root = ? AND branch = ? AND head != ? ORDER BY marked_at IS NULL, at DESC, rowid DESC LIMIT 1`;
  return (
    db.prepare<[string, string, string], ReviewedTip>(sql).get(repo.root, range.branch, range.head) ?? null
  );
}

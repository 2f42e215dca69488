import { pullNumberOf } from '#contract/pulls.ts';
import type { ResolvedRange } from '#contract/range.ts';
import type { Repo } from '../git/index.ts';
import type { Database } from '../platform/store/index.ts';

/** What a review's rows are stored under: the git directory that all work trees share, and one of the branch's names. */
export interface ReviewKey {
  repo: string;
  branch: string;
}

/** A change, or as much of one as names its review. */
export interface Reviewed {
  repo: Repo;
  range: Pick<ResolvedRange, 'branch'> & { uncommitted?: boolean };
  tip?: { tree: string };
}

/** The tables with a `branch` column, and the column that holds the repository in each. */
const TABLES = {
  triage_log: 'repo',
  comment_drafts: 'repo',
  review_requests: 'repo',
  review_names: 'repo',
  viewed_marks: 'root',
  reviewed_tips: 'root',
};

function findName(db: Database, repo: string, name: string): string | undefined {
  const sql = 'SELECT branch FROM review_names WHERE repo = ? AND name = ?';
  return db.prepare<[string, string], string>(sql).pluck().get(repo, name);
}

export const storedName = (db: Database, repo: string, name: string): string =>
  findName(db, repo, name) ?? name;

/** From now on `name` means a review of its own. */
export function forgetName(db: Database, repo: string, name: string): void {
  if (storedName(db, repo, name) !== name)
    db.prepare('DELETE FROM review_names WHERE repo = ? AND name = ?').run(repo, name);
}

/** Names one state of uncommitted work, so that a window which still shows it follows it to another branch. */
export const nameWithTree = (branch: string, tree: string): string => `${branch} ${tree}`;

/** Ask again for each query, since another process can join two reviews at any time. */
export function reviewKeyOf(db: Database, { repo: { commonDir: repo }, range, tip }: Reviewed): ReviewKey {
  const carriedTo =
    range.uncommitted && tip ? findName(db, repo, nameWithTree(range.branch, tip.tree)) : undefined;
  return { repo, branch: carriedTo ?? storedName(db, repo, range.branch) };
}

/** A caller chooses a comment's id, so two reviews can each have used it. */
function renameClashingComments(db: Database, names: { repo: string; from: string; to: string }): void {
  const taken = `(SELECT subject FROM triage_log WHERE repo = @repo AND branch = @to AND kind = 'comment'
    UNION SELECT id FROM comment_drafts WHERE repo = @repo AND branch = @to)`;
  const values = { ...names, suffix: `-${crypto.randomUUID().slice(0, 8)}` };
  for (const [table, id] of [
    ['triage_log', 'subject'],
    ['comment_drafts', 'id'],
  ]) {
    const sql = `UPDATE ${table} SET ${id} = ${id} || @suffix WHERE repo = @repo AND branch = @from AND ${id} IN ${taken}`;
    db.prepare(sql).run(values);
  }
}

/** Earlier versions did not record that a comment was written on a pull request, and after a join nothing else tells. */
function recordPullOfComments(db: Database, names: { repo: string; from: string }): void {
  const record = `SET state = json_insert(state, '$.pull', @from) WHERE repo = @repo AND branch = @from`;
  db.prepare(`UPDATE triage_log ${record} AND kind = 'comment'`).run(names);
  db.prepare(`UPDATE comment_drafts ${record}`).run(names);
}

/** From now on `name` means the review of `branch`. What was stored under either name is kept. */
export function joinReviews(db: Database, repo: string, name: string, branch: string): void {
  const isJoined = (): boolean => storedName(db, repo, name) === storedName(db, repo, branch);
  if (isJoined()) return;
  const join = db.transaction(() => {
    if (isJoined()) return;
    const names = { repo, from: name, to: storedName(db, repo, branch) };
    if (pullNumberOf(name) !== null) recordPullOfComments(db, names);
    renameClashingComments(db, names);
    // Where both have a row with the same key, the two say the same.
    for (const [table, column] of Object.entries(TABLES))
      db.prepare(
        `UPDATE OR REPLACE ${table} SET branch = @to WHERE ${column} = @repo AND branch = @from`,
      ).run(names);
    db.prepare('INSERT OR REPLACE INTO review_names VALUES (@repo, @from, @to)').run(names);
  });
  join.immediate();
}

/** Format 5 kept viewed marks for each work tree. */
export function shareAmongWorkTrees(db: Database, { root, commonDir }: Repo): void {
  for (const table of ['viewed_marks', 'reviewed_tips']) {
    if (root !== commonDir && db.prepare(`SELECT 1 FROM ${table} WHERE root = ?`).get(root))
      db.prepare(`UPDATE OR REPLACE ${table} SET root = ? WHERE root = ?`).run(commonDir, root);
  }
}

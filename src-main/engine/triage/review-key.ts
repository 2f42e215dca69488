import { pullNumberOf } from '#contract/pulls.ts';
import { rememberUnlessFailed } from '#contract/remember.ts';
import type { ResolvedRange } from '#contract/range.ts';
import { findBranchNames, identifyClone, type Rename, type Repo } from '../git/index.ts';
import { followMovedRepo, tryWriting, type Database } from '../platform/store/index.ts';

/** What a review's rows are stored under: the git directory that all work trees share, and one of the branch's names. */
export interface ReviewKey {
  repo: string;
  branch: string;
}

/** A change, or as much of one as names its review. */
export interface Reviewed {
  repo: Repo;
  range: Pick<ResolvedRange, 'branch'>;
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

export function storedName(db: Database, repo: string, name: string): string {
  const sql = 'SELECT branch FROM review_names WHERE repo = ? AND name = ?';
  return db.prepare<[string, string], string>(sql).pluck().get(repo, name) ?? name;
}

/** Ask again for each query, since another process can join two reviews at any time. */
export function reviewKeyOf(db: Database, { repo, range }: Reviewed): ReviewKey {
  return { repo: repo.commonDir, branch: storedName(db, repo.commonDir, range.branch) };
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

/** Each rename counts once, since a later branch may be reviewed under the former name, and then be deleted. */
function followRename(db: Database, repo: string, { branch, from, at }: Rename): void {
  const values = { repo, branch, from, at };
  const known = 'SELECT 1 FROM followed_renames WHERE repo = @repo AND name = @from AND renamed_at = @at';
  if (db.prepare(known).get(values)) return;
  const renameRequest = `UPDATE review_requests SET request = json_set(request, '$.range.branch', @branch)
    WHERE repo = @repo AND request ->> '$.range.branch' = @from`;
  const follow = db.transaction(() => {
    joinReviews(db, repo, from, branch);
    db.prepare(renameRequest).run(values);
    db.prepare('INSERT OR IGNORE INTO followed_renames VALUES (@repo, @from, @at)').run(values);
  });
  follow.immediate();
}

/** Format 5 kept viewed marks for each work tree. */
export function shareAmongWorkTrees(db: Database, { root, commonDir }: Repo): void {
  for (const table of ['viewed_marks', 'reviewed_tips']) {
    if (root !== commonDir && db.prepare(`SELECT 1 FROM ${table} WHERE root = ?`).get(root))
      db.prepare(`UPDATE OR REPLACE ${table} SET root = ? WHERE root = ?`).run(commonDir, root);
  }
}

/** Brings along what was stored while the repository was in another folder. */
export async function followRepo(db: Database, repo: Repo): Promise<void> {
  const identity = await identifyClone(repo);
  tryWriting(() => followMovedRepo(db, repo.commonDir, identity));
}

const followed = new WeakMap<Reviewed['range'], Promise<void>>();

/** Makes one review of a branch, its copy on a remote and its former names. Git is asked once for each change. */
export function followBranch(db: Database, { repo, range }: Reviewed): Promise<void> {
  return rememberUnlessFailed(followed, range, async () => {
    const { branch, isLocal, copies, renames } = await findBranchNames(repo, range.branch);
    const { commonDir } = repo;
    await followRepo(db, repo);
    tryWriting(() => {
      shareAmongWorkTrees(db, repo);
      // A new branch has taken the former name of a renamed one.
      if (isLocal && storedName(db, commonDir, branch) !== branch)
        db.prepare('DELETE FROM review_names WHERE repo = ? AND name = ?').run(commonDir, branch);
      for (const rename of renames) followRename(db, commonDir, rename);
      for (const copy of copies) joinReviews(db, commonDir, copy, branch);
    });
  });
}

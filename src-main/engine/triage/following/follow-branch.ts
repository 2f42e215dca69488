import { rememberUnlessFailed } from '#contract/remember.ts';
import type { Change } from '../../change/index.ts';
import { findBranchNames, identifyClone, type Rename, type Repo } from '../../git/index.ts';
import { followMovedRepo, tryWriting, type Database } from '../../platform/store/index.ts';
import { forgetName, joinReviews, nameWithTree, shareAmongWorkTrees, type Reviewed } from '../review-key.ts';
import { followWork } from './uncommitted-work.ts';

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

/** Brings along what was stored while the repository was in another folder. */
export async function followRepo(db: Database, repo: Repo): Promise<void> {
  const identity = await identifyClone(repo);
  tryWriting(() => followMovedRepo(db, repo.commonDir, identity));
}

const followed = new WeakMap<Reviewed['range'], Promise<void>>();

/**
 * Makes one review of a branch, its copy on a remote, its former names and the uncommitted work that was brought
 * to it. Git is asked once for each change.
 */
export function followBranch(db: Database, reviewed: Reviewed | Change): Promise<void> {
  const { repo, range } = reviewed;
  return rememberUnlessFailed(followed, range, async () => {
    const { branch, isLocal, copies, renames } = await findBranchNames(repo, range.branch);
    const { commonDir } = repo;
    await followRepo(db, repo);
    tryWriting(() => {
      shareAmongWorkTrees(db, repo);
      // A new branch has taken the former name of a renamed one.
      if (isLocal) forgetName(db, commonDir, branch);
      for (const rename of renames) followRename(db, commonDir, rename);
      for (const copy of copies) joinReviews(db, commonDir, copy, branch);
    });
    const change = 'files' in reviewed ? reviewed : undefined;
    if (change?.isPart) return;
    await followWork(db, repo, change);
    // The same files are on this branch again, as after a merge.
    if (change) tryWriting(() => forgetName(db, commonDir, nameWithTree(range.branch, change.tip.tree)));
  });
}

import type { InboxItem, InboxTarget } from '#contract/inbox.ts';
import { pullNumberOf } from '#contract/pulls.ts';
import type { ResolvedRange } from '#contract/range.ts';
import { shortId } from '#contract/wording.ts';
import { findBranchNews, loadChange, resolveRange, type PullBases } from '../../change/index.ts';
import { findBranchTip, findCommit, type Repo } from '../../git/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { Viewed, type Activity, type LastLook } from '../../triage/index.ts';

/** How far a review has come. It takes reading the whole change, so it is kept until something changes. */
interface Progress extends Pick<InboxItem, 'viewed' | 'files' | 'moved' | 'target'> {
  head: string;
  tree: string;
}

/** By branch. `from` stands for all that the progress was worked out from. Null never matches. */
export type Measured = Map<string, { from: string | null; progress: Progress | null }>;

interface Newest {
  /** The name under which the newest commit is found: the branch's, or its remote copy's. */
  name: string;
  range: ResolvedRange;
  moved: InboxItem['moved'];
}

/** Null where the branch has been deleted. */
async function findNewest(repo: Repo, branch: string, look: LastLook | null): Promise<Newest | null> {
  const tip = await findBranchTip(repo, branch);
  const rev = pullNumberOf(branch) === null ? branch : `refs/assay/${branch}`;
  if (!tip && !(await findCommit(repo, rev))) return null;
  const name = tip?.ref ?? branch;
  if (!look || (look.base && !(await findCommit(repo, look.base)))) {
    const range = await resolveRange(repo, { branch: name });
    return { name, range, moved: look && look.head !== range.head ? { commits: 0, rewritten: true } : null };
  }
  const { head, base } = look;
  const seen = { branch, head, base, baseRef: shortId(base ?? head), uncommitted: false };
  const newer = await findBranchNews(repo, seen);
  if (!newer) return { name, range: seen, moved: null };
  return {
    name,
    range: newer.range,
    moved: { commits: newer.news.commits, rewritten: newer.news.rewritten },
  };
}

function targetOf({ name, range }: Newest, withFilesOnDisk: boolean): InboxTarget {
  if (withFilesOnDisk) return { kind: 'uncommitted', withCommits: range.base !== range.head };
  const number = pullNumberOf(name);
  return number === null ? { kind: 'branch', name } : { kind: 'pull', pull: String(number) };
}

/** With `withFilesOnDisk`, `repo` is the work tree in which the branch is checked out. Null for a deleted branch. */
export async function measureProgress(
  db: Database,
  repo: Repo,
  { branch, look }: Activity,
  {
    withFilesOnDisk,
    pullBases,
    signal,
  }: { withFilesOnDisk: boolean; pullBases: PullBases; signal?: AbortSignal },
): Promise<Progress | null> {
  const newest = await findNewest(repo, branch, look);
  if (!newest) return null;
  await using change = await loadChange(
    repo,
    { ...newest.range, branch, uncommitted: withFilesOnDisk },
    signal,
  );
  const files = await new Viewed(db, change, undefined, pullBases).list();
  const { tree } = change.tip;
  // Committing what was read on disk changes nothing that was read.
  const moved = !look?.tree
    ? newest.moved
    : look.tree === tree
      ? null
      : (newest.moved ?? { commits: 0, rewritten: false });
  return {
    head: change.range.head,
    tree,
    viewed: files.filter(({ viewed }) => viewed).length,
    files: files.length,
    moved,
    target: targetOf(newest, withFilesOnDisk),
  };
}

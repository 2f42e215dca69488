import { problemOf, type Problem } from '#contract/errors.ts';
import type { InboxItem } from '#contract/inbox.ts';
import type { PullBases } from '../../change/index.ts';
import { isTrunkName, listRenames, type Repo } from '../../git/index.ts';
import type { Database } from '../../platform/store/index.ts';
import {
  followBranch,
  followRepo,
  followWork,
  listActivity,
  ReviewRequests,
  summariseThreads,
  type Activity,
} from '../../triage/index.ts';
import { findDirtyTrees, type DirtyTree } from './dirty-trees.ts';
import { NOTHING_YET } from './items.ts';
import { measureProgress, type Measured } from './progress.ts';
import { readTips, type Tips } from './tips.ts';

/** A review that has not been opened for this long is left out, unless it has open comments or a request. */
const FORGOTTEN_AFTER_MS = 30 * 24 * 60 * 60 * 1000;

interface Reading {
  db: Database;
  /** Gives the repository of another work tree. */
  openRepo(path: string): Promise<Repo>;
  pullBases: PullBases;
  /** From the last reading. */
  earlier: Measured;
  signal?: AbortSignal;
}

interface Context extends Reading {
  repo: Repo;
  tips: Tips;
  /** Filled in as the reviews are read. */
  measured: Measured;
}

/** `settled`: it needs nothing more, and that covers the files on disk. Null: it needs nothing more, or is gone. */
async function readReview(
  { db, repo, tips, earlier, measured, pullBases, signal }: Context,
  activity: Activity,
  dirty: DirtyTree | undefined,
): Promise<InboxItem | 'settled' | null> {
  const { branch, look } = activity;
  const key = { repo: repo.commonDir, branch };
  const { openComments, decision } = summariseThreads(db, key);
  const request = new ReviewRequests(db).find(key);
  const isRecent = look ? Date.now() - Date.parse(look.at) < FORGOTTEN_AFTER_MS : decision !== null;
  if (!request && openComments === 0 && !isRecent) return null;

  const withFilesOnDisk =
    dirty !== undefined && (request?.range.uncommitted ?? (!look || look.tree !== undefined));
  // Nothing short of reading the files on disk says that they are unchanged.
  const from = withFilesOnDisk ? null : JSON.stringify([tips.stateOf(branch), activity]);
  const known = earlier.get(branch);
  const progress =
    from !== null && known?.from === from
      ? known.progress
      : await measureProgress(db, dirty?.repo ?? repo, activity, { withFilesOnDisk, pullBases, signal });
  measured.set(branch, { from, progress });
  if (!progress) return null;

  const { head, tree, ...shown } = progress;
  const current = decision?.tree === tree ? decision.decision : null;
  const isMerged =
    !withFilesOnDisk && tips.stateOf(branch) !== '' && !isTrunkName(branch) && tips.isMerged(head);
  const isDone = openComments === 0 && (current === 'approve' || shown.files === 0);
  if (!request && (isMerged || isDone)) return withFilesOnDisk ? 'settled' : null;
  return {
    ...NOTHING_YET,
    ...shown,
    section: request ? 'request' : shown.moved ? 'moved' : 'underWay',
    repo: request?.root ?? dirty?.repo.root ?? repo.root,
    branch,
    openComments,
    uncommitted: dirty?.files ?? 0,
    decision: current,
    request: request && { agent: request.agent, message: request.message },
    at: request?.at ?? look?.at ?? null,
  };
}

function uncommittedItem([branch, { repo, files }]: [string, DirtyTree]): InboxItem {
  const target = { kind: 'uncommitted', withCommits: false } as const;
  return {
    ...NOTHING_YET,
    section: 'uncommitted',
    repo: repo.root,
    branch,
    files,
    uncommitted: files,
    target,
  };
}

/** Format 5 kept the review of a remote's copy apart from that of its branch. */
async function followCopies({ db, repo, tips, earlier }: Context): Promise<void> {
  for (const { branch } of listActivity(db, repo))
    if (tips.isRemote(branch) && !earlier.has(branch)) await followBranch(db, { repo, range: { branch } });
}

/** A review whose branch has just gone may live on under a new name. */
async function followRenames({ db, repo, tips, earlier }: Context): Promise<void> {
  const hasJustGone = ({ branch }: Activity): boolean =>
    tips.stateOf(branch) === '' && earlier.get(branch)?.progress !== null;
  if (!listActivity(db, repo).some(hasJustGone)) return;
  const renamed = new Set((await listRenames(repo)).map(({ branch }) => branch));
  for (const branch of renamed) await followBranch(db, { repo, range: { branch } });
}

/** Reads one repository's reviews and work trees, and writes nothing to it. One that fails does not stop the rest. */
export async function readRepoInbox(
  repo: Repo,
  reading: Reading,
): Promise<{ items: InboxItem[]; problems: Problem[]; measured: Measured }> {
  const { db, openRepo, signal } = reading;
  await followRepo(db, repo);
  await followWork(db, repo);
  const [{ trees, problems }, tips] = await Promise.all([findDirtyTrees(db, repo, openRepo), readTips(repo)]);
  const context: Context = { ...reading, repo, tips, measured: new Map() };
  await followCopies(context);
  await followRenames(context);

  const items: InboxItem[] = [];
  for (const activity of listActivity(db, repo)) {
    const { branch } = activity;
    try {
      const item = await readReview(context, activity, trees.get(branch));
      if (item) trees.delete(branch);
      if (item && item !== 'settled') items.push(item);
    } catch (error) {
      const problem = problemOf(error);
      problems.push({ ...problem, message: `${branch}: ${problem.message}` });
    }
    signal?.throwIfAborted();
  }
  return { items: [...items, ...trees.entries().map(uncommittedItem)], problems, measured: context.measured };
}

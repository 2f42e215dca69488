import type { ResolvedRange } from '#contract/range.ts';
import type { ReviewModeStatus } from '#contract/review-mode.ts';
import { currentBranch, findCommit, splitRecords, uncommittedPaths, type Repo } from '../git/index.ts';
import { nameOf, type Position } from './head.ts';
import { findExposedFiles } from './ignored.ts';
import { readJournal, type Journal } from './journal.ts';
import { isLocked } from './lock.ts';

/** Writes nothing. */
export async function reviewStatus(repo: Repo, ownedHere = false): Promise<ReviewModeStatus> {
  const journal = readJournal(repo);
  if (!journal) return { state: 'idle' };
  const owner = ownedHere ? 'self' : (await isLocked(repo)) ? 'other' : 'none';
  // A live owner that is between two steps has not been interrupted.
  const intact = journal.phase === 'reviewing' ? (await currentBranch(repo)) === null : owner === 'other';
  return {
    state: intact ? 'reviewing' : 'interrupted',
    range: journal.range,
    returnsTo: nameOf(journal.original),
    owner,
  };
}

/** The review that has HEAD detached, and where it came from. With HEAD on a branch, the journal is not read. */
export async function reviewHoldingHead(
  repo: Repo,
): Promise<{ range: ResolvedRange; original: Position } | null> {
  return (await currentBranch(repo)) === null ? readJournal(repo) : null;
}

/** The user's uncommitted work on top of `commit`: none unless its files are the ones on disk. Writes nothing. */
export async function uncommittedOn(repo: Repo, commit: string): Promise<string[]> {
  const journal = await usableJournal(repo);
  if (!journal) return (await findCommit(repo, 'HEAD')) === commit ? uncommittedPaths(repo) : [];
  if (journal.range.head !== commit) return [];

  const list = async (command: string, ...args: string[]): Promise<string[]> =>
    splitRecords(
      (await repo.git.run([command, '-z', '--no-renames', '--ignore-submodules', ...args])).stdout,
    );
  const [entries, staged] = await Promise.all([
    list('status', '--porcelain', '--untracked-files=all'),
    list('diff-index', '--cached', '--name-only', commit, '--'),
  ]);
  const unstaged = entries.filter((entry) => entry[1] !== ' ').map((entry) => entry.slice(3));
  const exposed = new Set(await filesExposedByReview(repo));
  return [...new Set([...unstaged, ...staged]).difference(exposed)];
}

/** Files that git sees only because review mode has replaced the user's ignore rules. Writes nothing. */
export async function filesExposedByReview(repo: Repo): Promise<string[]> {
  const journal = await usableJournal(repo);
  return journal ? findExposedFiles(repo, journal, 'HEAD') : [];
}

/** Read-only review goes on whatever state the journal is in. */
async function usableJournal(repo: Repo): Promise<Journal | null> {
  if ((await currentBranch(repo)) !== null) return null;
  try {
    return readJournal(repo);
  } catch {
    return null;
  }
}

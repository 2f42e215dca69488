import { AssayError, problemOf } from '#contract/errors.ts';
import type { ResolvedRange } from '#contract/range.ts';
import { count } from '#contract/wording.ts';
import { splitRecords, uncommittedPaths, type Repo } from '../git/index.ts';
import { nameFiles, requireNothingInTheWay } from './disk.ts';
import { exitReview, mentionSaved } from './exit.ts';
import { requireUnlocked } from './git-locks.ts';
import { checkOutDetached, moveHead, readHead, requireNoOperation } from './head.ts';
import { JOURNAL_VERSION, writeJournal, type Journal } from './journal.ts';
import { pin } from './pins.ts';
import { emptyCommit } from './trees.ts';

export type EnterStep = 'verify' | 'checkOut' | 'stage';

export function requireWorkTree(repo: Repo): void {
  if (!repo.bare) return;
  throw new AssayError('BARE_REPOSITORY', 'A bare repository has no working tree for review mode to use.', {
    hint: 'Review it read-only instead.',
  });
}

async function requireClean(repo: Repo): Promise<void> {
  const paths = await uncommittedPaths(repo);
  if (paths.length === 0) return;
  const files = count(paths.length, 'file has', 'files have');
  const message = `Review mode needs a clean working tree, and ${files} uncommitted changes: ${nameFiles(paths)}.`;
  throw new AssayError('DIRTY_TREE', message, {
    hint: 'Commit or stash them, or review read-only (`assay review`), which leaves them alone.',
    paths,
  });
}

async function ignoredPaths(repo: Repo): Promise<string[]> {
  const listing = ['--porcelain', '-z', '--ignored=matching', '--untracked-files=all', '--ignore-submodules'];
  const records = splitRecords((await repo.git.run(['status', ...listing])).stdout);
  return records.filter((record) => record.startsWith('!! ')).map((record) => record.slice(3));
}

async function plan(repo: Repo, range: ResolvedRange): Promise<Journal> {
  await requireUnlocked(repo);
  await requireNoOperation(repo, 'or review read-only');
  await requireClean(repo);
  const original = await readHead(repo);
  await requireNothingInTheWay(
    repo,
    { from: original.commit ?? (await emptyCommit(repo)), to: range.head, name: range.branch },
    'Move them aside, or review read-only (`assay review`), which leaves them alone.',
  );
  return {
    version: JOURNAL_VERSION,
    id: crypto.randomUUID().slice(0, 8),
    phase: 'entering',
    startedAt: new Date().toISOString(),
    range,
    base: range.base ?? (await emptyCommit(repo)),
    original,
    ignored: await ignoredPaths(repo),
    passing: [],
  };
}

/** Puts the clone back after `cause` stopped an entry, and gives the error to report. */
export async function undoEntry(repo: Repo, cause: unknown): Promise<unknown> {
  try {
    return mentionSaved(cause, await exitReview(repo));
  } catch (error) {
    const undoing = problemOf(error);
    const message = `${problemOf(cause).message} Undoing the entry failed too: ${undoing.message}`;
    return new AssayError('REVIEW_INTERRUPTED', message, {
      hint: `${undoing.hint} \`assay exit\` then restores the clone.`,
      cause,
    });
  }
}

/** Leaves HEAD detached at the base and the tip on disk, so the whole change is staged. Call it under the lock. */
export async function enterReview(
  repo: Repo,
  range: ResolvedRange,
  onStep: (step: EnterStep) => void,
): Promise<void> {
  onStep('verify');
  const journal = await plan(repo, range);
  writeJournal(repo, journal);
  try {
    onStep('checkOut');
    await pin(repo, journal);
    await checkOutDetached(repo, journal, range.head);
    onStep('stage');
    await moveHead(repo, journal, range.head, journal.base);
    writeJournal(repo, { ...journal, phase: 'reviewing' });
  } catch (cause) {
    throw await undoEntry(repo, cause);
  }
}

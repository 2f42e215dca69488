import { AssayError, problemOf } from '#contract/errors.ts';
import { describeSaved, type ExitResult } from '#contract/review-mode.ts';
import { findCommit, type Repo } from '../git/index.ts';
import { capture } from './capture.ts';
import { requireNothingInTheWay } from './disk.ts';
import { findEdits, uncommittedWork, type WorkTreeState } from './edits.ts';
import { requireUnlocked, runLocking } from './git-locks.ts';
import {
  checkOutDetached,
  moveHead,
  nameOf,
  readHead,
  reflogNote,
  requireNoOperation,
  type Position,
} from './head.ts';
import { findExposedFiles } from './ignored.ts';
import { readJournal, removeJournal, writeJournal, type Journal } from './journal.ts';
import { unpin } from './pins.ts';
import { abandonedCommits, keepOnBranch, listSavedBranches, saveEdits } from './saved-branches.ts';
import { commitTree, differences, emptyCommit, indexInfo } from './trees.ts';

export interface ExitOptions {
  /** For an exit that the user did not ask for: a branch that they switched to themselves stays checked out. */
  keepSwitchedBranch?: boolean;
}

/** The original branch as it is now; its commit alone if it is gone, or another work tree has taken it. */
async function destinationOf(repo: Repo, { original }: Journal, head: Position): Promise<Position> {
  if (original.branch === null) return original;
  if (head.branch === original.branch) return head;
  const ref = `refs/heads/${original.branch}`;
  const listing = await repo.git.text([
    'for-each-ref',
    '--format=%(refname) %(objectname) %(worktreepath)',
    ref,
  ]);
  const [name, commit, workTree] = listing.split(' ');
  if (name === ref && commit) return { branch: workTree ? null : original.branch, commit };
  return original.commit ? { branch: null, commit: original.commit } : original;
}

async function readWorkTreeState(repo: Repo, stored: Journal, position: Position): Promise<WorkTreeState> {
  const { phase, range, original, passing } = stored;
  const head = position.commit ?? (await emptyCommit(repo));
  const checkedOut = new Set([range.head]);
  if (phase !== 'reviewing' && original.commit) checkedOut.add(original.commit);
  for (const commit of passing) if (await findCommit(repo, commit)) checkedOut.add(commit);
  // An exit that is repeated after a kill finds these in the journal.
  const exposed = phase === 'reviewing' ? await findExposedFiles(repo, stored, head) : [];
  const journal = { ...stored, ignored: [...new Set([...stored.ignored, ...exposed])] };
  return { journal, head, checkedOut: [...checkedOut], ...(await capture(repo, journal, [...checkedOut])) };
}

async function saveWork(repo: Repo, state: WorkTreeState, head: Position): Promise<void> {
  const { journal } = state;
  const inReview = state.head === journal.base && (journal.phase === 'reviewing' || head.branch === null);
  await saveEdits(repo, journal, await findEdits(repo, state, inReview ? journal.range.head : state.head));
  const isOurs = [journal.base, journal.original.commit, ...state.checkedOut].includes(state.head);
  if (head.branch === null && !isOurs) await keepOnBranch(repo, journal, state.head);
}

/**
 * Makes HEAD and the index agree with the files, whatever mixture they are, so that an ordinary checkout can
 * replace them. Nothing is forced: git still declines if a file changes in the meantime.
 */
async function returnTo(
  repo: Repo,
  state: WorkTreeState,
  head: Position,
  destination: Position,
): Promise<void> {
  const { journal, staged, files } = state;
  const target = destination.commit ?? (await emptyCommit(repo));
  await requireNothingInTheWay(
    repo,
    { from: files, to: target, name: nameOf(destination) },
    'Move them aside, then exit again. Nothing has been changed.',
  );
  await saveWork(repo, state, head);

  const tip = journal.range.head;
  const parked =
    (await differences(repo, tip, files)).length === 0
      ? tip
      : await commitTree(repo, {
          tree: files,
          parent: tip,
          message: 'Exiting a review',
          date: journal.startedAt,
        });
  writeJournal(repo, { ...journal, phase: 'exiting', passing: [...journal.passing, parked, target] });
  if (staged !== files) {
    const input = indexInfo(await differences(repo, staged, files));
    await runLocking(repo, ['update-index', '-z', '--index-info'], { input });
  }
  await moveHead(repo, journal, head.commit, parked);
  await checkOutDetached(repo, journal, target);
  if (destination.branch === null) return;
  await runLocking(repo, [
    'symbolic-ref',
    '-m',
    reflogNote(journal),
    'HEAD',
    `refs/heads/${destination.branch}`,
  ]);
}

async function restore(repo: Repo, journal: Journal, options: ExitOptions): Promise<Position> {
  await requireUnlocked(repo);
  await requireNoOperation(repo, 'then exit again');
  const head = await readHead(repo);
  const destination = await destinationOf(repo, journal, head);
  const state = await readWorkTreeState(repo, journal, head);

  const atDestination = head.branch === destination.branch && head.commit === destination.commit;
  const restingAtBase = journal.phase === 'reviewing' && head.branch === null && head.commit === journal.base;
  if ((atDestination && !restingAtBase) || head.branch !== null) {
    // The review never began, or the user has left it already. Work on their own branch stays where it is.
    const work = await uncommittedWork(repo, state);
    if (work === 'own' || (work === 'none' && (atDestination || options.keepSwitchedBranch))) return head;
  }
  await returnTo(repo, state, head, destination);
  return destination;
}

/** Undoes a review from any point of entering, reviewing or exiting. Call it under the lock. */
export async function exitReview(repo: Repo, options: ExitOptions = {}): Promise<ExitResult> {
  const journal = readJournal(repo);
  if (!journal) {
    removeJournal(repo);
    return { returnedTo: null, savedBranches: [] };
  }
  const position = await restore(repo, journal, options);
  for (const commit of await abandonedCommits(repo, journal)) {
    if (![journal.base, journal.range.head].includes(commit)) await keepOnBranch(repo, journal, commit);
  }
  const savedBranches = await listSavedBranches(repo, journal);
  await unpin(repo, journal);
  removeJournal(repo);
  return { returnedTo: nameOf(position), savedBranches };
}

/** A failure that follows an exit must still tell the user where their edits went. */
export function mentionSaved(error: unknown, { savedBranches }: ExitResult): unknown {
  if (savedBranches.length === 0) return error;
  const { code, message, hint, paths } = problemOf(error);
  return new AssayError(code, message, {
    hint: `${hint} ${describeSaved(savedBranches)}`,
    paths,
    cause: error,
  });
}

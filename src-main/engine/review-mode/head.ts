import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { AssayError } from '#contract/errors.ts';
import { shortId } from '#contract/wording.ts';
import { currentBranch, findCommit, gitComplaint, type Repo } from '../git/index.ts';
import { runLocking } from './git-locks.ts';
import type { Journal } from './journal.ts';

export type Position = Journal['original'];

export async function readHead(repo: Repo): Promise<Position> {
  const [branch, commit] = await Promise.all([currentBranch(repo), findCommit(repo, 'HEAD')]);
  return { branch, commit };
}

export function nameOf({ branch, commit }: Position): string {
  return branch ?? shortId(commit ?? '');
}

/** Replaces git's "checkout: moving from" in the reflog, so `git checkout -` is the same after a review. */
export function reflogNote({ id }: Journal): string {
  return `assay: review ${id}`;
}

export async function checkOutDetached(repo: Repo, journal: Journal, commit: string): Promise<void> {
  const safely = ['--quiet', '--detach', '--no-overwrite-ignore', '--no-recurse-submodules'];
  const result = await runLocking(repo, ['checkout', ...safely, commit, '--'], {
    env: { GIT_REFLOG_ACTION: reflogNote(journal) },
  });
  // Git can move HEAD and report success although it could not write or delete some of the files.
  if (!/^(error: (unable to|cannot stat)|warning: unable to unlink)/m.test(result.stderr)) return;
  throw new AssayError('CHECKOUT_FAILED', `Git could not update every file: ${gitComplaint(result)}`, {
    hint: 'Check that the files are writable and not in use, and that the disk is not full, then try again.',
  });
}

/** Moves no branch and no file. Fails if HEAD is no longer at `from`. */
export async function moveHead(repo: Repo, journal: Journal, from: string | null, to: string): Promise<void> {
  const expected = from ? [from] : [];
  await runLocking(repo, ['update-ref', '-m', reflogNote(journal), '--no-deref', 'HEAD', to, ...expected]);
}

const OPERATIONS = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply/applying', 'am'],
  ['rebase-apply', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
  ['sequencer', 'cherry-pick'],
  ['BISECT_LOG', 'bisect'],
] as const;

/** A paused operation can leave `git status` empty, and a checkout would silently drop it. */
export async function requireNoOperation(repo: Repo, next: string): Promise<void> {
  const inReftable = existsSync(join(repo.commonDir, 'reftable'));
  for (const [marker, verb] of OPERATIONS) {
    const isRef = inReftable && marker.endsWith('_HEAD');
    if (!existsSync(join(repo.gitDir, marker)) && !(isRef && (await findCommit(repo, marker)))) continue;
    const stop = verb === 'bisect' ? 'git bisect reset' : `git ${verb} --abort`;
    throw new AssayError('OPERATION_IN_PROGRESS', `A git ${verb} is in progress in ${repo.root}.`, {
      hint: `Finish it or run \`${stop}\`, ${next}.`,
    });
  }
}

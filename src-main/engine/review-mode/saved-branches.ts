import { findCommit, type Repo } from '../git/index.ts';
import { treeWith } from './capture.ts';
import type { Edits } from './edits.ts';
import { runLocking } from './git-locks.ts';
import { reflogNote } from './head.ts';
import type { Journal } from './journal.ts';
import { commitTree, type Difference } from './trees.ts';

const FOLDER = 'review-edits';
const MAX_NAME_LENGTH = 60;

/** Found by the review's id, so an exit that is repeated after a kill still reports them. */
export async function listSavedBranches(repo: Repo, { id }: Journal): Promise<string[]> {
  const patterns = ['/', '-'].map((separator) => `refs/heads/${FOLDER}${separator}*-${id}*`);
  const listing = await repo.git.text(['for-each-ref', '--format=%(refname:lstrip=2)', ...patterns]);
  return listing.split('\n').filter(Boolean);
}

/** Puts a new branch on the commit, unless a branch or tag already holds it. */
export async function keepOnBranch(repo: Repo, journal: Journal, commit: string): Promise<void> {
  const unheld = ['rev-list', '--max-count=1', commit, '--not', '--branches', '--tags', '--remotes', '--'];
  if ((await repo.git.text(unheld)) === '') return;

  // A branch called `review-edits` leaves no room for a folder of that name.
  const separator = (await findCommit(repo, `refs/heads/${FOLDER}`)) ? '-' : '/';
  const label = journal.range.branch.replace(/[^\p{L}\p{N}_]+/gu, '-').slice(0, MAX_NAME_LENGTH);
  const stem = `${FOLDER}${separator}${label.toWellFormed()}-${journal.id}`;
  const taken = await listSavedBranches(repo, journal);
  let name = stem;
  for (let number = 2; taken.includes(name); number += 1) name = `${stem}-${number}`;
  const durably = ['-c', 'core.fsync=reference'];
  await runLocking(repo, [
    ...durably,
    'update-ref',
    '-m',
    reflogNote(journal),
    `refs/heads/${name}`,
    commit,
    '',
  ]);
}

/** Commits the edits on a new branch: first what was only staged, then the files. */
export async function saveEdits(repo: Repo, journal: Journal, edits: Edits): Promise<void> {
  if (edits.files.length + edits.stagedOnly.length === 0) return;
  const commit = async (what: string, changes: Difference[], parent: string): Promise<string> =>
    commitTree(repo, {
      tree: await treeWith(repo, edits.parent, changes),
      parent,
      message: `${what} while reviewing ${journal.range.branch}`,
      date: journal.startedAt,
    });
  let saved = edits.parent;
  if (edits.stagedOnly.length > 0) saved = await commit('Changes staged', edits.stagedOnly, saved);
  if (edits.files.length > 0) saved = await commit('Edits made', edits.files, saved);
  await keepOnBranch(repo, journal, saved);
}

/** Commits that the user made during the review and then walked away from, with a checkout of their own. */
export async function abandonedCommits(repo: Repo, journal: Journal): Promise<string[]> {
  const args = ['log', '--walk-reflogs', '--no-show-signature', '--format=%H %gs', 'HEAD', '--'];
  const newestFirst = (await repo.git.text(args, { expectedExitCodes: [0, 128] })).split('\n');
  const entered = newestFirst.findLastIndex((line) => line.endsWith(reflogNote(journal)));
  const entries = newestFirst.slice(0, entered + 1).map((line) => line.split(' '));
  const made = new Set(
    entries.filter(([, action]) => !/^(checkout|assay):/.test(action ?? '')).map(([id]) => id),
  );
  return entries.flatMap(([id = ''], at) => (entries[at - 1]?.[1] === 'checkout:' && made.has(id) ? id : []));
}

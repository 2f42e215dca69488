import { readFile } from 'node:fs/promises';
import type { FileVersion } from '#contract/change.ts';
import { findCommit, type Repo } from '../git/index.ts';
import type { Captured } from './capture.ts';
import { findOnDisk, onDisk } from './disk.ts';
import { ignoredBefore } from './ignored.ts';
import type { Journal } from './journal.ts';
import { differences, isSubmodule, type Difference } from './trees.ts';

const BLOCK_BYTES = 4096n;

/** A work tree as an exit finds it. */
export interface WorkTreeState extends Captured {
  journal: Journal;
  /** The commit that HEAD is at. */
  head: string;
  /** The commits that Assay's checkouts took files from. The tip is first. */
  checkedOut: string[];
}

/** The user's own work, as changes to `parent`. */
export interface Edits {
  parent: string;
  /** Content that is in the index and nowhere else. */
  stagedOnly: Difference[];
  files: Difference[];
}

async function pathsDiffering(repo: Repo, from: string, to: string): Promise<Set<string>> {
  return new Set((await differences(repo, from, to)).map(({ path }) => path));
}

async function matchingNone(
  repo: Repo,
  changes: Difference[],
  tree: string,
  known: readonly string[],
): Promise<Difference[]> {
  let left = changes;
  for (const commit of new Set(known)) {
    if (left.length === 0) break;
    const differing = await pathsDiffering(repo, commit, tree);
    left = left.filter(({ path }) => differing.has(path));
  }
  return left;
}

/** Null for anything but a file that can be read. */
async function contentOnDisk(repo: Repo, path: string): Promise<Buffer | null> {
  const entry = findOnDisk(repo, path);
  return entry?.path === path && entry.stats.isFile() ? readFile(onDisk(repo, path)).catch(() => null) : null;
}

/** Null where a partial clone cannot fetch it, which must not stand in the way of an exit. */
function readBlob(repo: Repo, { contentId }: FileVersion): Promise<Buffer | null> {
  return repo.blobs.read(contentId).catch(() => null);
}

async function isStartOf(repo: Repo, path: string, version: FileVersion | null): Promise<boolean> {
  const content = await contentOnDisk(repo, path);
  if (!content || !version || isSubmodule(version)) return false;
  if (content.length === 0) return true;
  return (await readBlob(repo, version))?.subarray(0, content.length).equals(content) ?? false;
}

/**
 * Git deletes a file and then writes the new one, so a checkout that is cut short can leave it missing, or ending
 * at a block's boundary. The boundary tells that from a user's having deleted the last lines.
 */
async function withoutHalfWritten(
  repo: Repo,
  state: WorkTreeState,
  changes: Difference[],
): Promise<Difference[]> {
  if (state.journal.phase === 'reviewing') return changes;
  const endsAtBlock = (path: string): boolean =>
    (findOnDisk(repo, path)?.stats.size ?? 0n) % BLOCK_BYTES === 0n;
  const suspects = new Map(changes.flatMap(({ path, to }) => (!to || endsAtBlock(path) ? [[path, to]] : [])));
  const halfWritten = new Set<string>();
  for (const commit of suspects.size > 0 ? state.checkedOut : []) {
    for (const { path, to } of await differences(repo, state.head, commit)) {
      if (!suspects.has(path)) continue;
      if (suspects.get(path) === null || (await isStartOf(repo, path, to))) halfWritten.add(path);
    }
  }
  return changes.filter(({ path }) => !halfWritten.has(path));
}

/** A file committed against its own attributes, with CRLF say, looks changed to git as soon as it is checked out. */
async function isUntouched(repo: Repo, { path, from, to }: Difference): Promise<boolean> {
  if (!from || from.mode !== to?.mode) return false;
  const [content, committed] = await Promise.all([contentOnDisk(repo, path), readBlob(repo, from)]);
  return content !== null && committed !== null && content.equals(committed);
}

async function changesFrom(
  repo: Repo,
  state: WorkTreeState,
  from: string,
  tree: string,
): Promise<Difference[]> {
  const wasIgnored = ignoredBefore(state.journal);
  const isLeftOnDisk = ({ path, to }: Difference): boolean =>
    !to && wasIgnored(path) && findOnDisk(repo, path) !== null;
  return (await differences(repo, from, tree)).filter(
    (change) => !isSubmodule(change.to ?? change.from) && !isLeftOnDisk(change),
  );
}

/** What is uncommitted on top of HEAD: nothing, the user's work alone, or some of what the review put there. */
export async function uncommittedWork(repo: Repo, state: WorkTreeState): Promise<'none' | 'own' | 'review'> {
  let work: 'none' | 'own' = 'none';
  for (const tree of new Set([state.staged, state.files])) {
    const changes = await changesFrom(repo, state, state.head, tree);
    const unknown = await matchingNone(repo, changes, tree, state.checkedOut);
    if ((await withoutHalfWritten(repo, state, unknown)).length < changes.length) return 'review';
    if (changes.length > 0) work = 'own';
  }
  return work;
}

/**
 * After `git stash` or `git reset --hard` the files are HEAD's, which is no edit. Editing the whole change away
 * gives the same files, but only those commands also reset the index and set ORIG_HEAD.
 */
async function wasResetToHead(repo: Repo, state: WorkTreeState): Promise<boolean> {
  const equalsHead = async (tree: string): Promise<boolean> =>
    (await changesFrom(repo, state, state.head, tree)).length === 0;
  if (!(await equalsHead(state.files))) return false;
  if (state.journal.phase !== 'reviewing') return true;
  return (await equalsHead(state.staged)) && (await findCommit(repo, 'ORIG_HEAD')) === state.head;
}

async function editedFiles(repo: Repo, state: WorkTreeState, parent: string): Promise<Difference[]> {
  const changes = await changesFrom(repo, state, parent, state.files);
  if (changes.length === 0) return [];
  if (await wasResetToHead(repo, state)) return [];
  const unknown = await matchingNone(repo, changes, state.files, state.checkedOut);
  const edited: Difference[] = [];
  for (const change of await withoutHalfWritten(repo, state, unknown)) {
    if (!(await isUntouched(repo, change))) edited.push(change);
  }
  return edited;
}

export async function findEdits(repo: Repo, state: WorkTreeState, parent: string): Promise<Edits> {
  const files = await editedFiles(repo, state, parent);
  if (state.staged === state.files) return { parent, files, stagedOnly: [] };
  const wasIgnored = ignoredBefore(state.journal);
  const staged = (await changesFrom(repo, state, parent, state.staged)).filter(
    ({ path, from, to }) => to && (from || !wasIgnored(path)),
  );
  const elsewhere = [state.files, state.head, ...state.checkedOut];
  return { parent, files, stagedOnly: await matchingNone(repo, staged, state.staged, elsewhere) };
}

import { EventEmitter, once } from 'node:events';
import { lstatSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Event } from '@parcel/watcher';
import type { Repo } from '../repo.ts';
import { requireInPlace, watchFailure } from './failures.ts';
import { FolderWatch } from './folder-watch.ts';
import { findIgnored, listIgnoredFolders } from './ignored.ts';

/** An editor's save and a git command are each a burst of events. */
const SETTLE_MS = 150;
/** In the git directory, these are large and say nothing about where branches are. */
const BULK_FOLDERS = ['objects', 'lfs', 'modules', 'logs', 'rr-cache', 'annex', 'subtree-cache'];
/** The library reads a name with one of these as a pattern. Such a folder is watched, and its events dropped. */
const PATTERN_CHARACTERS = /[*?[\]{}()!\\]/;

const isNewFolder = ({ type, path }: Event): boolean =>
  type === 'create' && lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

/** On Linux each folder is watched by itself, and the library misses those inside one that has just appeared. */
function hasUnwatchedFolders(events: Iterable<Event>): boolean {
  return process.platform === 'linux' && [...events].some(isNewFolder);
}

/** A folder can be deleted between being listed and being watched, as during a checkout. */
async function retrying(start: () => Promise<void>, attempts = 3): Promise<void> {
  try {
    await start();
  } catch (error) {
    if (attempts === 1) throw error;
    await sleep(SETTLE_MS);
    await retrying(start, attempts - 1);
  }
}

/**
 * Yields once when watching has begun, and then after each burst of changes: `files` where the working tree
 * changed outside what git ignores, and `refs` where only HEAD, a branch or the index may have.
 */
export async function* watchRepo(repo: Repo, signal: AbortSignal): AsyncGenerator<'files' | 'refs', void> {
  const arrivals = new EventEmitter();
  const refs = new FolderWatch(repo.commonDir, () => arrivals.emit('event'));
  const files = new FolderWatch(repo.root, () => arrivals.emit('event'));
  const watchRefs = (): Promise<void> => retrying(() => refs.restart(BULK_FOLDERS));
  const watchFiles = async (): Promise<void> => {
    if (repo.bare) return;
    const ignored = (await listIgnoredFolders(repo)).filter((folder) => !PATTERN_CHARACTERS.test(folder));
    await retrying(() => files.restart(['.git', ...ignored]));
  };

  try {
    await watchRefs();
    await watchFiles();
    yield 'refs';
    for (;;) {
      if (!refs.hasEvents && !files.hasEvents) await once(arrivals, 'event', { signal });
      await sleep(SETTLE_MS, undefined, { signal });
      requireInPlace(repo);
      const [inGit, onDisk] = [refs.take(), files.take()];
      const paths = [...onDisk.events.keys()];
      const ignored = paths.length > 0 ? await findIgnored(repo, paths) : new Set();
      const hasNewRules =
        inGit.events.has('info/exclude') || paths.some((path) => basename(path) === '.gitignore');

      if (inGit.isIncomplete || hasUnwatchedFolders(inGit.events.values())) await watchRefs();
      const restartsFiles = hasNewRules || onDisk.isIncomplete || hasUnwatchedFolders(onDisk.events.values());
      if (restartsFiles) await watchFiles();
      // What changed while the watch was being restarted raised no event.
      if (restartsFiles || paths.some((path) => !ignored.has(path))) yield 'files';
      else if (inGit.isIncomplete || inGit.events.size > 0) yield 'refs';
    }
  } catch (error) {
    if (signal.aborted) return;
    requireInPlace(repo);
    throw watchFailure(error);
  } finally {
    await Promise.all([refs.stop(), files.stop()]);
  }
}

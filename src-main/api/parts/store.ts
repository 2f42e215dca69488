import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { problemOf } from '#contract/errors.ts';
import type { RecentRepo } from '#contract/repo.ts';
import { openDatabase, openScratchStore, RepoHistory } from '../../engine/platform/store/index.ts';
import { appPart, type App } from '../app.ts';

/** SQLite tells nobody of another process's writes. */
const POLL_MS = 500;

export const openStore = appPart(
  (app) => openDatabase(app.home, (notice) => app.notices.push(notice)),
  (db) => void db.close(),
);

/** A home that cannot be written to, as in some CI containers, must not keep a review from running. */
export const openRunStore = appPart((app) => {
  try {
    return { db: openStore(app), notes: [] };
  } catch (error) {
    const { code, message, hint } = problemOf(error);
    if (code !== 'STORE_UNAVAILABLE') throw error;
    return { db: openScratchStore(), notes: [`This run is not stored. ${message}. ${hint}`] };
  }
});

export const repoHistoryOf = appPart((app) => new RepoHistory(openStore(app)));

export function listRecentRepos(app: App): RecentRepo[] {
  return repoHistoryOf(app)
    .recent()
    .map((recent) => ({ ...recent, name: basename(recent.root), exists: existsSync(recent.root) }));
}

/** Yields what `read` gives, at once and whenever that changes. */
export async function* watchStore<Value>(
  app: App,
  read: () => Value,
  signal?: AbortSignal,
): AsyncGenerator<Value, void> {
  const db = openStore(app);
  let last: { value: Value } | undefined;
  while (db.open && !signal?.aborted) {
    const value = read();
    if (!last || !isDeepStrictEqual(value, last.value)) yield value;
    last = { value };
    await delay(POLL_MS, null, { ref: false });
  }
}

/** False if the time ran out before a write to the store made `isSo` true. */
export async function waitUntil(
  app: App,
  isSo: () => boolean,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<boolean> {
  const db = openStore(app);
  for (const deadline = Date.now() + timeoutMs; db.open && !isSo();) {
    if (Date.now() >= deadline) return false;
    await delay(Math.min(POLL_MS, deadline - Date.now()));
    signal?.throwIfAborted();
  }
  return db.open;
}

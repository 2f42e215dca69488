import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { AssayError } from '#contract/errors.ts';
import type { GitOptions, GitResult, Repo } from '../git/index.ts';

// An editor's background `git status` holds the index for a moment, most often just after files change.
const ATTEMPTS = 10;
const RETRY_MS = 100;

const REFTABLE_LOCK = 'reftable/tables.list.lock';

function locked(path: string): AssayError {
  return new AssayError('REPOSITORY_LOCKED', `Git is locked by ${path}.`, {
    hint: 'If a git command is running there, let it finish. If not, a killed one left that file: delete it, then try again.',
    paths: [path],
  });
}

export function heldLock({ gitDir, commonDir }: Repo): string | undefined {
  return [
    ...['index.lock', 'HEAD.lock', REFTABLE_LOCK].map((name) => join(gitDir, name)),
    ...['packed-refs.lock', REFTABLE_LOCK].map((name) => join(commonDir, name)),
  ].find(existsSync);
}

/** Never deletes a lock, since a live git may own it. */
export async function requireUnlocked(repo: Repo): Promise<void> {
  for (let attempt = 1; ; attempt += 1) {
    const held = heldLock(repo);
    if (!held) return;
    if (attempt === ATTEMPTS) throw locked(held);
    await pause(RETRY_MS);
  }
}

/** Runs a git command that takes a lock, and waits briefly for one that is held. */
export async function runLocking(repo: Repo, args: string[], options?: GitOptions): Promise<GitResult> {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await repo.git.run(args, options);
    } catch (error) {
      const held = /Unable to create '(.+\.lock)': File exists/.exec(String(error))?.[1] ?? heldLock(repo);
      if (!held) throw error;
      if (attempt === ATTEMPTS) throw locked(held);
      await pause(RETRY_MS);
    }
  }
}

import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { AssayError } from '#contract/errors.ts';
import type { RepoLocation } from '../repo.ts';

/** How Linux words its limits on watched folders and on watching programs. */
const LIMIT_REACHED = /No space left on device|Too many open files/;

export function requireInPlace({ root, gitDir }: RepoLocation): void {
  if (existsSync(root) && existsSync(gitDir)) return;
  throw new AssayError('REPOSITORY_MOVED', `${basename(root)} is no longer at ${root}.`, {
    hint: 'Open it in its new place, and your marks and comments follow it.',
  });
}

export function watchFailure(cause: unknown): AssayError {
  if (cause instanceof AssayError) return cause;
  const reason = cause instanceof Error ? cause.message : String(cause);
  if (LIMIT_REACHED.test(reason)) {
    return new AssayError('WATCH_LIMIT', 'This system has reached its limit on watched folders.', {
      hint: 'Changes are now noticed a few seconds later. Close other programs that watch files, or raise `fs.inotify.max_user_watches` and `fs.inotify.max_user_instances`.',
      cause,
    });
  }
  return new AssayError('WATCH_FAILED', `Assay cannot watch this repository: ${reason}`, {
    hint: 'Changes are now noticed a few seconds later. Check that you can read all of its folders.',
    cause,
  });
}

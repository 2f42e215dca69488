import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { AssayError } from '#contract/errors.ts';
import { resolvedRangeSchema } from '#contract/range.ts';
import type { Repo } from '../git/index.ts';

export const JOURNAL_VERSION = 1;

const commitId = z.string().regex(/^[0-9a-f]{40,64}$/);

const journalSchema = z.object({
  version: z.literal(JOURNAL_VERSION),
  /** Names this review's pins and saved branches, which all work trees share. */
  id: z.string().regex(/^[0-9a-f]+$/),
  phase: z.enum(['entering', 'reviewing', 'exiting']),
  startedAt: z.iso.datetime(),
  range: resolvedRangeSchema.extend({ head: commitId }),
  /** Where HEAD rests: the range's base, or a commit of the empty tree where it has none. */
  base: commitId,
  /** `branch` is null for a detached HEAD, and `commit` for a branch with no commits yet. */
  original: z.object({ branch: z.string().nullable(), commit: commitId.nullable() }),
  /** What was ignored before entering, whatever the tip's rules say. A folder ends in a slash. */
  ignored: z.array(z.string()),
  /** Commits that an unfinished exit was moving between. A file that matches one needs no saving. */
  passing: z.array(commitId),
});
export type Journal = z.infer<typeof journalSchema>;

function journalPath(repo: Repo): string {
  return join(repo.gitDir, 'assay-review.json');
}

export function cannotWrite(repo: Repo, cause: unknown): AssayError {
  const message = `Assay could not write in ${repo.gitDir}: ${(cause as Error).message}`;
  return new AssayError('REPOSITORY_NOT_WRITABLE', message, {
    hint: 'Check that the folder is writable and the disk is not full. Read-only review needs neither.',
    cause,
  });
}

function damaged(path: string, cause: unknown): AssayError {
  return new AssayError('JOURNAL_DAMAGED', `The record of the review in progress, ${path}, is unreadable.`, {
    hint: 'Nothing has been changed. Follow "Recovery by hand" in docs/review-mode.md; `git for-each-ref refs/review` lists the commits.',
    cause,
  });
}

/** Null when no review is in progress. */
export function readJournal(repo: Repo): Journal | null {
  const path = journalPath(repo);
  let stored: unknown;
  try {
    stored = JSON.parse(readFileSync(path, 'utf8'));
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw damaged(path, cause);
  }
  if (z.object({ version: z.number().gt(JOURNAL_VERSION) }).safeParse(stored).success) {
    throw new AssayError('JOURNAL_TOO_NEW', `A newer Assay started the review in ${repo.root}.`, {
      hint: 'Nothing has been changed. Exit the review with that version, or update this one.',
    });
  }
  const parsed = journalSchema.safeParse(stored);
  if (!parsed.success) throw damaged(path, parsed.error);
  return parsed.data;
}

/** The draft has a fixed name, so one left by a kill is replaced by the next. Call it under the lock. */
export function writeJournal(repo: Repo, journal: Journal): void {
  const path = journalPath(repo);
  try {
    writeFileSync(`${path}.new`, `${JSON.stringify(journal, null, 2)}\n`, { flush: true });
    renameSync(`${path}.new`, path);
  } catch (cause) {
    rmSync(`${path}.new`, { force: true });
    throw cannotWrite(repo, cause);
  }
}

export function removeJournal(repo: Repo): void {
  for (const suffix of ['.new', '']) rmSync(journalPath(repo) + suffix, { force: true });
}

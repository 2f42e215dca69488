import { AssayError } from '#contract/errors.ts';
import type { Blame } from '#contract/diff-aids.ts';
import type { Change } from './change.ts';
import { blameLines, isShallow, readLog, splitLines } from '../git/index.ts';

/** Keeps the command line within what Windows allows. */
const COMMITS_PER_CALL = 500;

/**
 * Who last changed each line of a file's old side. No ignore-revs file applies, and names come from the commits
 * themselves: the mailmap on disk may be the branch's.
 */
export async function blameBase(change: Change, path: string, signal?: AbortSignal): Promise<Blame> {
  const { repo, range, base, files } = change;
  const oldPath = files.find((file) => file.path === path)?.oldPath ?? path;
  const last = splitLines((await base.readText(oldPath)) ?? '').length;
  if (!range.base || last === 0) return { commits: [], lines: [], shallow: false };

  const inHistory = await repo.git.text(['rev-parse', '--verify', '--quiet', `${range.base}:${oldPath}`], {
    expectedExitCodes: [0, 1],
  });
  if (inHistory !== (await base.list()).get(oldPath)?.contentId) {
    throw new AssayError('NO_HISTORY', 'Git cannot trace the old side of this file to a commit.', {
      hint: 'Blame needs a version that was committed, under a name in UTF-8.',
    });
  }

  const ids = await blameLines(repo, oldPath, { commit: range.base }, { first: 1, last }, signal);
  const distinct = [...new Set(ids)].filter((id) => id !== null);
  const commits: Blame['commits'] = [];
  for (let at = 0; at < distinct.length; at += COMMITS_PER_CALL) {
    const batch = await readLog(repo, ['--no-walk', ...distinct.slice(at, at + COMMITS_PER_CALL)]);
    commits.push(...batch.map(({ id, author, date, subject }) => ({ id, author, date, subject })));
  }
  const indexes = new Map(commits.map(({ id }, index) => [id, index]));
  return {
    commits,
    lines: ids.map((id) => indexes.get(id ?? '') ?? -1),
    shallow: await isShallow(repo),
  };
}

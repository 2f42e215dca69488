import type { OpenChange } from '#contract/change.ts';
import { AssayError } from '#contract/errors.ts';
import type { ResolvedRange } from '#contract/range.ts';
import { findCommit, type Repo } from '../../engine/git/index.ts';
import type { App } from '../app.ts';
import { describeHeld, openChangesOf } from './open-changes.ts';
import { repoAt } from './repos.ts';
import { repoSessionOf } from './review-mode.ts';
import { rangeIn } from './snapshots.ts';

/** A branch reopens at the same commit, and newer ones are offered. Uncommitted work is read from the current HEAD. */
async function currentRange(app: App, repo: Repo, range: ResolvedRange): Promise<ResolvedRange> {
  if (range.uncommitted) {
    const base = range.base === range.head ? ({ kind: 'since', commit: 'HEAD' } as const) : undefined;
    const current = await rangeIn(app, repo, { uncommitted: true, base });
    if (current.head !== range.head || current.branch !== range.branch) return current;
  }
  const [head, base] = await Promise.all([
    findCommit(repo, range.head),
    range.base && findCommit(repo, range.base),
  ]);
  if (head === range.head && base === range.base) return range;
  throw new AssayError('REF_NOT_FOUND', `The commits of ${range.branch} that you left open are gone.`, {
    hint: 'Choose the change again. Your marks and comments follow the code.',
  });
}

/** Never in review mode: starting the app must not check anything out. */
export async function reopenChange(
  app: App,
  request: { repo: string; range: ResolvedRange },
  signal: AbortSignal | undefined,
): Promise<OpenChange | null> {
  const repo = await repoAt(app, request.repo);
  const session = repoSessionOf(app, repo);
  const status = await session.status();
  if (openChangesOf(app).inRepo(repo.root) || (status.state !== 'idle' && status.owner !== 'other'))
    return null;
  const range = await currentRange(app, repo, request.range);
  return describeHeld((await session.openReadOnly({ range, signal, onStep: () => undefined })).held);
}

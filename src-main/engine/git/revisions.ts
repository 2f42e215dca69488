import { AssayError } from '#contract/errors.ts';
import type { Repo } from './repo.ts';

const OBJECT_ID = /^[0-9a-f]{40,64}$/;

/** Null when `rev` names no commit. A tag wins over a branch here, as in git; see `resolveRevision`. */
export async function findCommit(repo: Repo, rev: string): Promise<string | null> {
  if (rev.includes('\0')) return null;
  const args = ['rev-parse', '--quiet', '--verify', '--end-of-options', `${rev}^{commit}`];
  const id = await repo.git.text(args, { expectedExitCodes: [0, 1, 128] });
  return OBJECT_ID.test(id) ? id : null;
}

/** As `findCommit` for each, in one process. A malformed one, such as `@{upstream}` with none set, ends the list. */
async function findCommits(repo: Repo, revs: readonly string[]): Promise<(string | null)[]> {
  if (revs.some((rev) => /[\0\n]/.test(rev))) return [];
  const input = revs.map((rev) => `${rev}^{commit}\n`).join('');
  const ids = await repo.git.text(['cat-file', '--batch-check=%(objectname)'], {
    input,
    expectedExitCodes: [0, 128],
  });
  return ids.split('\n').map((id) => (OBJECT_ID.test(id) ? id : null));
}

/** Null on a detached HEAD. */
export async function currentBranch(repo: Repo): Promise<string | null> {
  const ref = await repo.git.text(['symbolic-ref', '--quiet', 'HEAD'], { expectedExitCodes: [0, 1] });
  return ref === '' ? null : ref.replace(/^refs\/heads\//, '');
}

/** `origin` first. */
export async function listRemotes(repo: Repo): Promise<string[]> {
  const names = (await repo.git.text(['remote'])).split('\n').filter(Boolean);
  return names.toSorted((a, b) => Number(b === 'origin') - Number(a === 'origin'));
}

export async function isShallow(repo: Repo): Promise<boolean> {
  return (await repo.git.text(['rev-parse', '--is-shallow-repository'])) === 'true';
}

export async function requireCommits(repo: Repo): Promise<void> {
  if ((await repo.git.text(['rev-list', '--max-count=1', '--all'])) !== '') return;
  throw new AssayError(
    'EMPTY_REPOSITORY',
    `${repo.root} has no commits yet, so there is nothing to review.`,
    {
      hint: 'Make a first commit, or fetch a branch, then try again.',
    },
  );
}

/** A local branch wins over a tag of its name. A remote's branch, or a fetched `pull/N`, is found by its bare name. */
export async function resolveRevision(repo: Repo, rev: string): Promise<string> {
  const [asGitReadsIt, branch] = await findCommits(repo, rev === 'HEAD' ? [rev] : [rev, `refs/heads/${rev}`]);
  const found = branch ?? asGitReadsIt;
  if (found) return found;
  for (const remote of await listRemotes(repo)) {
    const onRemote = await findCommit(repo, `refs/remotes/${remote}/${rev}`);
    if (onRemote) return onRemote;
  }
  const pull = await findCommit(repo, `refs/assay/${rev}`);
  if (pull) return pull;
  await requireCommits(repo);
  throw new AssayError('REF_NOT_FOUND', `This repository has no branch or commit named "${rev}".`, {
    hint: (await isShallow(repo))
      ? 'This clone is shallow. Check the spelling, or get the rest with `git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*"`.'
      : 'Check the spelling, or run `git fetch` if it exists only on the remote.',
  });
}

/** Null when the two share no commit, or a shallow clone lacks the one they share. */
export async function findMergeBase(repo: Repo, one: string, other: string): Promise<string | null> {
  return (await repo.git.text(['merge-base', one, other], { expectedExitCodes: [0, 1] })) || null;
}

/** A commit counts as its own ancestor. */
export async function isAncestor(repo: Repo, ancestor: string, descendant: string): Promise<boolean> {
  const args = ['merge-base', '--is-ancestor', ancestor, descendant];
  return (await repo.git.run(args, { expectedExitCodes: [0, 1] })).exitCode === 0;
}

/** Read from the commit itself, since a shallow clone shows its oldest commits as roots. */
export async function recordedFirstParent(repo: Repo, commit: string): Promise<string | null> {
  return /^tree \w+\nparent (\w+)/.exec(await repo.git.text(['cat-file', 'commit', commit]))?.[1] ?? null;
}

/** Its id depends on the repository's hash. Git knows this tree without storing it. */
export function emptyTree(repo: Repo): Promise<string> {
  return repo.git.text(['hash-object', '-t', 'tree', '--stdin']);
}

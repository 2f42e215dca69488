import { AssayError } from '#contract/errors.ts';
import type { BaseChoice, Range, ResolvedRange } from '#contract/range.ts';
import { shortId } from '#contract/wording.ts';
import {
  currentBranch,
  findCommit,
  findMergeBase,
  findTrunk,
  isAncestor,
  isShallow,
  recordedFirstParent,
  resolveRevision,
  type Repo,
} from '../git/index.ts';
import { Stacks, type PullBases } from './stack/stack.ts';

interface Head {
  branch: string;
  commit: string;
}
type Base = Pick<ResolvedRange, 'base' | 'baseRef'>;

function nameOf(rev: string, commit: string): string {
  return rev === 'HEAD' || rev === commit
    ? shortId(commit)
    : rev.replace(/^refs\/(heads|remotes|assay)\//, '');
}

function tooShallow(missing: string): AssayError {
  return new AssayError('SHALLOW_CLONE', `This clone is shallow, and lacks ${missing}.`, {
    hint: 'Run `git fetch --unshallow`, then try again. In GitHub Actions, check out with `fetch-depth: 0`.',
  });
}

async function resolveHead(repo: Repo, branch: string | undefined, checkedOut?: Head): Promise<Head> {
  if (checkedOut && (branch === undefined || branch === 'HEAD')) return checkedOut;
  const rev = branch === undefined || branch === 'HEAD' ? ((await currentBranch(repo)) ?? 'HEAD') : branch;
  const commit = await resolveRevision(repo, rev);
  return { branch: nameOf(rev, commit), commit };
}

async function findDivergence(repo: Repo, head: Head, ref: string | undefined): Promise<Base> {
  const other =
    ref === undefined ? await findTrunk(repo, head) : { name: ref, commit: await resolveRevision(repo, ref) };
  if (!other) {
    if (await isShallow(repo)) throw tooShallow('the trunk branch; fetch that too');
    throw new AssayError(
      'NO_TRUNK',
      `Assay found no trunk, such as main or master, to compare ${head.branch} with.`,
      {
        hint: 'Choose a base branch (--base REF), or the first commit to review (--from COMMIT).',
      },
    );
  }
  const base = await findMergeBase(repo, other.commit, head.commit);
  if (base) return { base, baseRef: other.name };
  if (await isShallow(repo)) throw tooShallow(`the commit at which ${head.branch} left ${other.name}`);
  throw new AssayError(
    'NO_MERGE_BASE',
    `${head.branch} and ${other.name} share no commit, so they have no merge base.`,
    {
      hint: 'Choose another base branch (--base REF), or name the exact base commit (--since COMMIT).',
    },
  );
}

async function parentOfFirst(repo: Repo, head: Head, rev: string): Promise<Base> {
  const first = await resolveRevision(repo, rev);
  if (!(await isAncestor(repo, first, head.commit))) {
    throw new AssayError(
      'COMMIT_NOT_ON_BRANCH',
      `Commit ${shortId(first)} is not in the history of ${head.branch}.`,
      {
        hint: 'Pick one of its commits, or use this one as the exact base (--since COMMIT).',
      },
    );
  }
  const base = await recordedFirstParent(repo, first);
  if (base && !(await findCommit(repo, base))) throw tooShallow(`the parent of ${shortId(first)}`);
  return { base, baseRef: base ? `${shortId(first)}^` : 'the empty tree' };
}

async function resolveBase(repo: Repo, head: Head, choice: BaseChoice, pullBases?: PullBases): Promise<Base> {
  if (choice.kind === 'parent') {
    const parent = await (await Stacks.around(repo, head, pullBases)).parentOf(head);
    return parent ? { base: parent.base, baseRef: parent.name } : findDivergence(repo, head, undefined);
  }
  if (choice.kind === 'divergence') return findDivergence(repo, head, choice.ref);
  if (choice.kind === 'from') return parentOfFirst(repo, head, choice.commit);
  const base = await resolveRevision(repo, choice.commit);
  return { base, baseRef: choice.name ?? (choice.commit === base ? shortId(base) : choice.commit) };
}

async function requireCheckedOut(repo: Repo, head: Head, checkedOut?: Head): Promise<void> {
  if (repo.bare) {
    throw new AssayError(
      'BARE_REPOSITORY',
      'A bare repository has no working tree, so nothing is uncommitted.',
      {
        hint: 'Review a branch instead.',
      },
    );
  }
  if ((checkedOut?.commit ?? (await findCommit(repo, 'HEAD'))) === head.commit) return;
  throw new AssayError('BRANCH_NOT_CHECKED_OUT', `The uncommitted changes are not on ${head.branch}.`, {
    hint: 'Review either that branch, or the uncommitted changes of the one that is checked out.',
  });
}

/**
 * Turns names into commit ids once, so that a branch which moves later does not change the review.
 * `checkedOut` stands in for HEAD, which in review mode is not where the files are.
 */
export async function resolveRange(
  repo: Repo,
  range: Range,
  checkedOut?: Head,
  pullBases?: PullBases,
): Promise<ResolvedRange> {
  const head = await resolveHead(repo, range.branch, checkedOut);
  const uncommitted = range.uncommitted ?? false;
  if (uncommitted && (repo.bare || range.branch !== undefined))
    await requireCheckedOut(repo, head, checkedOut);
  const base = await resolveBase(repo, head, range.base ?? { kind: 'divergence' }, pullBases);
  return { branch: head.branch, head: head.commit, uncommitted, ...base };
}

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AssayError } from '#contract/errors.ts';
import { listSome } from '#contract/wording.ts';
import type { Subject } from '../../models/tools/index.ts';
import { findCommit, type Repo } from '../../git/index.ts';
import type { Rewrite } from '../../triage/fixes/index.ts';

const FALLBACK_IDENTITY = ['-c', 'user.name=Assay', '-c', 'user.email=assay@localhost'];

/** A commit on top of the tip, made in a scratch index: HEAD, the index and the files are not touched. */
export async function commitRewrites({ tip, head }: Subject, rewrites: readonly Rewrite[]): Promise<string> {
  const scratch = await mkdtemp(join(tmpdir(), 'assay-fix-'));
  const git = tip.repo.git.with({ GIT_INDEX_FILE: join(scratch, 'index') });
  const unshared = ['-c', 'core.splitIndex=false'];
  try {
    await git.run([...unshared, 'read-tree', tip.tree]);
    for (const { path, after } of rewrites) {
      const blob = await git.text(['hash-object', '-w', '--no-filters', '--stdin'], { input: after });
      const mode = (await tip.list()).get(path)?.mode ?? '100644';
      await git.run([...unshared, 'update-index', '--add', '--cacheinfo', `${mode},${blob},${path}`]);
    }
    const tree = await git.text([...unshared, 'write-tree']);
    const identity = await git.run(['var', 'GIT_COMMITTER_IDENT'], { expectedExitCodes: [0, 128] });
    const commit = ['commit-tree', '--no-gpg-sign', '-p', head, tree];
    const input = `Apply a suggested fix to ${listSome(
      rewrites.map(({ path }) => path),
      3,
    )}\n`;
    return await git.text(identity.exitCode === 0 ? commit : [...FALLBACK_IDENTITY, ...commit], { input });
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Fails, and moves nothing, if the name is taken. */
export async function createBranch(repo: Repo, name: string, commit: string): Promise<void> {
  await repo.git.run(['update-ref', `refs/heads/${name}`, commit, '']);
}

export async function removeBranch(repo: Repo, name: string, commit: string): Promise<void> {
  const ref = `refs/heads/${name}`;
  const now = await findCommit(repo, ref);
  if (now === null) return;
  const checkedOutAt = await repo.git.text(['for-each-ref', '--format=%(worktreepath)', ref]);
  if (now !== commit || checkedOutAt !== '') {
    throw new AssayError('FIX_CHANGED', `The branch ${name} is checked out, or has moved since the fix.`, {
      hint: `It has been kept. If you are sure, delete it with \`git branch -D ${name}\`.`,
    });
  }
  await repo.git.run(['update-ref', '-d', ref, commit]);
}

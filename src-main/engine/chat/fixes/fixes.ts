import { hash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeFile } from 'atomically';
import type { AppliedFix, FixTarget } from '#contract/chat-fix.ts';
import type { Edit } from '#contract/edit-blocks.ts';
import { AssayError } from '#contract/errors.ts';
import { takeTurns } from '#contract/turns.ts';
import { Snapshot } from '../../change/index.ts';
import type { Subject } from '../../models/tools/index.ts';
import { currentBranch, findCommit, type Repo } from '../../git/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { commitRewrites, createBranch, removeBranch } from './branch.ts';
import { possibleTargets, rewritesFor } from './check.ts';
import { removePatch } from './patch.ts';
import { gitPatchOf, readFromDisk, readFromSnapshot, type Rewrite } from '../../triage/fixes/index.ts';
import { fixStateIn, revertRewrites, writeRewrites } from './working-tree.ts';

/** All that undoing needs. It is stored before anything is written, so a crash cannot strand a fix. */
interface FixRecord {
  version: 1;
  fix: AppliedFix;
  branch: string;
  rewrites: Rewrite[];
  /** Of the new branch. */
  commit: string | null;
}

function keyOf({ branch }: Subject, edits: readonly Edit[]): string {
  return hash(
    'sha256',
    JSON.stringify([branch, edits.map(({ path, search, replace }) => [path, search, replace])]),
  );
}

/** Null where the fix has been discarded outside Assay. */
async function asItIsNow(repo: Repo, { fix, branch, rewrites }: FixRecord): Promise<AppliedFix | null> {
  if (fix.target === 'patch') return existsSync(fix.location) ? fix : null;
  if (fix.target === 'branch') return (await findCommit(repo, `refs/heads/${fix.location}`)) ? fix : null;
  // With another branch checked out, the fix is still there only if it was committed.
  const isCheckedOut = (await currentBranch(repo)) === branch;
  const commit = isCheckedOut ? null : await findCommit(repo, `refs/heads/${branch}`);
  const committed = commit ? await Snapshot.ofCommit(repo, commit) : null;
  const states = new Set<string>();
  for (const rewrite of rewrites) {
    const now = committed ? readFromSnapshot(committed, rewrite.path) : readFromDisk(repo.root, rewrite.path);
    states.add(fixStateIn(rewrite, await now.catch(() => null)));
  }
  if (states.size === 1 && states.has('gone')) return null;
  return states.size === 1 && states.has('present') ? fix : { ...fix, changedSince: true };
}

/** Applies suggested fixes, and takes them back. */
export class Fixes {
  readonly #db: Database;
  readonly #patchFolder: string;
  /** Two fixes to one file must not both start from the same text. */
  readonly #inTurn = takeTurns();

  constructor(db: Database, home: string) {
    this.#db = db;
    this.#patchFolder = join(home, 'patches');
  }

  /** The latest that is still there. The record of one that is gone is kept, since `git stash pop` can bring it back. */
  async applied(subject: Subject, edits: readonly Edit[]): Promise<AppliedFix | null> {
    const { repo } = subject.tip;
    for (const record of this.#find('edits_key', repo, keyOf(subject, edits))) {
      const fix = await asItIsNow(repo, record);
      if (fix) return fix;
    }
    return null;
  }

  /** Asking again for what already stands applied changes nothing. */
  apply(subject: Subject, edits: readonly Edit[], target: FixTarget): Promise<AppliedFix> {
    return this.#inTurn(async () => {
      const standing = await this.applied(subject, edits);
      if (standing?.target === target) return standing;
      if (!(await possibleTargets(subject)).includes(target)) {
        const why =
          target === 'branch'
            ? 'it builds on uncommitted work'
            : `${subject.branch} is not checked out for editing`;
        throw new AssayError('FIX_TARGET_UNAVAILABLE', `The fix cannot go there, since ${why}.`, {
          hint: 'Save it as a patch instead.',
        });
      }
      const { repo } = subject.tip;
      const record = await this.#prepare(subject, await rewritesFor(subject, edits, target), target);
      const { fix, rewrites, commit } = record;
      this.#db
        .prepare('INSERT INTO applied_fixes VALUES (?, ?, ?, ?)')
        .run(fix.id, repo.root, keyOf(subject, edits), JSON.stringify(record));
      try {
        if (commit) await createBranch(repo, fix.location, commit);
        else if (target === 'patch') await writeFile(fix.location, gitPatchOf(rewrites));
        else await writeRewrites(repo.root, rewrites);
      } catch (error) {
        this.#forget(fix.id);
        throw error;
      }
      return fix;
    });
  }

  /** Does nothing for a fix that has already been undone. */
  undo(repo: Repo, id: string): Promise<void> {
    return this.#inTurn(async () => {
      const [record] = this.#find('id', repo, id);
      if (!record) return;
      const { fix, branch, rewrites, commit } = record;
      if (commit) await removeBranch(repo, fix.location, commit);
      else if (fix.target === 'patch') await removePatch(fix.location, gitPatchOf(rewrites));
      else if ((await currentBranch(repo)) === branch) await revertRewrites(repo.root, rewrites);
      else {
        throw new AssayError(
          'FIX_CHANGED',
          `The fix was made on ${branch}, which is no longer checked out.`,
          {
            hint: `Nothing has been undone. Check out ${branch}, then undo it.`,
          },
        );
      }
      this.#forget(id);
    });
  }

  async #prepare(subject: Subject, rewrites: Rewrite[], target: FixTarget): Promise<FixRecord> {
    const id = randomUUID();
    const paths = rewrites.map(({ path }) => path);
    const stem =
      basename(paths[0] ?? '')
        .replace(/\W+/g, '-')
        .replace(/^-|-$/g, '')
        .slice(0, 40) || 'fix';
    const name = `${stem}-${id.slice(0, 8)}`;
    const location = {
      workingTree: subject.tip.repo.root,
      patch: join(this.#patchFolder, `${name}.patch`),
      branch: `assay-fix/${name}`,
    }[target];
    const commit = target === 'branch' ? await commitRewrites(subject, rewrites) : null;
    return { version: 1, fix: { id, target, location, paths }, branch: subject.branch, rewrites, commit };
  }

  #find(column: 'id' | 'edits_key', { root }: Repo, value: string): FixRecord[] {
    const sql = `SELECT record FROM applied_fixes WHERE root = ? AND ${column} = ? ORDER BY rowid DESC`;
    const records = this.#db.prepare<[string, string], string>(sql).pluck().all(root, value);
    return records.map((record) => JSON.parse(record) as FixRecord);
  }

  #forget(id: string): void {
    this.#db.prepare('DELETE FROM applied_fixes WHERE id = ?').run(id);
  }
}

import { rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Repo } from '../git/index.ts';
import { runLocking } from './git-locks.ts';
import type { Journal } from './journal.ts';

function pinsOf({ id, range, base, original }: Journal): [ref: string, commit: string][] {
  return Object.entries({ tip: range.head, base, original: original.commit }).flatMap(([name, commit]) =>
    commit ? [[`refs/review/${id}/${name}`, commit]] : [],
  );
}

/** Keeps gc from dropping a commit that no branch holds. */
export async function pin(repo: Repo, journal: Journal): Promise<void> {
  const input = pinsOf(journal).map(([ref, commit]) => `create ${ref} ${commit}\n`);
  await runLocking(repo, ['update-ref', '--stdin'], { input: input.join('') });
}

export async function unpin(repo: Repo, journal: Journal): Promise<void> {
  const refs = pinsOf(journal).map(([ref]) => ref);
  // Nothing else writes these refs, so a lock on one was left by a killed Assay.
  for (const ref of refs) ignoringFailure(() => rmSync(join(repo.commonDir, `${ref}.lock`)));
  await runLocking(repo, ['update-ref', '--stdin'], { input: refs.map((ref) => `delete ${ref}\n`).join('') });
  ignoringFailure(() => rmdirSync(join(repo.commonDir, 'refs', 'review')));
}

/** For tidying what is usually absent, or in use by another work tree. */
function ignoringFailure(tidy: () => void): void {
  try {
    tidy();
  } catch {
    return;
  }
}

import type { HealthCheck } from '#contract/doctor.ts';
import { isLeftOver } from '#contract/review-mode.ts';
import { heldLock, reviewStatus } from '../../review-mode/index.ts';
import { openRepo, type Repo } from '../../git/index.ts';
import { check, ok, warning, type Outcome } from './check.ts';

const NAME = 'Review state';
const CLEAN = ok('');

async function leftoverIn(repo: Repo): Promise<Outcome> {
  const status = await reviewStatus(repo);
  if (isLeftOver(status)) {
    const state = status.state === 'reviewing' ? 'is still in review mode' : 'holds an interrupted review';
    return warning(`${repo.root} ${state}.`, 'Run `assay exit` there. It keeps any edits.');
  }
  const lock = heldLock(repo);
  if (!lock) return CLEAN;
  return warning(`Git is locked by ${lock}.`, 'If no git command is running there, delete that file.');
}

/** Folders that hold no repository, or no longer do, are passed over. */
export async function checkLeftovers(folders: string[], gitProgram: string): Promise<HealthCheck[]> {
  const opened = await Promise.allSettled(folders.map((folder) => openRepo(folder, gitProgram)));
  const repos = new Map(opened.flatMap((each) => ('value' in each ? [[each.value.root, each.value]] : [])));
  const checks = await Promise.all([...repos.values()].map((repo) => check(NAME, () => leftoverIn(repo))));
  const found = checks.filter(({ status }) => status !== 'ok');
  if (found.length > 0) return found;
  const where = repos.size === 1 ? '1 repository' : `${repos.size} repositories`;
  return [
    { name: NAME, ...ok(repos.size === 0 ? 'No repository to look in.' : `Nothing left over in ${where}.`) },
  ];
}

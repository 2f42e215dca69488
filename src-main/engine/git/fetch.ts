import { AssayError } from '#contract/errors.ts';
import type { Repo } from './repo.ts';
import { listRemotes } from './revisions.ts';
import { gitComplaint } from './run.ts';

/** Updates every remote's branches with the user's own credential helper and SSH agent. */
export async function fetchRemotes(
  repo: Repo,
  proxyEnv: NodeJS.ProcessEnv,
  signal?: AbortSignal,
): Promise<void> {
  const failures: string[] = [];
  for (const remote of await listRemotes(repo)) {
    // A mirror's configured refspec would move local branches, so it is replaced.
    const refspec = ['--refmap=', '--end-of-options', remote, `+refs/heads/*:refs/remotes/${remote}/*`];
    const result = await repo.git.run(
      ['fetch', '--quiet', '--no-prune', '--no-recurse-submodules', ...refspec],
      {
        expectedExitCodes: [0, 1, 128],
        detached: true,
        env: proxyEnv,
        signal,
      },
    );
    if (result.exitCode !== 0) failures.push(`Could not fetch ${remote}: ${gitComplaint(result)}`);
  }
  if (failures.length === 0) return;
  throw new AssayError('FETCH_FAILED', failures.join('\n'), {
    hint: 'Check your connection, and that `git fetch` works in a terminal. The branches you already have can still be reviewed.',
  });
}

import { joinRecords, splitRecords } from '../paths.ts';
import type { Repo } from '../repo.ts';

/** The folders that an ignore rule names, without their last slash. One that holds a tracked file is left out. */
export async function listIgnoredFolders({ git }: Repo): Promise<string[]> {
  const options = ['--ignored=matching', '--untracked-files=normal', '--ignore-submodules', '--no-renames'];
  const { stdout } = await git.run(['status', '--porcelain', '-z', ...options]);
  return splitRecords(stdout).flatMap((record) => /^!! (.+)\/$/s.exec(record)?.[1] ?? []);
}

/** Those of `paths` that git ignores. It stops at one that it cannot judge, such as a file in a submodule. */
export async function findIgnored({ git }: Repo, paths: readonly string[]): Promise<Set<string>> {
  const { stdout } = await git.run(['check-ignore', '-z', '--stdin'], {
    // The command refuses literal pathspecs. The prefix keeps a leading colon from being read as pathspec magic.
    env: { GIT_LITERAL_PATHSPECS: undefined },
    input: joinRecords(paths.map((path) => `./${path}`)),
    expectedExitCodes: [0, 1, 128],
  });
  return new Set(splitRecords(stdout).map((path) => path.slice('./'.length)));
}

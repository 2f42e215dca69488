import { existsSync } from 'node:fs';
import { cp, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AssayError } from '#contract/errors.ts';
import { splitRecords } from './paths.ts';
import type { Repo } from './repo.ts';
import { gitComplaint, USAGE_EXIT_CODE, type GitResult } from './run.ts';
import { inScratch, type Scratch } from './scratch.ts';

/** Longer than usual, so that a heading's underline or a committed marker is not taken for one. */
export const CONFLICT_MARKER_SIZE = 61;

// Merge drivers are defined in config, so a git that reads none can run none.
const NO_CONFIG = {
  // Git for Windows knows this name too, and rejects the system's own.
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_COUNT: undefined,
  GIT_CONFIG_PARAMETERS: undefined,
  GIT_ATTR_NOSYSTEM: '1',
};

export interface MergeComplaint {
  paths: string[];
  /** `CONFLICT (KIND): …`, with commit ids where git would name branches. */
  message: string;
}

export interface TrialMerge extends AsyncDisposable {
  /** A file that conflicts holds markers, in the diff3 style. */
  tree: string;
  /** The same repository, seen together with the merged objects. */
  repo: Repo;
  clean: boolean;
  complaints: MergeComplaint[];
}

/** After the tree and the unmerged paths, each message is: a count, that many paths, a type and a sentence. */
function complaintsIn(records: readonly string[]): MergeComplaint[] {
  const complaints: MergeComplaint[] = [];
  for (let at = records.indexOf('') + 1; at > 0 && at < records.length;) {
    const end = at + 1 + Number(records[at]);
    if (records[end]?.startsWith('CONFLICT'))
      complaints.push({ paths: records.slice(at + 1, end), message: records[end + 1]?.trim() ?? '' });
    at = end + 2;
  }
  return complaints;
}

function cannotMerge(result: GitResult): AssayError {
  return result.exitCode === USAGE_EXIT_CODE
    ? new AssayError('GIT_TOO_OLD', 'This git cannot try a merge without a checkout.', {
        hint: 'Install git 2.38 or newer.',
      })
    : new AssayError('MERGE_FAILED', `Git could not try the merge: ${gitComplaint(result)}`, {
        hint: 'In a partial or shallow clone, fetch what is missing. `git fsck` shows the state of the repository.',
      });
}

/** Makes the folder a repository with the same kind of ids and the same shallow ends, whose markers are long. */
async function setUp({ repo, folder }: Scratch, objectFormat: string): Promise<void> {
  await repo.git.run(['init', '--quiet', '--bare', '--template=', `--object-format=${objectFormat}`, folder]);
  await mkdir(join(folder, 'info'), { recursive: true });
  await writeFile(
    join(folder, 'info', 'attributes'),
    `* !merge conflict-marker-size=${CONFLICT_MARKER_SIZE}\n`,
  );
  const shallow = join(repo.commonDir, 'shallow');
  if (existsSync(shallow)) await cp(shallow, join(folder, 'shallow'));
}

/** Merges two commits in a scratch repository that borrows this one's objects, and has none of its config. */
export async function tryMerge(
  original: Repo,
  ours: string,
  theirs: string,
  signal?: AbortSignal,
): Promise<TrialMerge> {
  const objectFormat = await original.git.text(['rev-parse', '--show-object-format']);
  const merge = async (scratch: Scratch): Promise<TrialMerge> => {
    const { repo, discard } = scratch;
    await setUp(scratch, objectFormat);
    const result = await repo.git.run(
      ['-c', 'merge.conflictStyle=diff3', 'merge-tree', '--write-tree', '-z', '--name-only', ours, theirs],
      { expectedExitCodes: [0, 1, 128, USAGE_EXIT_CODE], signal },
    );
    const [tree, ...rest] = splitRecords(result.stdout);
    if (result.exitCode > 1 || !tree) throw cannotMerge(result);
    return {
      tree,
      repo,
      clean: result.exitCode === 0,
      complaints: complaintsIn(rest),
      [Symbol.asyncDispose]: discard,
    };
  };
  return inScratch(original, 'merge', merge, (folder) => ({ ...NO_CONFIG, GIT_DIR: folder }));
}

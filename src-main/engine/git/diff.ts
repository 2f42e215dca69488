import type { FileStatus, FileVersion, Hunk } from '#contract/change.ts';
import { parsePatch } from './patch.ts';
import { splitRecords } from './paths.ts';
import type { Git } from './run.ts';
import { LARGEST_COMPARED_BYTES } from './sizes.ts';

export interface TreeDifference {
  path: string;
  oldPath?: string;
  status: FileStatus;
  base: FileVersion | null;
  tip: FileVersion | null;
}

export interface TreeDiff {
  differences: TreeDifference[];
  /** Undefined where git's patch has none for this pair of blobs: a binary, an empty file, a change of type. */
  hunksOf(difference: TreeDifference): Promise<Hunk[] | undefined>;
}

const PATCH_OPTIONS = [
  '--patch',
  '--unified=3',
  '--full-index',
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
];
/** Makes `git diff` behave as the plumbing does, whatever the configuration and attributes say. */
export const TEXT_PATCH_OPTIONS = [
  ...PATCH_OPTIONS,
  '--text',
  '--diff-algorithm=myers',
  '--inter-hunk-context=0',
];
const STATUS_BY_LETTER: Record<string, FileStatus> = { A: 'added', D: 'deleted', R: 'renamed' };

function version(mode: string, contentId: string): FileVersion | null {
  return mode === '000000' ? null : { mode, contentId };
}

/** An empty record parts the listing from the patch. */
const listingEndIn = (output: Buffer): number => output.indexOf('\0\0') + 1 || output.length;

function parseListing(output: Buffer): TreeDifference[] {
  const records = splitRecords(output.subarray(0, listingEndIn(output))).values();
  const differences: TreeDifference[] = [];
  for (const header of records) {
    const [baseMode = '', tipMode = '', baseId = '', tipId = '', score = ''] = header.slice(1).split(' ');
    const status = STATUS_BY_LETTER[score.charAt(0)] ?? 'modified';
    const renamedFrom = status === 'renamed' ? { oldPath: records.next().value } : {};
    differences.push({
      path: records.next().value ?? '',
      ...renamedFrom,
      status,
      base: version(baseMode, baseId),
      tip: version(tipMode, tipId),
    });
  }
  return differences;
}

/** As a patch names them, with zeros for a missing side. */
function blobsOf({ base, tip }: TreeDifference): string {
  const none = '0'.repeat((base ?? tip)?.contentId.length ?? 0);
  return `${base?.contentId ?? none}..${tip?.contentId ?? none}`;
}

/** Resolves once git has listed the files, so that they can be read while it works out their hunks. */
export async function diffTrees(
  git: Git,
  base: string,
  tip: string,
  signal?: AbortSignal,
): Promise<TreeDiff> {
  const args = [
    ...['-c', `core.bigFileThreshold=${LARGEST_COMPARED_BYTES}`],
    'diff-tree',
    '-r',
    '-M',
    '-z',
    '--raw',
    '--no-abbrev',
    '--ignore-submodules=none',
    ...PATCH_OPTIONS,
  ];
  const listed = Promise.withResolvers<Buffer>();
  let chunks: Buffer[] | undefined = [];
  function onOutput(chunk: Buffer): void {
    if (!chunks) return;
    const endsListing = chunk.includes('\0\0') || (chunks.at(-1)?.at(-1) === 0 && chunk[0] === 0);
    chunks.push(chunk);
    if (!endsListing) return;
    listed.resolve(Buffer.concat(chunks));
    chunks = undefined;
  }
  const patch = git.run([...args, base, tip, '--'], { signal, onOutput }).then(({ stdout }) => {
    listed.resolve(stdout);
    return parsePatch(stdout.subarray(listingEndIn(stdout) + 1));
  });
  patch.catch(listed.reject);

  return {
    differences: parseListing(await listed.promise),
    hunksOf: async (difference) => (await patch).get(blobsOf(difference)),
  };
}

/** Diffs two blobs as text, whatever any attribute says. */
export async function diffBlobs(git: Git, baseId: string, tipId: string): Promise<Hunk[]> {
  const { stdout } = await git.run(['diff', ...TEXT_PATCH_OPTIONS, baseId, tipId, '--']);
  return parsePatch(stdout).get(`${baseId}..${tipId}`) ?? [];
}

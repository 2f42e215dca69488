import { isUtf8 } from 'node:buffer';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ChangedFile, FileVersion, Hunk, Side } from '#contract/change.ts';
import {
  blobSizes,
  diffTexts,
  diffTrees,
  isBinary,
  kindOfMode,
  LARGEST_COMPARED_BYTES,
  type Repo,
  type TreeDifference,
} from '../git/index.ts';
import { decodeText } from '../platform/text/index.ts';
import type { Snapshot } from './snapshot.ts';

export interface DiffedFile extends ChangedFile {
  hunks: Hunk[];
  /** It is listed as a binary, whatever it holds. */
  tooLarge?: true;
}

const FILES_PER_TURN = 64;

async function contentOf(repo: Repo, version: FileVersion | null): Promise<Buffer> {
  if (!version) return Buffer.alloc(0);
  if (kindOfMode(version.mode) === 'submodule')
    return Buffer.from(`Subproject commit ${version.contentId}\n`);
  return repo.blobs.read(version.contentId);
}

/** Git counts lines in bytes, which are not always the lines of the text. */
const hasGitsLines = (content: Buffer): boolean =>
  isUtf8(content) || content.toString().split('\n').length === decodeText(content).split('\n').length;

const contentsOf = (repo: Repo, { base, tip }: TreeDifference): Promise<Buffer[]> =>
  Promise.all([contentOf(repo, base), contentOf(repo, tip)]);

type ContentKind = 'tooLarge' | 'binary' | 'text' | 'textWithOtherLines';

async function readContentKinds(
  repo: Repo,
  differences: TreeDifference[],
  signal: AbortSignal | undefined,
): Promise<Map<TreeDifference, ContentKind>> {
  const blobsOf = ({ base, tip }: TreeDifference): string[] =>
    [base, tip].flatMap((side) => (side && kindOfMode(side.mode) !== 'submodule' ? [side.contentId] : []));
  const sizes = await blobSizes(repo.git, differences.flatMap(blobsOf));
  async function kindOf(difference: TreeDifference): Promise<ContentKind> {
    if (blobsOf(difference).some((id) => (sizes.get(id) ?? 0) > LARGEST_COMPARED_BYTES)) return 'tooLarge';
    const contents = await contentsOf(repo, difference);
    if (contents.some(isBinary)) return 'binary';
    return contents.every(hasGitsLines) ? 'text' : 'textWithOtherLines';
  }

  const kinds = new Map<TreeDifference, ContentKind>();
  for (const difference of differences) {
    kinds.set(difference, await kindOf(difference));
    // Blobs are read in process and freed only when the event loop turns.
    if (kinds.size % FILES_PER_TURN === 0) await nextTurn(undefined, { signal });
  }
  return kinds;
}

/** Git gives no hunks for text that it or an attribute calls binary, or for a file that changed type. */
async function diffAsText(repo: Repo, difference: TreeDifference): Promise<Hunk[]> {
  if (difference.base?.contentId === difference.tip?.contentId) return [];
  const [base = '', tip = ''] = (await contentsOf(repo, difference)).map(decodeText);
  return base === tip ? [] : diffTexts(repo.git, base, tip);
}

const uncompared = (difference: TreeDifference): DiffedFile => ({
  ...difference,
  kind: 'binary',
  additions: null,
  deletions: null,
  hunks: [],
});

function compared(difference: TreeDifference, hunks: Hunk[]): DiffedFile {
  const edits = hunks.flatMap((hunk) => hunk.edits);
  const kind = kindOfMode((difference.tip ?? difference.base)?.mode ?? '');
  return {
    ...difference,
    kind: kind === 'file' ? 'text' : kind,
    additions: edits.reduce((sum, edit) => sum + edit.tipCount, 0),
    deletions: edits.reduce((sum, edit) => sum + edit.baseCount, 0),
    hunks,
  };
}

/** Each is a commit or a tree. Content decides what is binary: a branch's own attributes cannot hide its source. */
export async function diffRevisions(
  repo: Repo,
  { base, tip }: Record<Side, string>,
  signal?: AbortSignal,
): Promise<DiffedFile[]> {
  const diff = await diffTrees(repo.git, base, tip, signal);
  const files: DiffedFile[] = [];
  for (const [difference, kind] of await readContentKinds(repo, diff.differences, signal)) {
    const gitsHunks = await diff.hunksOf(difference);
    signal?.throwIfAborted();
    if (kind === 'tooLarge') files.push({ ...uncompared(difference), tooLarge: true });
    else if (kind === 'binary') files.push(uncompared(difference));
    else if (kind === 'text' && gitsHunks) files.push(compared(difference, gitsHunks));
    else files.push(compared(difference, await diffAsText(repo, difference)));
  }
  return files;
}

export function diffSnapshots(base: Snapshot, tip: Snapshot, signal?: AbortSignal): Promise<DiffedFile[]> {
  return diffRevisions(tip.repo, { base: base.tree, tip: tip.tree }, signal);
}

/** The numbers of the tip's lines that the change wrote. */
export function addedLines({ hunks }: DiffedFile): Set<number> {
  const lines = new Set<number>();
  for (const { tipStart, tipCount } of hunks.flatMap((hunk) => hunk.edits)) {
    for (let line = tipStart; line < tipStart + tipCount; line += 1) lines.add(line);
  }
  return lines;
}

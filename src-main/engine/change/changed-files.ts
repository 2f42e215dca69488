import { isUtf8 } from 'node:buffer';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ChangedFile, FileVersion, Hunk } from '#contract/change.ts';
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

/** Git gives no hunks for text that it or an attribute calls binary, or for a file that changed type. */
async function hunksOf(repo: Repo, { hunks }: TreeDifference, contents: Buffer[]): Promise<Hunk[]> {
  if (hunks && contents.every(hasGitsLines)) return hunks;
  const [base = '', tip = ''] = contents.map(decodeText);
  return base === tip ? [] : diffTexts(repo.git, base, tip);
}

const uncompared = (difference: TreeDifference): DiffedFile => ({
  ...difference,
  kind: 'binary',
  additions: null,
  deletions: null,
  hunks: [],
});

async function describe(repo: Repo, difference: TreeDifference): Promise<DiffedFile> {
  const contents = await Promise.all([contentOf(repo, difference.base), contentOf(repo, difference.tip)]);
  if (contents.some(({ length }) => length > LARGEST_COMPARED_BYTES))
    return { ...uncompared(difference), tooLarge: true };
  if (contents.some(isBinary)) return uncompared(difference);

  const hunks = await hunksOf(repo, difference, contents);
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

/** Git gives no hunks for a file past the limit, so only those without any are measured. */
async function oversized(repo: Repo, differences: TreeDifference[]): Promise<Set<TreeDifference>> {
  const blobsOf = ({ base, tip }: TreeDifference): string[] =>
    [base, tip].flatMap((side) => (side && kindOfMode(side.mode) === 'file' ? [side.contentId] : []));
  const suspects = differences.filter(({ hunks }) => hunks === undefined);
  const sizes = await blobSizes(repo.git, suspects.flatMap(blobsOf));
  const isOversized = (id: string): boolean => (sizes.get(id) ?? 0) > LARGEST_COMPARED_BYTES;
  return new Set(suspects.filter((difference) => blobsOf(difference).some(isOversized)));
}

/** Content decides what is binary: a branch's own attributes cannot hide its source from review. */
export async function diffSnapshots(
  base: Snapshot,
  tip: Snapshot,
  signal?: AbortSignal,
): Promise<DiffedFile[]> {
  const files: DiffedFile[] = [];
  const differences = await diffTrees(tip.repo.git, base.tree, tip.tree, signal);
  const tooLarge = await oversized(tip.repo, differences);
  for (const difference of differences) {
    if (tooLarge.has(difference)) files.push({ ...uncompared(difference), tooLarge: true });
    else files.push(await describe(tip.repo, difference));
    // Blobs are read in process and freed only when the event loop turns.
    if (files.length % FILES_PER_TURN === 0) await nextTurn(undefined, { signal });
  }
  return files;
}

/** The numbers of the tip's lines that the change wrote. */
export function addedLines({ hunks }: DiffedFile): Set<number> {
  const lines = new Set<number>();
  for (const { tipStart, tipCount } of hunks.flatMap((hunk) => hunk.edits)) {
    for (let line = tipStart; line < tipStart + tipCount; line += 1) lines.add(line);
  }
  return lines;
}

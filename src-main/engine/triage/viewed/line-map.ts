import { diffArrays } from 'diff';
import type { LineSpan } from '#contract/change.ts';
import { diffBlobs, type Repo } from '../../git/index.ts';

/** Past this many differing lines, starting git is quicker than comparing them here. */
const MOST_LINES_IN_PROCESS = 200;

/** Byte for byte, each with its ending. */
export async function readLines(repo: Repo, blob: string | undefined): Promise<string[]> {
  return blob ? ((await repo.blobs.read(blob)).toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? []) : [];
}

/** Null where the older blob is no longer in the repository. */
export async function editsBetween(repo: Repo, older: string, newer: string): Promise<LineSpan[] | null> {
  const before = await readLines(repo, older).catch(() => null);
  if (!before) return null;
  const runs = diffArrays(before, await readLines(repo, newer), { maxEditLength: MOST_LINES_IN_PROCESS });
  if (!runs) return (await diffBlobs(repo.git, older, newer)).flatMap(({ edits }) => edits);

  const edits: LineSpan[] = [];
  let [baseStart, tipStart] = [1, 1];
  let edit: LineSpan | undefined;
  for (const { added, removed, count } of runs) {
    if (!added && !removed) edit = undefined;
    else if (!edit) edits.push((edit = { baseStart, baseCount: 0, tipStart, tipCount: 0 }));
    if (edit) edit[added ? 'tipCount' : 'baseCount'] += count;
    if (!added) baseStart += count;
    if (!removed) tipStart += count;
  }
  return edits;
}

/** Where the place just above `line` is after `edits`. Next to an edit, it may be anywhere along it. */
export function placeAfter(edits: readonly LineSpan[], line: number): { first: number; last: number } {
  const edit = edits.findLast(({ baseStart }) => baseStart <= line);
  if (!edit) return { first: line, last: line };
  const [baseEnd, tipEnd] = [edit.baseStart + edit.baseCount, edit.tipStart + edit.tipCount];
  if (line <= baseEnd) return { first: edit.tipStart, last: tipEnd };
  return { first: line - baseEnd + tipEnd, last: line - baseEnd + tipEnd };
}

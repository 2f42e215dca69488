import { diffArrays } from 'diff';
import type { LineSpan } from '#contract/change.ts';
import { diffTexts, type Git } from '../../git/index.ts';

/** Past this many differing lines, starting git is quicker than comparing them here. */
const MOST_LINES_IN_PROCESS = 200;

export const splitWithEndings = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export async function findEdits(git: Git, before: string, after: string): Promise<LineSpan[]> {
  const options = { maxEditLength: MOST_LINES_IN_PROCESS };
  const runs = diffArrays(splitWithEndings(before), splitWithEndings(after), options);
  if (!runs) return (await diffTexts(git, before, after)).flatMap(({ edits }) => edits);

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

/** The number of `line` after `edits`. An edited line goes to its replacement, and a deleted one to where it was. */
export function lineAfter(edits: readonly LineSpan[], line: number): number {
  const edit = edits.findLast(({ baseStart }) => baseStart <= line);
  if (!edit) return line;
  const into = line - edit.baseStart;
  if (into >= edit.baseCount) return edit.tipStart + edit.tipCount + into - edit.baseCount;
  return edit.tipStart + Math.min(into, Math.max(edit.tipCount - 1, 0));
}

/** The number that `line` had before `edits`. Null for a line that they wrote. */
export function lineBefore(edits: readonly LineSpan[], line: number): number | null {
  const edit = edits.findLast(({ tipStart }) => tipStart <= line);
  if (!edit) return line;
  const past = line - edit.tipStart - edit.tipCount;
  return past < 0 ? null : edit.baseStart + edit.baseCount + past;
}

/** Where the gap just above `line` is after `edits`. A gap that touches an edit may be anywhere along that edit. */
export function gapAfter(edits: readonly LineSpan[], line: number): { first: number; last: number } {
  const edit = edits.findLast(({ baseStart }) => baseStart <= line);
  if (edit && line <= edit.baseStart + edit.baseCount)
    return { first: edit.tipStart, last: edit.tipStart + edit.tipCount };
  const moved = lineAfter(edits, line);
  return { first: moved, last: moved };
}

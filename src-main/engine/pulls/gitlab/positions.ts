import { createHash } from 'node:crypto';
import type { DiffRefsSchema, MergeRequestDiffSchema } from '@gitbeaker/core';
import type { CommentAnchor } from '#contract/pulls.ts';
import type { PostedThread } from '../forge.ts';

/** An added line has only `new_line`, a deleted one only `old_line`, and GitLab needs both for any other. */
interface LineNumbers {
  old_line?: number | null;
  new_line?: number | null;
}

type RangeEnd = LineNumbers & { line_code: string; type?: 'old' | 'new' | null };

/** Where a comment is in one version of a merge request's diff. With a range, the lines are those of its end. */
export interface Position extends LineNumbers, DiffRefsSchema {
  position_type: 'text' | 'image' | 'file';
  old_path: string;
  new_path: string;
  line_range?: { start: RangeEnd; end: RangeEnd } | null;
}

const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;

/** A line code holds both counters, even of the side that the line is not on. */
function* linesOf({ diff, new_path: path }: MergeRequestDiffSchema): Generator<RangeEnd> {
  const pathHash = createHash('sha1').update(path).digest('hex');
  let [base, tip] = [0, 0];
  for (const text of diff.slice(diff.search(/^@@/m)).split('\n')) {
    const header = HUNK_HEADER.exec(text);
    const line_code = `${pathHash}_${base}_${tip}`;
    if (header) [base, tip] = [Number(header[1]), Number(header[2])];
    else if (text.startsWith('+')) yield { line_code, type: 'new', new_line: tip++ };
    else if (text.startsWith('-')) yield { line_code, type: 'old', old_line: base++ };
    else if (text.startsWith(' ')) yield { line_code, old_line: base++, new_line: tip++ };
  }
}

/** Null where the file's diff does not hold both ends. */
export function positionOf(
  { base_sha, start_sha, head_sha }: DiffRefsSchema,
  file: MergeRequestDiffSchema,
  { side, line, endLine }: CommentAnchor,
): Position | null {
  const lines = [...linesOf(file)];
  const [start, end] = [line, endLine].map((wanted) =>
    lines.find((one) => (side === 'base' ? one.old_line : one.new_line) === wanted),
  );
  if (!start || !end) return null;
  return {
    ...{ position_type: 'text', base_sha, start_sha, head_sha },
    ...{ old_path: file.old_path, new_path: file.new_path, old_line: end.old_line, new_line: end.new_line },
    ...(start !== end && { line_range: { start, end } }),
  };
}

type ThreadPlace = Pick<PostedThread, 'path' | 'side' | 'line' | 'endLine' | 'originalLine' | 'isOutdated'>;

/** After a push GitLab moves a position to the new head, unless its line has changed. */
export function placeOf(position: Position, head: string): ThreadPlace {
  const { new_path: path, new_line: tipLine, old_line: baseLine, line_range: range } = position;
  const side = !tipLine && baseLine ? 'base' : 'tip';
  const last = tipLine ?? baseLine ?? null;
  const isOutdated = last !== null && position.head_sha !== head;
  if (last === null || isOutdated)
    return { path, side, line: null, endLine: null, originalLine: last, isOutdated };
  // The range keeps the numbers that it was written with, so only its length still holds.
  const [from, to] = [range?.start, range?.end].map((end) =>
    side === 'base' ? end?.old_line : end?.new_line,
  );
  const line = from && to && from < to ? Math.max(1, last - (to - from)) : last;
  return { path, side, line, endLine: last, originalLine: to ?? last, isOutdated };
}

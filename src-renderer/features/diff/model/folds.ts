import type { Comparison } from './comparison.ts';

/** Indexes of rows, both ends included. */
export interface RowRange {
  first: number;
  last: number;
}

const CONTEXT_LINES = 3;
/** Hiding fewer lines than this saves no room. */
const SHORTEST_FOLD = 4;

export function withContext(first: number, last = first): RowRange {
  return { first: first - CONTEXT_LINES, last: last + CONTEXT_LINES };
}

export function withoutContext({ first, last }: RowRange): RowRange {
  return { first: first + CONTEXT_LINES, last: last - CONTEXT_LINES };
}

/** The unchanged rows to hide, in order: all but those near an edit or in `shown`. */
export function foldsOf(
  { rows, edits }: Pick<Comparison, 'rows' | 'edits'>,
  shown: readonly RowRange[],
): RowRange[] {
  if (edits.length === 0) return [];
  const visible = [...edits.map((edit) => withContext(edit.firstRow, edit.lastRow)), ...shown];
  visible.sort((one, other) => one.first - other.first).push({ first: rows.length, last: rows.length });
  const folds: RowRange[] = [];
  let next = 0;
  for (const { first, last } of visible) {
    if (first - next >= SHORTEST_FOLD) folds.push({ first: next, last: first - 1 });
    next = Math.max(next, last + 1);
  }
  return folds;
}

const CONTROL_FLOW =
  /^(?:if|else|elif|for|foreach|while|do|switch|match|try|catch|with|return|throw|raise|await)\b/;
const DEFINITIONS = [
  /^(?:[\w()]+ )*(?:function|def|class|fn|func|fun|impl|trait|interface|struct|enum|module|namespace)\b/,
  /^(?:describe|test|it)\b/,
  /^(?:[\w<>[\],.*&]+ +)*[\w#:~*]+(?:<.*>)?\(.*\).*\{$/,
  /^(?:export )?const \w+.*=> \{$/,
];
const MAX_LINES_SEARCHED = 2000;
const LONGEST_HEADING = 200;

/** What a fold ends inside, judged by indentation: the innermost definition, or else the outermost block. */
export function headingOf({ rows, tip }: Comparison, fold: RowRange): string {
  const indentOf = (line: number): number => tip.line(line).search(/\S/);
  const last = rows[fold.last]?.tip ?? 1;
  let below = last + 1;
  while (below <= tip.lines.length && indentOf(below) < 0) below += 1;

  let indent = indentOf(below) + Number(/^\s*[)\]}]/.test(tip.line(below)));
  let outermost = '';
  let endsSignature = false;
  for (let line = last; indent > 0 && line > Math.max(0, last - MAX_LINES_SEARCHED); line -= 1) {
    const [depth, text] = [indentOf(line), tip.line(line).trim().slice(0, LONGEST_HEADING)];
    if (depth < 0 || depth >= indent) continue;
    if (/^[)\]{}]/.test(text)) {
      endsSignature = /^\).*\{$|^\{$/.test(text);
      continue;
    }
    const isDefinition = endsSignature || DEFINITIONS.some((pattern) => pattern.test(text));
    if (isDefinition && !CONTROL_FLOW.test(text)) return text;
    [indent, outermost, endsSignature] = [depth, text, false];
  }
  return outermost;
}

import type { Side } from '#contract/change.ts';

const MAX_RESULT_CHARACTERS = 24_000;
const MAX_ROW_CHARACTERS = 2_000;

/** One line of a result, and the line of a file that it shows on either side. `path` is the tip's name. */
export interface Row {
  text: string;
  shows?: { path: string; base?: number; tip?: number };
  /** A page ends before such a row if it can, so that a hunk is not split. */
  startsBlock?: boolean;
}

/** Counted from 1, both ends included. */
export interface ShownLines {
  path: string;
  side: Side;
  first: number;
  last: number;
}

export function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length).toWellFormed()} [${text.length - length} more characters cut]`;
}

function record(shown: ShownLines[], { path, ...lines }: NonNullable<Row['shows']>): void {
  for (const side of ['base', 'tip'] as const) {
    const line = lines[side];
    if (line === undefined) continue;
    const run = shown.findLast((other) => other.side === side);
    if (run?.path === path && run.last === line - 1) run.last = line;
    else shown.push({ path, side, first: line, last: line });
  }
}

export async function* after(skip = 0, rows: AsyncIterable<Row> | Iterable<Row>): AsyncGenerator<Row> {
  let seen = 0;
  for await (const row of rows) if (++seen > skip) yield row;
}

export async function fillPage(
  rows: AsyncIterable<Row>,
): Promise<{ texts: string[]; shown: ShownLines[]; isCut: boolean }> {
  let kept: Row[] = [];
  let isCut = false;
  let length = 0;
  for await (const row of rows) {
    const text = shortened(row.text, MAX_ROW_CHARACTERS);
    length += text.length + 1;
    isCut = length > MAX_RESULT_CHARACTERS;
    if (isCut) {
      const start = [...kept, row].findLastIndex(({ startsBlock }) => startsBlock);
      if (start > 0) kept = kept.slice(0, start);
      break;
    }
    kept.push(text === row.text ? row : { text });
  }
  const shown: ShownLines[] = [];
  for (const { shows } of kept) if (shows) record(shown, shows);
  return { texts: kept.map(({ text }) => text), shown, isCut };
}

import type { LineSpan, Side } from '#contract/change.ts';

const TAB_WIDTH = 4;

/** A line as the search for moves sees it. */
export interface Line {
  file: Line[];
  path: string;
  /** Counted from 1. */
  number: number;
  text: string;
  /** The text after its indentation. */
  code: string;
  indent: number;
  /** Its letters and digits. A line with none, such as a closing bracket, says nothing of where it came from. */
  weight: number;
  changed: boolean;
  /** How many unchanged lines with letters or digits lie above it. Code that keeps this number has stayed in place. */
  station: number;
  taken: boolean;
  /** The same line at the other end of the largest block that it moved in without edits. */
  twin?: Line;
}

export function linesOf(
  path: string,
  side: Side,
  texts: readonly string[],
  edits: readonly LineSpan[],
): Line[] {
  const changed = new Uint8Array(texts.length);
  for (const { [`${side}Start` as const]: start, [`${side}Count` as const]: count } of edits) {
    changed.fill(1, start - 1, start - 1 + count);
  }
  const file: Line[] = [];
  let station = 0;
  for (const [at, text] of texts.entries()) {
    const margin = /^[ \t]*/.exec(text)?.[0] ?? '';
    const code = text.slice(margin.length);
    const weight = code.replace(/[^\p{L}\p{N}]+/gu, '').length;
    const indent = margin.replaceAll('\t', ' '.repeat(TAB_WIDTH)).length;
    const isChanged = changed[at] === 1;
    file.push({
      file,
      path,
      number: at + 1,
      text,
      code,
      indent,
      weight,
      changed: isChanged,
      station,
      taken: false,
    });
    if (!isChanged && weight > 0) station += 1;
  }
  return file;
}

/** The line `distance` below this one, or above it. */
export function near(line: Line, distance: number): Line | undefined {
  return line.file[line.number - 1 + distance];
}

import type { Position } from './file-symbols.ts';

const MAX_SIGNATURE_LENGTH = 240;
const NEARBY_LINES = 3;
const LINE_FEED = 10;

/** Turns offsets into lines and columns, both counted from 1. */
export class LineTable {
  readonly #starts = [0];
  #last = 0;

  constructor(text: string) {
    for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) this.#starts.push(at + 1);
  }

  /** Infinity for a line past the end. */
  startOf(line: number): number {
    return this.#starts[line - 1] ?? Infinity;
  }

  position(offset: number): Position {
    const starts = this.#starts;
    const last = this.#last;
    // Offsets mostly come in order, so the line is usually the last one found or just after it.
    let low = (starts[last] as number) <= offset ? last : 0;
    let high = starts.length - 1;
    if (last + NEARBY_LINES < high && offset < (starts[last + NEARBY_LINES] as number))
      high = last + NEARBY_LINES;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    this.#last = low;
    return { line: low + 1, column: offset - (starts[low] as number) + 1 };
  }
}

/** A declaration on one line, without comments or the mark that opens its body. */
export function signatureText(source: string, start: number, end: number): string {
  let text = source.slice(start, Math.min(end, start + 8 * MAX_SIGNATURE_LENGTH));
  if (text.includes('\n')) {
    text = text
      .replace(/\/\*[^]*?\*\/|(?<=\s)(\/\/|# ).*/g, '')
      .replace(/\s+/g, ' ')
      .replace(/([([<]) /g, '$1')
      .replace(/,? ([)\]])/g, '$1');
  }
  // What a language blanks before parsing leaves a gap.
  text = text
    .replace(/ {2,}/g, ' ')
    .trim()
    .replace(/ ?(=>|[:={;,])$/, '');
  return text.length > MAX_SIGNATURE_LENGTH ? `${text.slice(0, MAX_SIGNATURE_LENGTH - 1)}…` : text;
}

/** The same text with every character but line breaks turned into a space. */
export function blank(text: string): string {
  const spaces = Buffer.alloc(text.length, ' ');
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) spaces[at] = LINE_FEED;
  return spaces.toString('latin1');
}

import type { Symbols } from '../../../code/symbols/index.ts';
import { commentSyntaxAt } from './comment-syntax.ts';

/** Lines that mean something only at the top of a file. */
const HEADER = /^\uFEFF|^(#!(?!\[)|<\?(xml|php)|<!doctype|@charset|#\s*(syntax|escape)=|#.*coding[:=])/i;

/** No language takes this as code, so a file that still parses with it has it in a string or a comment. */
const NOT_CODE = ') ] ) ]\n';

const OPEN_TAG = /<[a-z](?:=>|[^<>])*$/i;

function headerLength(path: string, lines: readonly string[]): number {
  const hasFrontMatter = /\.(md|markdown)$/i.test(path) && lines[0]?.trimEnd() === '---';
  if (hasFrontMatter) return lines.findIndex((line, index) => index > 0 && line.trimEnd() === '---') + 1;
  const length = lines.findIndex((line) => !HEADER.test(line));
  return length < 0 ? lines.length : length;
}

/**
 * Finds where in a file a comment is only a comment. `lines` keep their endings. Without a parser for the file,
 * it can avoid no more than its header, continued lines and open tags.
 */
export class CommentPlaces {
  readonly #path: string;
  readonly #lines: readonly string[];
  readonly #top: number;
  readonly #parsesWith: (index: number, text: string) => Promise<boolean | null>;
  readonly #hasParser: Promise<boolean | null>;

  constructor(symbols: Symbols, path: string, lines: readonly string[]) {
    this.#path = path;
    this.#lines = lines;
    this.#top = headerLength(path, lines);
    this.#parsesWith = (index, text) => symbols.parses(path, lines.toSpliced(index, 0, text).join(''));
    this.#hasParser = this.#parsesWith(0, '');
  }

  /** The index of the line to put it before: `wanted`, or one not far above. Null where there is none. */
  async near(wanted: number): Promise<number | null> {
    const last = this.#lines.length - Number(this.#lines.at(-1)?.endsWith('\n') === false);
    if (this.#top > last) return null;
    // Each try is a parse, so the steps out of a long string grow.
    for (let distance = 0; ; distance += Math.ceil((distance + 1) / 8)) {
      const index = Math.max(Math.min(wanted, last) - distance, this.#top);
      if (await this.#isSafe(index)) return index;
      if (index === this.#top) return null;
    }
  }

  async #isSafe(index: number): Promise<boolean> {
    if (/\\\r?\n$/.test(this.#lines[index - 1] ?? '')) return false;
    const above = this.#lines.slice(0, index);
    // Of a file of markup, a parser reads only the scripts.
    const [, close] = commentSyntaxAt(this.#path, above) ?? [];
    if (close === '-->') return !OPEN_TAG.test(above.join(''));
    if (close) return true;
    return !(await this.#hasParser) || !(await this.#parsesWith(index, NOT_CODE));
  }
}

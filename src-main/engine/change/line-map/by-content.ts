import { crc32 } from 'node:zlib';
import { diffArrays } from 'diff';

/** A number for each line of a file, from its words and its indentation. The text cannot be read back. */
export type LineHashes = readonly number[];

/** Counted from 1, both ends included. */
export interface Lines {
  line: number;
  endLine: number;
}

const INDENTS = 256;
const BLANK = 0;
/** Past this, two stretches have too little in common to say which line is which. */
const MOST_EDITS = 2000;
/** How far to look for a line that repeats, such as a closing brace, before settling for a landmark. */
const NEAREST_LINES = 5;

export function hashLines(lines: readonly string[]): LineHashes {
  return lines.map((line) => {
    const words = line.trim();
    return words === '' ? BLANK : crc32(words) * INDENTS + Math.min(line.search(/\S/), INDENTS - 1);
  });
}

const unindented = (hashes: LineHashes): LineHashes => hashes.map((hash) => Math.floor(hash / INDENTS));

/** The index of each hash that occurs once. */
function uniqueLines(hashes: LineHashes): Map<number, number> {
  const found = new Map<number, number>();
  hashes.forEach((hash, at) => found.set(hash, found.has(hash) || hash === BLANK ? -1 : at));
  return new Map([...found].filter(([, at]) => at >= 0));
}

/** Where `before[at]` is in `after`, by a diff. */
function aligned(before: LineHashes, after: LineHashes, at: number): number | null {
  let [from, to] = [0, 0];
  const parts = diffArrays([...before], [...after], { maxEditLength: MOST_EDITS }) ?? [];
  for (const { added, removed, count } of parts) {
    if (!added && at < from + count) return removed ? null : to + at - from;
    if (!added) from += count;
    if (!removed) to += count;
  }
  return null;
}

/**
 * Finds the lines of one version of a file in another. A line that occurs once in both is a landmark, and is
 * found wherever it has moved. Any other is looked for only next to the landmarks that it lay between, so it
 * is never confused with an identical line in another function.
 */
export class LineMap {
  readonly #before: LineHashes;
  readonly #after: LineHashes;
  readonly #words: { before: LineHashes; after: LineHashes };
  /** By index. The ends of the file are landmarks too. */
  readonly #forward: Map<number, number>;
  readonly #backward: Map<number, number>;

  constructor(before: LineHashes, after: LineHashes) {
    this.#before = before;
    this.#after = after;
    this.#words = { before: unindented(before), after: unindented(after) };
    const later = uniqueLines(this.#words.after);
    this.#forward = new Map([
      [-1, -1],
      [before.length, after.length],
    ]);
    for (const [hash, at] of uniqueLines(this.#words.before)) {
      const now = later.get(hash);
      if (now !== undefined) this.#forward.set(at, now);
    }
    this.#backward = new Map([...this.#forward].map(([at, now]) => [now, at]));
  }

  /** The share of the earlier version's distinct lines that the later one has too. */
  get similarity(): number {
    const [before, after] = [new Set(this.#words.before), new Set(this.#words.after)];
    before.delete(BLANK);
    return before.intersection(after).size / Math.max(before.size, 1);
  }

  /** Null where the code is gone. A range holds while more than half of its lines stay together. */
  follow({ line, endLine }: Lines): Lines | null {
    const all = Array.from({ length: endLine - line + 1 }, (_, offset) => line - 1 + offset);
    const written = all.filter((at) => this.#before[at] !== BLANK);
    const wanted = written.length > 0 ? written : all;
    const runs: { at: number; now: number }[][] = [];
    for (const at of wanted) {
      const now = this.#find(at);
      if (now === null) continue;
      const run = runs.findLast((some) => this.#adjoins(some.at(-1), { at, now }));
      if (run) run.push({ at, now });
      else runs.push([{ at, now }]);
    }
    const [run = []] = runs.sort((a, b) => b.length - a.length);
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last || run.length * 2 <= wanted.length) return null;
    return {
      line: this.#widened(first, line - 1, -1) + 1,
      endLine: this.#widened(last, endLine - 1, 1) + 1,
    };
  }

  /**
   * What stands between the nearest lines that are left above and below these. Where nothing does, `endLine` is
   * the line above the gap and `line` the one below it.
   */
  findReplacement({ line, endLine }: Lines): Lines {
    const [above, below] = [this.#nearestLeft(line - 1, -1), this.#nearestLeft(endLine - 1, 1)];
    const isAsLong = below.now - above.now === below.at - above.at;
    // Where the code below has moved up, it marks no end.
    if (!isAsLong && below.now > above.now) return { line: above.now + 2, endLine: below.now };
    const shift = above.now - above.at;
    return {
      line: Math.min(line + shift, this.#after.length + 1),
      endLine: Math.min(endLine + shift, this.#after.length),
    };
  }

  #nearestLeft(from: number, step: 1 | -1): { at: number; now: number } {
    for (let at = from + step; ; at += step) {
      const now = this.#forward.get(at) ?? (Math.abs(at - from) <= NEAREST_LINES ? this.#find(at) : null);
      if (now !== null) return { at, now };
    }
  }

  /** In order, with nothing between them that used to be elsewhere. */
  #adjoins(one: { at: number; now: number } | undefined, next: { at: number; now: number }): boolean {
    if (!one || next.now <= one.now) return false;
    for (let now = one.now + 1; now < next.now; now += 1) if (this.#backward.has(now)) return false;
    return true;
  }

  /** Takes in the blank lines that the range began or ended with. */
  #widened({ at, now }: { at: number; now: number }, limit: number, step: 1 | -1): number {
    while (at !== limit && this.#before[at + step] === BLANK && this.#after[now + step] === BLANK) {
      at += step;
      now += step;
    }
    return now;
  }

  #find(at: number): number | null {
    const landmark = this.#forward.get(at);
    if (landmark !== undefined) return landmark;
    const next = (marks: Map<number, number>, from: number, step: 1 | -1): number => {
      let index = from + step;
      while (!marks.has(index)) index += step;
      return index;
    };
    const [above, below] = [next(this.#forward, at, -1), next(this.#forward, at, 1)];
    const within = (start: number, end: number): number | null => {
      for (const { before, after } of [{ before: this.#before, after: this.#after }, this.#words]) {
        const found = aligned(before.slice(above + 1, below), after.slice(start + 1, end), at - above - 1);
        if (found !== null) return start + 1 + found;
      }
      return null;
    };
    const start = this.#forward.get(above) ?? -1;
    const underAbove = within(start, next(this.#backward, start, 1));
    if (underAbove !== null) return underAbove;

    // Code was moved in between the landmarks. Look just above the lower one, if that stretch gained such a line.
    const end = this.#forward.get(below) ?? 0;
    const otherStart = next(this.#backward, end, -1);
    const owner = this.#backward.get(otherStart) ?? -1;
    const copies = (hashes: LineHashes, from: number, to: number): number =>
      hashes.slice(from + 1, to).filter((hash) => hash === this.#words.before[at]).length;
    const hasGained =
      copies(this.#words.after, otherStart, end) >
      copies(this.#words.before, owner, next(this.#forward, owner, 1));
    return hasGained ? within(otherStart, end) : null;
  }
}

import { diff } from '@codemirror/merge';
import { remember } from '#contract/remember.ts';

/** Columns counted from 0, the end excluded. */
export interface Span {
  from: number;
  to: number;
}

interface Token extends Span {
  text: string;
  /** An index into the lines that were given. */
  line: number;
}

const WORDS = /[\p{L}\p{M}\p{N}_$]+|\S/gu;
const WORDS_AND_SPACES = /[\p{L}\p{M}\p{N}_$]+|[^]/gu;
/** Also keeps each token's stand-in character below the surrogates. */
const MAX_COMPARED_CHARS = 40_000;

function tokenize(lines: readonly string[], pattern: RegExp): Token[] {
  return lines.flatMap((text, line) =>
    Array.from(text.matchAll(pattern), (match) => ({
      text: match[0],
      line,
      from: match.index,
      to: match.index + match[0].length,
    })),
  );
}

function spansByLine(lines: readonly string[], changed: Token[]): Span[][] {
  const spans = lines.map((): Span[] => []);
  for (const { line, from, to } of changed) {
    const last = spans[line]?.at(-1);
    if (last && lines[line]?.slice(last.to, from).trim() === '') last.to = to;
    else spans[line]?.push({ from, to });
  }
  return spans;
}

function compare(base: readonly string[], tip: readonly string[], pattern: RegExp): [Span[][], Span[][]] {
  if (base.join('').length + tip.join('').length > MAX_COMPARED_CHARS) return [[], []];
  const letters = new Map<string, string>();
  const letterOf = ({ text }: Token): string =>
    remember(letters, text, () => String.fromCharCode(letters.size + 1));
  const before = tokenize(base, pattern);
  const after = tokenize(tip, pattern);
  const changes = diff(before.map(letterOf).join(''), after.map(letterOf).join(''), { scanLimit: 500 });
  const removed = changes.flatMap(({ fromA, toA }) => before.slice(fromA, toA));
  const added = changes.flatMap(({ fromB, toB }) => after.slice(fromB, toB));
  return [spansByLine(base, removed), spansByLine(tip, added)];
}

/** Everything from the first difference to the last. */
function changedStretch(base: string, tip: string): [Span[], Span[]] {
  const shortest = Math.min(base.length, tip.length);
  let [from, tail] = [0, 0];
  while (from < shortest && base[from] === tip[from]) from += 1;
  while (from + tail < shortest && base.at(-1 - tail) === tip.at(-1 - tail)) tail += 1;
  return [[{ from, to: base.length - tail }], [{ from, to: tip.length - tail }]];
}

/** What differs between two versions of one line. Spaces count only where nothing else differs. */
export function changedInLine(base: string, tip: string): [Span[], Span[]] {
  if (base.length + tip.length > MAX_COMPARED_CHARS) return changedStretch(base, tip);
  for (const pattern of [WORDS, WORDS_AND_SPACES]) {
    const [[removed = []], [added = []]] = compare([base], [tip], pattern);
    if (removed.length + added.length > 0) return [removed, added];
  }
  return [[], []];
}

/** For lines with no counterpart, such as rewrapped ones. Marks on a mostly new line would only be noise. */
export function changedInBlock(base: readonly string[], tip: readonly string[]): [Span[][], Span[][]] {
  const [removed, added] = compare(base, tip, WORDS);
  const worthMarking = (lines: readonly string[], spans: Span[][]): Span[][] =>
    spans.map((marks, index) => {
      const marked = marks.reduce((sum, { from, to }) => sum + to - from, 0);
      return marked * 2 <= (lines[index] ?? '').trim().length ? marks : [];
    });
  return [worthMarking(base, removed), worthMarking(tip, added)];
}

/** Each word of a line, with the number of characters that it accounts for. */
export type WordBag = Map<string, number>;

export function wordBag(line: string): WordBag {
  const bag: WordBag = new Map();
  for (const word of line.match(WORDS) ?? []) bag.set(word, (bag.get(word) ?? 0) + word.length);
  return bag;
}

/** From 0, for lines that share no word, to 1. */
export function similarity(base: WordBag, tip: WordBag): number {
  let shared = 0;
  let total = 0;
  for (const [word, weight] of base) {
    shared += Math.min(weight, tip.get(word) ?? 0);
    total += weight;
  }
  for (const weight of tip.values()) total += weight;
  return total === 0 ? 1 : (2 * shared) / total;
}

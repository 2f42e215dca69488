import { compilePattern, type SearchPattern } from '#contract/diff-aids.ts';
import type { Comparison, Row } from './comparison.ts';
import type { Span } from './words.ts';

export interface Match extends Span {
  row: Row;
}

export const MAX_MATCHES = 10_000;

/** Null for an empty query, or a regular expression that is not valid. */
export function patternOf(query: SearchPattern): RegExp | null {
  if (!query.text) return null;
  try {
    return compilePattern(query);
  } catch {
    return null;
  }
}

export function* matchesIn(text: string, pattern: RegExp): Generator<Span> {
  for (const match of text.matchAll(pattern)) {
    if (match[0]) yield { from: match.index, to: match.index + match[0].length };
  }
}

/** In reading order, deleted and folded lines included. Stops at `MAX_MATCHES`. */
export function findMatches(comparison: Comparison, pattern: RegExp, rows = comparison.rows): Match[] {
  const matches: Match[] = [];
  for (const row of rows) {
    for (const span of matchesIn(comparison.textOf(row), pattern)) {
      if (matches.push({ row, ...span }) === MAX_MATCHES) return matches;
    }
  }
  return matches;
}

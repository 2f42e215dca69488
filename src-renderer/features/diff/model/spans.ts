import type { Span } from './words.ts';

export const MAX_MATCHES = 10_000;

/** `at` is an index into the lines that were searched. */
export type FoundSpan = Span & { at: number };

/** Stops at `MAX_MATCHES`. */
export function findSpans(lines: readonly string[], pattern: RegExp): FoundSpan[] {
  const spans: FoundSpan[] = [];
  for (const [at, line] of lines.entries()) {
    for (const { 0: text, index } of line.matchAll(pattern)) {
      if (text && spans.push({ at, from: index, to: index + text.length }) === MAX_MATCHES) return spans;
    }
  }
  return spans;
}

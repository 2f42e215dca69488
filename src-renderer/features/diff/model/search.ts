import { compilePattern, type SearchPattern } from '#contract/diff-aids.ts';
import { AssayError } from '#contract/errors.ts';
import type { Comparison, Row } from './comparison.ts';
import { findSpans, type FoundSpan } from './spans.ts';
import type { Span } from './words.ts';

export interface Match extends Span {
  row: Row;
}

const TIME_LIMIT_MS = 2000;

/** Null for an empty query, or a regular expression that is not valid. */
export function patternOf(query: SearchPattern): RegExp | null {
  if (!query.text) return null;
  try {
    return compilePattern(query);
  } catch {
    return null;
  }
}

function toMatches(spans: readonly FoundSpan[], rows: readonly Row[]): Match[] {
  return spans.map(({ at, from, to }) => ({ row: rows[at] as Row, from, to }));
}

/** In reading order, deleted and folded lines included. For a pattern that is known to be quick. */
export function findMatches(comparison: Comparison, pattern: RegExp, rows = comparison.rows): Match[] {
  return toMatches(
    findSpans(
      rows.map((row) => comparison.textOf(row)),
      pattern,
    ),
    rows,
  );
}

/** For a typed regular expression, which can backtrack for ever. Only a worker can be stopped in the middle of one. */
export async function findMatchesInWorker(
  comparison: Comparison,
  pattern: RegExp,
  signal: AbortSignal,
): Promise<Match[]> {
  const { rows } = comparison;
  const worker = new Worker(new URL('./search-worker.ts', import.meta.url), { type: 'module' });
  const { promise, resolve, reject } = Promise.withResolvers<FoundSpan[]>();
  const tooSlow = new AssayError('PATTERN_TOO_SLOW', 'The pattern took too long, and was stopped.', {
    hint: 'Simplify it. A repeat inside a repeat, such as `(a+)+`, can take for ever.',
  });
  let timer: ReturnType<typeof setTimeout> | undefined;
  worker.onmessage = ({ data }: MessageEvent<FoundSpan[] | 'ready'>): void => {
    if (data !== 'ready') return resolve(data);
    timer = setTimeout(() => reject(tooSlow), TIME_LIMIT_MS);
    worker.postMessage({ lines: rows.map((row) => comparison.textOf(row)), pattern });
  };
  worker.onerror = ({ message }): void => reject(new Error(message || 'The search could not start.'));
  signal.addEventListener('abort', () => reject(signal.reason));
  try {
    return toMatches(await promise, rows);
  } finally {
    clearTimeout(timer);
    worker.terminate();
  }
}

import { setImmediate as nextTurn } from 'node:timers/promises';
import { createContext, Script } from 'node:vm';
import type { Side } from '#contract/change.ts';
import { AssayError } from '#contract/errors.ts';
import { compilePattern, type ChangeQuery, type SearchHit, type SearchResult } from '#contract/diff-aids.ts';
import type { Change } from './change.ts';
import type { DiffedFile } from './changed-files.ts';
import { readSides } from './file-lines.ts';

const MOST_HITS = 500;
const LINES_PER_TURN = 2000;
const TURN_LIMIT_MS = 1500;
const SEARCH_LIMIT_MS = 20_000;
const EXCERPT_CHARS = { before: 32, match: 120, after: 120 };

type Candidate = Omit<SearchHit, 'column' | 'excerpt'> & { text: string };

/** In the order of the unified diff. With both sides asked for, an unchanged line counts once, on the tip. */
function* candidatesIn(
  { path, hunks }: DiffedFile,
  texts: Record<Side, string[]>,
  query: ChangeQuery,
): Generator<Candidate> {
  function* lines(kind: Candidate['kind'], side: Side, first: number, end: number): Generator<Candidate> {
    if (query.side !== 'both' && query.side !== side) return;
    if (kind === 'context' && query.scope === 'changedLines') return;
    for (let line = first; line < end; line += 1) {
      yield { path, side, line, kind, text: texts[side][line - 1] ?? '' };
    }
  }
  const contextSide = query.side === 'base' ? 'base' : 'tip';
  let next = 1;
  for (const edit of hunks.flatMap((hunk) => hunk.edits)) {
    yield* lines('context', contextSide, next, edit[`${contextSide}Start`]);
    yield* lines('removed', 'base', edit.baseStart, edit.baseStart + edit.baseCount);
    yield* lines('added', 'tip', edit.tipStart, edit.tipStart + edit.tipCount);
    next = edit[`${contextSide}Start`] + edit[`${contextSide}Count`];
  }
  yield* lines('context', contextSide, next, texts[contextSide].length + 1);
}

function* inTurns(candidates: Iterable<Candidate>): Generator<Candidate[]> {
  const turn: Candidate[] = [];
  for (const candidate of candidates) if (turn.push(candidate) === LINES_PER_TURN) yield turn.splice(0);
  if (turn.length > 0) yield turn;
}

function hitIn({ text, ...place }: Candidate, pattern: RegExp): SearchHit[] {
  pattern.lastIndex = 0;
  const found = pattern.exec(text);
  if (!found) return [];
  const [lead, end] = [text.slice(0, found.index).trimStart(), found.index + found[0].length];
  const excerpt = {
    before: lead.length > EXCERPT_CHARS.before ? `…${lead.slice(-EXCERPT_CHARS.before)}` : lead,
    match: found[0].slice(0, EXCERPT_CHARS.match),
    after: found[0].length > EXCERPT_CHARS.match ? '…' : text.slice(end, end + EXCERPT_CHARS.after),
  };
  return [{ ...place, column: found.index + 1, excerpt }];
}

function patternFor(query: ChangeQuery): RegExp {
  try {
    return compilePattern(query);
  } catch (cause) {
    const reason = String(cause).split(': ').at(-1)?.toLowerCase();
    throw new AssayError('PATTERN_INVALID', `This is not a valid regular expression: ${reason}.`, {
      hint: 'Put a backslash before a bracket that stands for itself, or turn regular expressions off.',
      cause,
    });
  }
}

// Only a script's time limit can interrupt a regular expression that is backtracking.
const runWork = new Script('work()');
const workplace = createContext({});

function hitsIn(candidates: readonly Candidate[], pattern: RegExp): SearchHit[] {
  let current: Candidate | undefined;
  workplace.work = (): SearchHit[] => candidates.flatMap((each) => hitIn((current = each), pattern));
  try {
    return runWork.runInContext(workplace, { timeout: TURN_LIMIT_MS }) as SearchHit[];
  } catch (cause) {
    const place = `${current?.path}:${current?.line}`;
    throw new AssayError(
      'PATTERN_TOO_SLOW',
      `The pattern took too long at ${place}, and was stopped after ${TURN_LIMIT_MS / 1000} s.`,
      {
        hint: 'Simplify it. A repeat inside a repeat, such as `(a+)+`, can take for ever.',
        cause,
      },
    );
  } finally {
    workplace.work = undefined;
  }
}

export async function searchChange(
  change: Change,
  query: ChangeQuery,
  signal?: AbortSignal,
): Promise<SearchResult> {
  const result: SearchResult = { hits: [], stopped: null, tooLarge: [] };
  if (!query.text) return result;
  const pattern = patternFor(query);
  const deadline = performance.now() + SEARCH_LIMIT_MS;
  for (const file of change.files.filter(({ kind }) => kind === 'text')) {
    const texts = await readSides(change, file);
    if (!texts) result.tooLarge.push(file.path);
    for (const candidates of inTurns(texts ? candidatesIn(file, texts, query) : [])) {
      await nextTurn(undefined, { signal });
      if (performance.now() > deadline) return { ...result, stopped: 'outOfTime' };
      if (result.hits.push(...hitsIn(candidates, pattern)) > MOST_HITS) {
        return { ...result, hits: result.hits.slice(0, MOST_HITS), stopped: 'tooMany' };
      }
    }
  }
  return result;
}

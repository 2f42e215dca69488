import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Side } from '#contract/change.ts';
import type { Move, MoveEdit } from '#contract/diff-aids.ts';
import { remember } from '#contract/remember.ts';
import { exclusionOf } from '../exclusion.ts';
import type { Change } from '../change.ts';
import { readSides } from '../file-lines.ts';
import { linesOf, near, type Line } from './move-lines.ts';

/** Smaller blocks often match by chance. */
const FEWEST_LINES = 3;
const LEAST_WEIGHT = 40;
/** The most lines in a row that may differ inside a block, on either side. */
const LONGEST_EDIT = 6;
/** A line that was deleted more often than this cannot tell where a block came from. */
const MOST_ORIGINS = 8;
/** Bounds the memory. Files past this many lines in all are left out. */
const MOST_LINES = 1_000_000;
const LINES_PER_TURN = 2000;

type Pair = Record<Side, Line>;

/** Git pairs blank lines and brackets wherever it can, so a block may run through unchanged ones. */
function isFree(line: Line | undefined): line is Line {
  return line !== undefined && !line.taken && (line.changed || line.weight === 0);
}

/** A line whose indentation shifts differently from its block's may now mean something else: it is an edit. */
function linesMatch({ base, tip }: Pair, shift: number): boolean {
  if ((base.twin ?? tip) !== tip || (tip.twin ?? base) !== base) return false;
  return base.code === tip.code && (base.code === '' || tip.indent - base.indent === shift);
}

function freeLines(from: Line, direction: 1 | -1): Line[] {
  const lines: Line[] = [];
  for (let line; lines.length <= LONGEST_EDIT && isFree((line = near(lines.at(-1) ?? from, direction)));) {
    lines.push(line);
    // A line that moved whole with another block is not an edit in this one.
    if (line.twin) break;
  }
  return lines;
}

/** The nearest matching pair. Only a line with enough letters and digits may continue a block after an edit. */
function nextPair(from: Pair, direction: 1 | -1, shift: number): Pair | undefined {
  const [bases, tips] = [freeLines(from.base, direction), freeLines(from.tip, direction)];
  for (let skipped = 0; skipped <= bases.length + tips.length - 2; skipped += 1) {
    for (const [at, base] of bases.entries()) {
      const tip = tips[skipped - at];
      if (tip && (skipped === 0 || base.weight > 0) && linesMatch({ base, tip }, shift)) return { base, tip };
    }
  }
  return undefined;
}

function adjacentPair(from: Pair, direction: 1 | -1, shift: number): Pair | undefined {
  const [base, tip] = [near(from.base, direction), near(from.tip, direction)];
  return isFree(base) && isFree(tip) && linesMatch({ base, tip }, shift) ? { base, tip } : undefined;
}

/** The pairs of the block around `seed`, in order, without blank lines at its ends. */
function growBlock(seed: Pair, findNext = nextPair): Pair[] {
  const shift = seed.tip.indent - seed.base.indent;
  const [above = [], below = []] = ([-1, 1] as const).map((direction) => {
    const pairs: Pair[] = [];
    for (let pair; (pair = findNext(pairs.at(-1) ?? seed, direction, shift));) pairs.push(pair);
    const isEnd = ({ base, tip }: Pair): boolean => base.code !== '' && base.changed && tip.changed;
    return pairs.slice(0, pairs.findLastIndex(isEnd) + 1);
  });
  return [...above.reverse(), seed, ...below];
}

const weightOf = (pairs: readonly Pair[]): number => pairs.reduce((sum, { tip }) => sum + tip.weight, 0);

const isLargeEnough = (pairs: readonly Pair[]): boolean =>
  pairs.filter(({ tip }) => tip.weight > 0).length >= FEWEST_LINES && weightOf(pairs) >= LEAST_WEIGHT;

function between(above: Line, below: Line): Line[] {
  return above.file.slice(above.number, below.number - 1);
}

function editsIn(pairs: readonly Pair[]): MoveEdit[] {
  return pairs.slice(1).flatMap((below, at) => {
    const above = pairs[at] ?? below;
    const [base = [], tip = []] = (['base', 'tip'] as const).map((side) =>
      between(above[side], below[side]).map(({ text }) => text),
    );
    if (base.length + tip.length === 0) return [];
    const [baseStart, tipStart] = [above.base.number + 1, above.tip.number + 1];
    return { baseStart, baseCount: base.length, tipStart, tipCount: tip.length, text: { base, tip } };
  });
}

/** Marks the block's lines as used, if it is large enough to count as a move. */
function claimBlock(pairs: readonly Pair[]): Move | undefined {
  const [first, last] = [pairs[0], pairs.at(-1)];
  const matched = pairs.filter(({ tip }) => tip.weight > 0).length;
  if (!first || !last || !isLargeEnough(pairs)) return undefined;
  const edits = editsIn(pairs);
  const edited = edits.reduce((sum, { baseCount, tipCount }) => sum + Math.max(baseCount, tipCount), 0);
  if (edited >= matched) return undefined;

  const take = (side: Side): Move[Side] => {
    const { path, number, file } = first[side];
    for (const line of file.slice(number - 1, last[side].number)) line.taken = true;
    return { path, line: number, endLine: last[side].number };
  };
  const reindented = pairs.some(({ base, tip }) => base.code !== '' && base.text !== tip.text);
  return { base: take('base'), tip: take('tip'), reindented, edits };
}

async function changedLines(change: Change): Promise<Record<Side, Line[]>> {
  const changed: Record<Side, Line[]> = { base: [], tip: [] };
  let room = MOST_LINES;
  for (const file of change.files) {
    if (file.kind !== 'text' || file.hunks.length === 0 || (await exclusionOf(change, file))) continue;
    const texts = await readSides(change, file);
    if (!texts || texts.base.length + texts.tip.length > room) continue;
    room -= texts.base.length + texts.tip.length;
    const edits = file.hunks.flatMap((hunk) => hunk.edits);
    for (const side of ['base', 'tip'] as const) {
      for (const line of linesOf(file.path, side, texts[side], edits)) {
        if (line.changed && line.weight > 0) changed[side].push(line);
      }
    }
    await nextTurn();
  }
  return changed;
}

/**
 * Pairs the lines of blocks that moved without edits, the largest first. Functions that start alike would otherwise
 * lend their first lines to the block above them, and show as edited.
 */
async function findTwins(added: readonly Line[], originsOf: (tip: Line) => Line[]): Promise<void> {
  const seen = new Map<Line, Line[]>();
  const blocks: { pairs: Pair[]; weight: number }[] = [];
  for (const [at, tip] of added.entries()) {
    if (at % LINES_PER_TURN === 0) await nextTurn();
    for (const base of originsOf(tip)) {
      if (seen.get(tip)?.includes(base)) continue;
      const pairs = growBlock({ base, tip }, adjacentPair);
      for (const pair of pairs) remember(seen, pair.tip, () => []).push(pair.base);
      if (isLargeEnough(pairs)) blocks.push({ pairs, weight: weightOf(pairs) });
    }
    seen.delete(tip);
  }
  for (const { pairs } of blocks.sort((one, other) => other.weight - one.weight)) {
    const free = pairs.filter(({ base, tip }) => tip.weight > 0 && !base.twin && !tip.twin);
    if (isLargeEnough(free)) for (const { base, tip } of free) [base.twin, tip.twin] = [tip, base];
  }
}

/** Blocks that were deleted in one place and added in another, in the tip's order. No line is in two of them. */
export async function findMoves(change: Change): Promise<Move[]> {
  const changed = await changedLines(change);
  const deleted = Map.groupBy(changed.base, ({ code }) => code);
  const originsOf = (tip: Line): Line[] => {
    const origins = deleted.get(tip.code) ?? [];
    if (origins.length > MOST_ORIGINS) return [];
    // A line that was only re-indented where it stands has not come from anywhere else.
    return origins.some((base) => base.path === tip.path && base.station === tip.station) ? [] : origins;
  };
  await findTwins(changed.tip, originsOf);
  const moves: Move[] = [];
  for (const [at, tip] of changed.tip.entries()) {
    if (at % LINES_PER_TURN === 0) await nextTurn();
    if (tip.taken) continue;
    const origins = tip.twin ? [tip.twin] : originsOf(tip).filter(({ twin }) => !twin);
    const blocks = origins.filter(isFree).map((base) => growBlock({ base, tip }));
    const move = claimBlock(blocks.sort((one, other) => weightOf(other) - weightOf(one))[0] ?? []);
    if (move) moves.push(move);
  }
  return moves;
}

import type { BranchKey, Conflict, ConflictLines } from '#contract/compare.ts';
import { CONFLICT_MARKER_SIZE, splitLines } from '../../git/index.ts';

const MOST_CONTEXT = 20;
const MARKER = new RegExp(`^([<|=>])\\1{${CONFLICT_MARKER_SIZE - 1}}( |$)`);
const PART_AFTER = { '<': 'a', '|': 'base', '=': 'b', '>': 'after' } as const;

/** One conflict's lines, with the merged lines on either side of it. */
type Block = Record<BranchKey | 'before' | 'base' | 'after', string[]>;

/** Git ends the lines that it writes around a marker as it sees fit. */
const linesOf = (text: string): string[] => splitLines(text).map((line) => line.replace(/\r$/, ''));

function blocksIn(merged: string): Block[] {
  const blocks: Block[] = [];
  let part: string[] = [];
  for (const line of linesOf(merged)) {
    const mark = MARKER.exec(line)?.[1] as keyof typeof PART_AFTER | undefined;
    if (mark === '<') blocks.push({ before: part, a: [], base: [], b: [], after: [] });
    if (mark) part = blocks.at(-1)?.[PART_AFTER[mark]] ?? part;
    else part.push(line);
  }
  return blocks;
}

/** Where a branch has a block's lines. They may be there many times, so the surroundings decide. */
function locate(lines: readonly string[], from: number, block: Block, key: BranchKey): number {
  const own = block[key];
  const agreeing = (context: readonly string[], start: number, step: number): number => {
    const differs = context.findIndex((line, offset) => lines[start + offset * step] !== line);
    return differs < 0 ? context.length : differs;
  };
  const [before, after] = [block.before.slice(-MOST_CONTEXT).reverse(), block.after.slice(0, MOST_CONTEXT)];
  let best = { at: from, score: -1 };
  for (let at = from; at + own.length <= lines.length; at++) {
    if (agreeing(own, at, 1) < own.length) continue;
    const score = agreeing(before, at - 1, -1) + agreeing(after, at + own.length, 1);
    if (score > best.score) best = { at, score };
  }
  return best.at;
}

/** The conflicts that git marked in `merged`, as lines of each branch's own version. */
export function findRegions(merged: string, texts: Record<BranchKey, string>): Conflict['regions'] {
  const follower = (key: BranchKey): ((block: Block) => ConflictLines) => {
    const lines = linesOf(texts[key]);
    let from = 0;
    return (block) => {
      const at = locate(lines, from, block, key);
      from = at + block[key].length;
      return { line: at + 1, count: block[key].length };
    };
  };
  const [inA, inB] = [follower('a'), follower('b')];
  return blocksIn(merged).map((block) => ({ a: inA(block), b: inB(block) }));
}

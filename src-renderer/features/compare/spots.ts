import type { Side } from '#contract/change.ts';
import {
  BRANCH_KEYS,
  type BranchKey,
  type Clash,
  type ComparedSymbol,
  type Conflict,
  type ConflictLines,
} from '#contract/compare.ts';

export interface Lines {
  side: Side;
  line: number;
  endLine: number;
}

/** A file, and the lines to show in each branch's diff of it. */
export interface Spot {
  path: string;
  lines: Partial<Record<BranchKey, Lines>>;
}

/** A merge conflict, or code that the merge would break. */
export interface Collision extends Spot {
  kind: 'conflict' | 'break' | 'doubt';
  title: string;
}

/** A gap has no line of its own, so it is shown on the one before it. */
function linesOf({ line, count }: ConflictLines): Lines {
  const first = count > 0 ? line : Math.max(1, line - 1);
  return { side: 'tip', line: first, endLine: first + Math.max(0, count - 1) };
}

export function conflictsAsCollisions({ path, message, regions }: Conflict): Collision[] {
  const whole = { kind: 'conflict', path, title: message } as const;
  return regions.length === 0
    ? [{ ...whole, lines: {} }]
    : regions.map(({ a, b }) => ({ ...whole, lines: { a: linesOf(a), b: linesOf(b) } }));
}

export function clashAsCollision({ usedBy, path, line, certain, title }: Clash): Collision {
  const lines = { [usedBy]: { side: 'tip', line, endLine: line } };
  return { kind: certain ? 'break' : 'doubt', path, title, lines };
}

/** As in "lines 12–14 in A, line 20 in B". */
export function describeLines({ lines }: Spot): string {
  return Object.entries(lines)
    .map(
      ([key, { line, endLine }]) =>
        `${endLine > line ? `lines ${line}–${endLine}` : `line ${line}`} in ${key.toUpperCase()}`,
    )
    .join(', ');
}

export function spotOfSymbol(symbol: ComparedSymbol): Spot {
  const lines: Spot['lines'] = {};
  for (const key of BRANCH_KEYS) {
    const { line, change } = symbol[key] ?? {};
    if (line) lines[key] = { side: change === 'removed' ? 'base' : 'tip', line, endLine: line };
  }
  return { path: symbol.path, lines };
}

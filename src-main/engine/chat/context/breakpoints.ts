import type { Piece } from './piece.ts';

/** A provider finds an earlier cache entry only this many blocks behind a breakpoint. */
const LOOK_BACK_BLOCKS = 20;

/** A way in which the next request may differ: it would keep the first `keeps` pieces as they are. */
export interface LikelyChange {
  keeps: number;
  chance: number;
}

interface Placement {
  pieces: readonly Piece[];
  /** The indexes of the last request's breakpoints that this one still reaches unchanged, in order. */
  surviving: readonly number[];
  changes: readonly LikelyChange[];
  allowed: number;
}

/**
 * One breakpoint ends the prompt, for the next turn. Each of the others goes where it adds most to what the
 * likely changes would leave cached.
 */
export function placeBreakpoints({ pieces, surviving, changes, allowed }: Placement): Set<number> {
  if (allowed === 0) return new Set();
  const last = pieces.length - 1;
  const hit = surviving.at(-1) ?? -1;
  const chosen = new Set([last]);
  if (hit >= 0 && last - hit >= LOOK_BACK_BLOCKS && allowed > 1) chosen.add(hit);

  let sum = 0;
  const tokensThrough = pieces.map(({ tokens }) => (sum += tokens));
  const expectedCached = (marks: readonly number[]): number =>
    changes.reduce((total, { keeps, chance }) => {
      const best = Math.max(-1, ...marks.filter((mark) => mark < keeps));
      return total + chance * (tokensThrough[best] ?? 0);
    }, 0);

  // Within the part that is read from the cache no new entry is made, so only old breakpoints count there.
  const candidates = new Set([
    ...surviving,
    ...changes.map(({ keeps }) => keeps - 1).filter((at) => at > hit),
  ]);
  while (chosen.size < allowed) {
    let best = { at: -1, cached: expectedCached([...chosen]) };
    for (const at of candidates) {
      const cached = expectedCached([...chosen, at]);
      if (cached > best.cached) best = { at, cached };
    }
    if (best.at < 0) break;
    chosen.add(best.at);
  }
  return chosen;
}

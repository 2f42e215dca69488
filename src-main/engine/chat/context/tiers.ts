import { hash } from 'node:crypto';
import type { Tier } from '#contract/chat-context.ts';
import type { ModelInfo } from '#contract/models.ts';
import { remember } from '#contract/remember.ts';
import { placeBreakpoints, type LikelyChange } from './breakpoints.ts';
import { tokensOf, type Piece } from './piece.ts';

/** How many requests in a row a piece must stay unchanged to reach each tier. */
const TIER_AGES = { L0: 12, L1: 9, L2: 6, L3: 3 } as const;
const CACHE_LIFE_MS = 5 * 60 * 1000;
/** How likely each next change to the prompt is. The remainder is that a piece moves into the tiers. */
const CHANCE_OF_TICK = 0.4;
const CHANCE_OF_UNTICK = 0.4;

/** A prompt's pieces in their order, before any has joined the tiers. */
export interface PromptParts {
  /** The instructions and the current symbol map: L0 from the start. */
  head: Piece[];
  tree: Piece[];
  pages: Piece[];
  /** The review summary and the pre-change map. */
  review: Piece[];
  files: { content: Piece[]; diff: Piece[] }[];
  /** The history, then the prompt. */
  conversation: Piece[];
}

/** What the last request of a conversation looked like. */
export interface CacheMemory {
  model: string;
  sentAt: number;
  sections: { name: string; digest: string; age: number; graduated: boolean; cache: boolean }[];
}

export type TieredPiece = Piece & { tier: Tier; cache: boolean };

const withText = (pieces: readonly Piece[]): Piece[] => pieces.filter(({ tokens }) => tokens > 0);

class Layout {
  readonly #parts: PromptParts;
  readonly #previous: CacheMemory['sections'];
  readonly #places: Map<string, number>;
  readonly #digests = new Map<Piece, string>();

  constructor(parts: PromptParts, memory: CacheMemory | null) {
    this.#parts = parts;
    this.#previous = memory?.sections ?? [];
    this.#places = new Map(this.#previous.map(({ name }, index) => [name, index]));
  }

  digestOf(piece: Piece): string {
    return remember(this.#digests, piece, () => hash('sha1', piece.role + piece.text, 'base64'));
  }

  /** Undefined for a piece that is new, or has changed. */
  lastSent(piece: Piece): CacheMemory['sections'][number] | undefined {
    const sent = this.#previous[this.#places.get(piece.name) ?? -1];
    return sent?.digest === this.digestOf(piece) ? sent : undefined;
  }

  ageOf(piece: Piece): number {
    return (this.lastSent(piece)?.age ?? -1) + 1;
  }

  /** Whatever order the caller's ticks are in, what was sent keeps its place and what is new follows. */
  inPreviousOrder(pieces: readonly Piece[]): Piece[] {
    const placeOf = ({ name }: Piece): number => this.#places.get(name) ?? this.#previous.length;
    return pieces.toSorted((a, b) => placeOf(a) - placeOf(b));
  }

  /** `ends` are the lengths of the prompt through the tiers and through the diffs. */
  with(promoted: readonly Piece[]): { pieces: Piece[]; ends: { tiers: number; diffs: number } } {
    const { head, tree, pages, review, files, conversation } = this.#parts;
    const active = (pieces: Piece[]): Piece[] => pieces.filter((piece) => !promoted.includes(piece));
    const tiers = withText([...head, ...promoted]);
    const diffs = this.inPreviousOrder(files.flatMap(({ diff }) => diff));
    const middle = withText([...tree, ...this.inPreviousOrder(pages), ...active(review), ...diffs]);
    const contents = this.inPreviousOrder(active(files.flatMap(({ content }) => content)));
    return {
      pieces: [...tiers, ...middle, ...withText([...contents, ...conversation])],
      ends: { tiers: tiers.length, diffs: tiers.length + middle.length },
    };
  }

  /** The last request's breakpoints that `pieces` reach unchanged. */
  surviving(pieces: readonly Piece[]): number[] {
    const differs = this.#previous.findIndex(
      ({ digest }, at) => !pieces[at] || this.digestOf(pieces[at]) !== digest,
    );
    const shared = differs < 0 ? this.#previous : this.#previous.slice(0, differs);
    return shared.flatMap(({ cache }, at) => (cache ? [at] : []));
  }

  /** The tokens that the last request shares with `pieces`: up to a breakpoint, if it had any. */
  reusable(pieces: readonly Piece[]): number {
    if (this.#previous.some(({ cache }) => cache))
      return tokensOf(pieces.slice(0, (this.surviving(pieces).at(-1) ?? -1) + 1));
    const differs = pieces.findIndex((piece, at) => this.digestOf(piece) !== this.#previous[at]?.digest);
    return tokensOf(pieces.slice(0, differs < 0 ? undefined : differs));
  }
}

/**
 * Moving a piece into the tiers invalidates the cache for all that follows it. So pieces that are old enough
 * move only when the cached tokens lost are fewer than the next tick or untick would save.
 */
function choosePromoted(layout: Layout, { review, files }: PromptParts, isWarm: boolean): Piece[] {
  // With the largest first, unticking a file disturbs the fewest tokens on average.
  const contents = files.flatMap(({ content }) => content).toSorted((a, b) => b.tokens - a.tokens);
  const movable = withText([...review, ...contents]);
  const settled = layout.inPreviousOrder(movable.filter((piece) => layout.lastSent(piece)?.graduated));
  const due = movable.filter((piece) => !settled.includes(piece) && layout.ageOf(piece) >= TIER_AGES.L3);
  const moved = [...settled, ...due];
  if (!isWarm) return moved;
  const lost = layout.reusable(layout.with(settled).pieces) - layout.reusable(layout.with(moved).pieces);
  return lost <= tokensOf(due.filter((piece) => contents.includes(piece))) ? moved : settled;
}

function likelyChanges({ files }: PromptParts, { pieces, ends }: ReturnType<Layout['with']>): LikelyChange[] {
  const unticks = files.map(({ content, diff }) => ({
    keeps: Math.min(...[...content, ...diff].map((piece) => pieces.indexOf(piece))),
    chance: CHANCE_OF_UNTICK / files.length,
  }));
  return [
    ...unticks,
    { keeps: ends.diffs, chance: CHANCE_OF_TICK },
    { keeps: ends.tiers, chance: 1 - CHANCE_OF_TICK - CHANCE_OF_UNTICK },
  ];
}

/** Puts a prompt in order and sets its breakpoints. Keep `memory` for the next call, once the prompt is sent. */
export function arrange(
  parts: PromptParts,
  model: ModelInfo,
  previous: CacheMemory | null,
): { pieces: TieredPiece[]; memory: CacheMemory } {
  const sentAt = Date.now();
  const isWarm = previous?.model === model.name && sentAt - previous.sentAt < CACHE_LIFE_MS;
  const layout = new Layout(parts, previous);
  const promoted = choosePromoted(layout, parts, isWarm);
  const laidOut = layout.with(promoted);
  const breakpoints = placeBreakpoints({
    pieces: laidOut.pieces,
    surviving: isWarm ? layout.surviving(laidOut.pieces) : [],
    changes: likelyChanges(parts, laidOut),
    allowed: model.cacheBreakpoints,
  });

  // From L3 to L0 a piece changes tier without changing place, so that costs nothing.
  function tierOf(piece: Piece): Tier {
    if (parts.head.includes(piece)) return 'L0';
    if (!promoted.includes(piece)) return 'active';
    const youngestAhead = Math.min(
      ...promoted.slice(0, promoted.indexOf(piece) + 1).map((p) => layout.ageOf(p)),
    );
    return (['L0', 'L1', 'L2'] as const).find((tier) => youngestAhead >= TIER_AGES[tier]) ?? 'L3';
  }

  const sections = laidOut.pieces.map((piece, at) => ({
    name: piece.name,
    digest: layout.digestOf(piece),
    age: layout.ageOf(piece),
    graduated: promoted.includes(piece),
    cache: breakpoints.has(at),
  }));
  return {
    pieces: laidOut.pieces.map((piece, at) => ({
      ...piece,
      tier: tierOf(piece),
      cache: breakpoints.has(at),
    })),
    memory: { model: model.name, sentAt, sections },
  };
}

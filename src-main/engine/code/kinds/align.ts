import { diffArrays } from 'diff';
import type { LineSpan, Side } from '#contract/change.ts';
import { editAt, SIDES } from './edits.ts';
import type { Unit } from './syntax/unit.ts';

/** Each unit that changed places is checked against every other unit, so a file with more is left unproved. */
const MOST_DISPLACED = 500;

export type UnitPair = Record<Side, Unit>;

/** What became of the units of one file. */
export interface Alignment {
  /** The units that have no equal on the other side, or that changed places where it may matter. */
  unmatched: Record<Side, Unit[]>;
  /** Definitions that changed places where it cannot matter. */
  reordered: UnitPair[];
}

export const sharesName = (ours: readonly string[], theirs: readonly string[]): boolean =>
  ours.some((name) => theirs.includes(name));

/** Whether what it does may depend on what has been defined or run before it. */
export const dependsOnOrder = ({ role, runs, readsState }: Unit): boolean =>
  role !== 'definition' || runs || readsState;

function canPass(definition: Unit, other: Unit): boolean {
  if (definition.role !== 'definition' || definition.runs || sharesName(definition.declares, other.declares))
    return false;
  if (definition.readsState && other.runs) return false;
  // A statement of a hoisted type has a computed name, which may be the same.
  if (definition.hoisted)
    return other.role === 'definition' || (other.role === 'statement' && !other.hoisted);
  return (
    !dependsOnOrder(definition) &&
    !dependsOnOrder(other) &&
    !(definition.derives && other.derives) &&
    !sharesName(definition.declares, other.earlyNames) &&
    !sharesName(definition.earlyNames, other.declares)
  );
}

/** The first of each key with the first on the other side, and so on. */
function pairBy(units: Record<Side, Unit[]>, key: (unit: Unit) => string | undefined): UnitPair[] {
  const waiting = Map.groupBy(units.tip, key);
  return units.base.flatMap((base) => {
    const tip = key(base) === undefined ? undefined : waiting.get(key(base))?.shift();
    return tip ? [{ base, tip }] : [];
  });
}

function without(units: Record<Side, Unit[]>, pairs: Iterable<UnitPair>): Record<Side, Unit[]> {
  const paired = new Set([...pairs].flatMap(({ base, tip }) => [base, tip]));
  return {
    base: units.base.filter((unit) => !paired.has(unit)),
    tip: units.tip.filter((unit) => !paired.has(unit)),
  };
}

/** The edits that remove and add a pair's first line, where those are two. */
function editsMoving(pair: UnitPair, edits: readonly LineSpan[]): Record<Side, LineSpan> | undefined {
  const [base, tip] = SIDES.map((side) => editAt(edits, side, pair[side].line));
  return base && tip && base !== tip ? { base, tip } : undefined;
}

/** Enough pairs that the rest are in the same order on both sides. Those that git shows as moved are taken first. */
function findDisplaced(pairs: UnitPair[], edits: readonly LineSpan[], order: Map<Unit, number>): UnitPair[] {
  const still = pairs.filter((pair) => !editsMoving(pair, edits));
  const [before = [], after = []] = SIDES.map((side) =>
    still.toSorted((a, b) => (order.get(a[side]) ?? 0) - (order.get(b[side]) ?? 0)),
  );
  const inOrder = new Set(
    (diffArrays(before, after, { maxEditLength: 2 * MOST_DISPLACED }) ?? []).flatMap(
      ({ added, removed, value }) => (added || removed ? [] : value),
    ),
  );
  return pairs.filter((pair) => !inOrder.has(pair));
}

/** The units with no counterpart that lie between a pair's old and new place. */
function findUnpairedBetween(
  pair: UnitPair,
  unpaired: Record<Side, Unit[]>,
  edits: readonly LineSpan[],
): Unit[] {
  const moving = editsMoving(pair, edits);
  if (!moving) return [];
  return SIDES.flatMap((side) => {
    const places = [pair[side].line, moving[side === 'base' ? 'tip' : 'base'][`${side}Start`]];
    return unpaired[side].filter(({ line }) => Math.min(...places) <= line && line < Math.max(...places));
  });
}

/** With `mayReorder` false, every unit that changed places is unmatched. */
export function alignUnits(
  units: Record<Side, Unit[]>,
  edits: readonly LineSpan[],
  mayReorder: boolean,
): Alignment {
  const equal = pairBy(units, ({ code }) => code);
  const pairs = [...equal, ...pairBy(without(units, equal), ({ body }) => body?.frame)];
  const unpaired = without(units, pairs);
  const order = new Map(SIDES.flatMap((side) => units[side].map((unit, index) => [unit, index] as const)));
  const isBefore = (a: Unit, b: Unit): boolean => (order.get(a) ?? 0) < (order.get(b) ?? 0);
  const byName = Map.groupBy(
    units.base.flatMap(({ declares }) => declares),
    (name) => name,
  );
  const isMovable = ({ base, tip }: UnitPair): boolean =>
    base.code === tip.code && base.declares.every((name) => byName.get(name)?.length === 1);

  const kept = new Set(pairs);
  const reordered = new Set<UnitPair>();
  const displaced = findDisplaced(pairs, edits, order);
  if (displaced.length > MOST_DISPLACED) return { unmatched: units, reordered: [] };
  for (const pair of displaced) {
    const passed = pairs.filter(({ base, tip }) => isBefore(base, pair.base) !== isBefore(tip, pair.tip));
    const others = findUnpairedBetween(pair, unpaired, edits);
    if (passed.length + others.length === 0) continue;
    const passing = passed.filter((other) => !isMovable(pair) || !canPass(pair.base, other.base));
    const isHarmless =
      mayReorder &&
      passing.every((other) => isMovable(other) && canPass(other.base, pair.base)) &&
      others.every((other) => isMovable(pair) && canPass(pair.base, other));
    if (!isHarmless) kept.delete(pair);
    else for (const moved of passing.length > 0 ? passing : [pair]) reordered.add(moved);
  }

  const alignment = { unmatched: without(units, kept), reordered: [...reordered.intersection(kept)] };
  for (const { base, tip } of kept) {
    if (base.code === tip.code) continue;
    const members = { base: base.body?.members ?? [], tip: tip.body?.members ?? [] };
    const inner = alignUnits(members, edits, mayReorder);
    const isUnexplained =
      inner.reordered.length + inner.unmatched.base.length + inner.unmatched.tip.length === 0;
    for (const side of SIDES)
      alignment.unmatched[side].push(...(isUnexplained ? [{ base, tip }[side]] : inner.unmatched[side]));
    alignment.reordered.push(...inner.reordered);
  }
  return alignment;
}

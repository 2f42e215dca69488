import { INVISIBLE, invisibleKind, type InvisibleKind } from '#contract/invisible.ts';
import { count } from '#contract/wording.ts';
import type { Comparison } from './comparison.ts';
import { findMatches, type Match } from './search.ts';
import { MAX_MATCHES } from './spans.ts';

const NOUNS: Record<InvisibleKind, string> = {
  bidirectional: 'bidirectional control',
  invisible: 'invisible character',
  space: 'unusual space',
};

export interface Invisibles {
  /** Those on added lines, or else all that the file has. */
  matches: Match[];
  /** What the added lines hold. Null where they hold none. */
  summary: string | null;
  /** They hold more than unusual spaces, which are common in prose. */
  isAlarming: boolean;
}

export function invisiblesIn(comparison: Comparison): Invisibles {
  const addedRows = comparison.rows.filter(({ kind }) => kind === 'added');
  // Apart, so that any number of spaces cannot use up the matches before a control character.
  const [spaces = [], others = []] = [String.raw`(?=\p{Zs})`, String.raw`(?!\p{Zs})`].map((only) =>
    findMatches(comparison, new RegExp(only + INVISIBLE.source, INVISIBLE.flags), addedRows),
  );
  const added = [...spaces, ...others].sort(
    (one, other) => one.row.index - other.row.index || one.from - other.from,
  );
  if (added.length === 0) {
    return { matches: findMatches(comparison, INVISIBLE), summary: null, isAlarming: false };
  }
  const byKind = Map.groupBy([...others, ...spaces], ({ row, from, to }) =>
    invisibleKind(comparison.textOf(row).slice(from, to)),
  );
  const amounts = [...byKind].map(([kind, { length }]) => count(length, NOUNS[kind]));
  const atLeast = Math.max(spaces.length, others.length) === MAX_MATCHES ? 'at least ' : '';
  const summary = `Added lines hold ${atLeast}${new Intl.ListFormat('en-GB').format(amounts)}`;
  return { matches: added, summary, isAlarming: others.length > 0 };
}

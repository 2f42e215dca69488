import type { Export } from './file-symbols.ts';

/** Finds the items of a list by key, grouping each list once. The lists must not change afterwards. */
export function groupedBy<Item, Key>(
  keyOf: (item: Item) => Key,
): (items: readonly Item[] | undefined, key: Key) => readonly Item[] {
  const known = new WeakMap<readonly Item[], Map<Key, Item[]>>();
  return (items, key) => {
    if (!items) return [];
    let groups = known.get(items);
    if (!groups) known.set(items, (groups = Map.groupBy(items, keyOf)));
    return groups.get(key) ?? [];
  };
}

export const exportsByName = groupedBy(({ name }: Export) => name);

/** The words of a text, for long lists of names. */
export const setOf = (names: string): ReadonlySet<string> => new Set(names.trim().split(/\s+/));

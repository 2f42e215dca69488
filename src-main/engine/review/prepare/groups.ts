import { byPath } from '#contract/order.ts';
import { sizeOf } from './material.ts';
import type { ReadFile } from './read-file.ts';

const MAX_FILES = 40;

/** Files that are linked, directly or through others, each file followed by its neighbours. */
function relatedSets(files: readonly ReadFile[]): ReadFile[][] {
  const neighbours = new Map(files.map((file) => [file, [] as ReadFile[]]));
  for (const file of files) {
    for (const used of file.uses.filter((other) => neighbours.has(other))) {
      neighbours.get(file)?.push(used);
      neighbours.get(used)?.push(file);
    }
  }
  const placed = new Set<ReadFile>();
  return files.flatMap((first) => {
    if (placed.has(first)) return [];
    const related = new Set([first]);
    for (const file of related) {
      placed.add(file);
      neighbours.get(file)?.forEach((other) => related.add(other));
    }
    return [[...related]];
  });
}

/** Every file lands in one group. Related files stay together where they fit; one that is too large stands alone. */
export function groupFiles(files: readonly ReadFile[], maxCharacters: number): ReadFile[][] {
  const fits = (group: readonly ReadFile[]): boolean =>
    group.length <= MAX_FILES && sizeOf(group) <= maxCharacters;
  const pieces = relatedSets(files).flatMap((set) => (fits(set) ? [set] : set.map((file) => [file])));
  const groups: ReadFile[][] = [];
  for (const piece of pieces) {
    const last = groups.at(-1);
    if (last && fits([...last, ...piece])) last.push(...piece);
    else groups.push([...piece]);
  }
  return groups.map((group) => group.sort(byPath));
}

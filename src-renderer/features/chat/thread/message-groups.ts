/** Splits a list into groups. An unchanged group keeps its array, so it is not drawn again. */
export function createGrouper<T>(size: number): (items: readonly T[]) => (readonly T[])[] {
  let groups: (readonly T[])[] = [];
  return (items) => {
    groups = Array.from({ length: Math.ceil(items.length / size) }, (_, at) => {
      const [known, group] = [groups[at], items.slice(at * size, (at + 1) * size)];
      return known?.length === group.length && known.every((item, index) => item === group[index])
        ? known
        : group;
    });
    return groups;
  };
}

const GROUP_SIZE = 20;

/** Splits a list into groups. An unchanged group keeps its array, so it is not drawn again. */
export function createGrouper<T>(): (items: readonly T[]) => (readonly T[])[] {
  let groups: (readonly T[])[] = [];
  return (items) => {
    groups = Array.from({ length: Math.ceil(items.length / GROUP_SIZE) }, (_, at) => {
      const [known, group] = [groups[at], items.slice(at * GROUP_SIZE, (at + 1) * GROUP_SIZE)];
      return known?.length === group.length && known.every((item, index) => item === group[index])
        ? known
        : group;
    });
    return groups;
  };
}

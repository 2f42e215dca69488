import type { FileRole, ReadingStep } from '#contract/overview.ts';
import { roleOf } from '../code/kinds/index.ts';
import { folderOf, stemOf } from '../code/languages/index.ts';

/** For each file, the files that it uses, and how often. */
export type Dependencies = ReadonlyMap<string, ReadonlyMap<string, number>>;

const TEST_AFFIX = /^test[_-]|[_-](test|spec)s?$|(?<=.)(Test|Spec)s?$/;

/** Tarjan's algorithm: each group is one file or one cycle, and comes after every group that it uses. */
function groupsInOrder(starts: readonly string[], usedBy: (path: string) => string[]): string[][] {
  const groups: string[][] = [];
  const stack: string[] = [];
  const heights = new Map<string, number>();
  // The walk keeps its own stack, since a long chain of files would overflow the call stack.
  const walk = [{ height: -1, lowest: -1, pending: starts.values() }];
  for (let visit = walk.at(-1); visit; visit = walk.at(-1)) {
    const { value: path } = visit.pending.next();
    if (path === undefined) {
      walk.pop();
      const user = walk.at(-1);
      if (!user) break;
      user.lowest = Math.min(user.lowest, visit.lowest);
      if (visit.lowest < visit.height) continue;
      const group = stack.splice(visit.height);
      for (const member of group) heights.set(member, Infinity);
      groups.push(group);
    } else if (heights.has(path)) {
      visit.lowest = Math.min(visit.lowest, heights.get(path) ?? Infinity);
    } else {
      const height = stack.push(path) - 1;
      heights.set(path, height);
      walk.push({ height, lowest: height, pending: usedBy(path).values() });
    }
  }
  return groups;
}

/** A cycle has no right order, so it starts with the file that the others use most and that uses them least. */
function orderCycle(cycle: readonly string[], dependencies: Dependencies): string[] {
  const balance = new Map(cycle.map((path) => [path, 0]));
  for (const user of cycle) {
    for (const [used, times] of dependencies.get(user) ?? []) {
      if (!balance.has(used)) continue;
      balance.set(user, (balance.get(user) ?? 0) + times).set(used, (balance.get(used) ?? 0) - times);
    }
  }
  return cycle.toSorted().sort((a, b) => (balance.get(a) ?? 0) - (balance.get(b) ?? 0));
}

function sharedFolders(one: string, other: string): number {
  const folders = new Set(folderOf(one).split('/'));
  return folderOf(other)
    .split('/')
    .filter((folder) => folders.has(folder)).length;
}

/** Code with definitions before their users and each test after its code; then other tests, other files and docs. */
export function readingOrder(paths: readonly string[], dependencies: Dependencies): ReadingStep[] {
  const byRole = Map.groupBy(paths, roleOf);
  const withRole = (role: FileRole): string[] => byRole.get(role) ?? [];
  const code = new Set(withRole('code'));
  const usedBy = (path: string): string[] =>
    [...(dependencies.get(path) ?? [])]
      .filter(([used]) => code.has(used))
      .sort(([, a], [, b]) => b - a)
      .map(([used]) => used);

  // Starting from the file that uses most puts the body of the change first, and stray edits last.
  const starts = [...code].sort(
    (a, b) => (dependencies.get(b)?.size ?? 0) - (dependencies.get(a)?.size ?? 0),
  );
  const ordered = groupsInOrder(starts, usedBy).flatMap((group) => orderCycle(group, dependencies));
  const places = new Map(ordered.map((path, index) => [path, index]));

  const byStem = Map.groupBy(code, (path) => stemOf(path).replace(/^_+/, '').toLowerCase());
  const codeOf = (test: string): string | null => {
    const used = usedBy(test);
    const namesakes = byStem.get(stemOf(test).replace(TEST_AFFIX, '').toLowerCase()) ?? [];
    const nearest = namesakes.toSorted((a, b) => sharedFolders(test, b) - sharedFolders(test, a));
    return nearest.find((path) => used.includes(path)) ?? nearest[0] ?? used[0] ?? null;
  };
  const testsOf = Map.groupBy(withRole('test'), codeOf);

  const step = (path: string, tests: string | null = null): ReadingStep => {
    const uses = usedBy(path);
    const cycle = uses.filter((used) => (places.get(used) ?? 0) > (places.get(path) ?? Infinity));
    return { path, role: roleOf(path), tests, uses, cycle };
  };
  return [
    ...ordered.flatMap((path) => [step(path), ...(testsOf.get(path) ?? []).map((test) => step(test, path))]),
    ...[...(testsOf.get(null) ?? []), ...withRole('other'), ...withRole('docs')].map((path) => step(path)),
  ];
}

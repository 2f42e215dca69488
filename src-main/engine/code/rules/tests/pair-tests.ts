import type { TestBlock } from './test-file.ts';

/** Its code after the first line, which holds its name. */
const bodyOf = ({ code, assertions }: TestBlock): string =>
  code.includes('\n') || assertions.length > 0
    ? code.replace(/^.*/, '').replace(/\s+/g, '') + assertions.map(({ key }) => key).join()
    : '';

function findRepeated(names: string[]): string[] {
  const seen = new Set<string>();
  return names.filter((name) => seen.has(name) || !seen.add(name));
}

/** Finds each block of the tip in the base, even where it was moved to another file or renamed. */
export function pairTests(
  base: TestBlock[],
  tip: TestBlock[],
  oldPathOf: (path: string) => string,
): Map<TestBlock, TestBlock> {
  const pairs = new Map<TestBlock, TestBlock>();
  const unpaired = new Set(base);
  const repeated = new Set([
    ...findRepeated(base.map(({ path, fullName }) => `${path} ${fullName}`)),
    ...findRepeated(tip.map(({ path, fullName }) => `${oldPathOf(path)} ${fullName}`)),
  ]);
  const keys: ((block: TestBlock, path: string) => string)[] = [
    (block, path) =>
      repeated.has(`${path} ${block.fullName}`) ? `${path} ${block.fullName} ${bodyOf(block)}` : '',
    (block, path) => `${path} ${block.fullName}`,
    (block) => block.name && bodyOf(block),
    (block, path) => `${path} ${block.name}`,
    (block) => block.fullName,
    (block) => block.assertions.map(({ key }) => key).join(),
    (block) => block.name,
  ];
  for (const keyOf of keys) {
    const candidates = Map.groupBy(unpaired, (block) => keyOf(block, block.path));
    for (const block of tip) {
      const key = pairs.has(block) ? '' : keyOf(block, oldPathOf(block.path));
      const match = key ? candidates.get(key)?.shift() : undefined;
      if (!match) continue;
      pairs.set(block, match);
      unpaired.delete(match);
    }
  }
  return pairs;
}

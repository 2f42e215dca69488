import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineMap, hashLines } from '../../src-main/engine/change/index.ts';

const follow = (before: string[], after: string[], line: number, endLine = line) =>
  new LineMap(hashLines(before), hashLines(after)).follow({ line, endLine });
const at = (line: number, endLine = line) => ({ line, endLine });
const fn = (name: string) => [`function ${name}() {`, '  return null;', '}', ''];

test('among identical lines, each stays with its function through any adding, dropping and shuffling', async () => {
  const names = fc.shuffledSubarray([...'abcdefg'], { minLength: 2 });
  await fc.assert(
    fc.property(names, names, fc.nat(), fc.integer({ min: 1, max: 3 }), (before, after, pick, offset) => {
      const from = pick % before.length;
      const to = after.indexOf(before[from]);
      // A function whose neighbours are the same on both sides, and whose name is not, looks renamed.
      fc.pre(to >= 0 || after.every((name) => before.includes(name)));
      const found = follow(before.flatMap(fn), after.flatMap(fn), from * 4 + offset);
      expect(found).toEqual(to < 0 ? null : at(to * 4 + offset));
    }),
    { seed: 7, numRuns: 2000 },
  );
});

test.each([
  ['indented anew', ['a', 'b', 'c'], ['if {', '  a', '  b', '}', 'c'], at(2), at(3)],
  ['under a new twin', ['f', ' ret', 'g', ' ret'], ['f', ' if', '  ret', ' ret', 'g', ' ret'], at(2), at(4)],
  ['rewritten', ['a', 'b', 'c'], ['a', 'x', 'c'], at(2), null],
  ['a range that grew', ['a', 'b', 'c'], ['z', 'a', 'x', 'b', 'c'], at(1, 3), at(2, 5)],
  ['a range with one line changed', ['a', 'b', 'c'], ['a', 'x', 'c'], at(1, 3), at(1, 3)],
  ['a range mostly gone', ['a', 'b', 'c'], ['a', 'x', 'y'], at(1, 3), null],
  ['a range that ends blank', ['a', '', 'c'], ['z', 'a', '', 'c'], at(1, 2), at(2, 3)],
  ['a blank line', ['a', '', 'c', ''], ['z', '', 'a', '', 'c', ''], at(2), at(4)],
])('%s', (_, before, after, { line, endLine }, expected) => {
  expect(follow(before, after, line, endLine)).toEqual(expected);
});

import { expect, test } from 'vitest';
import type { FileViewed } from '#contract/viewed.ts';
import { nextStop, type Stop } from '../../src-renderer/features/viewed/stops.ts';

/** `marks` has `x` or `-` for each hunk. The hunks start at lines 10, 20 and so on. */
function file(path: string, marks: string, viewed = !marks.includes('-')): FileViewed {
  const hunks = [...marks].map((mark, at) => {
    const line = (at + 1) * 10;
    const span = { baseStart: line - 3, baseCount: 6, tipStart: line - 3, tipCount: 7 };
    return { ...span, start: { side: 'tip' as const, line }, viewed: mark === 'x' };
  });
  return { path, viewed, changedSince: false, hunks };
}

const FILES = [file('a', '-x-'), file('done', 'xx'), file('image', '', false), file('renamed', 'x', false)];

function walk(direction: 1 | -1, steps: number, from: Stop | null = null): string[] {
  const stop = steps > 0 ? nextStop(FILES, from, direction) : undefined;
  return stop ? [`${stop.path} ${stop.line ?? ''}`.trim(), ...walk(direction, steps - 1, stop)] : [];
}

test('each unviewed hunk and each file with no lines left is visited once a round, either way', () => {
  expect(walk(1, 5)).toEqual(['a 10', 'a 30', 'image', 'renamed', 'a 10']);
  expect(walk(-1, 5)).toEqual(['renamed', 'image', 'a 30', 'a 10', 'renamed']);
});

test('a file that was just opened is read from its top, and one outside the list starts the round', () => {
  expect(walk(1, 1, { path: 'a' })).toEqual(['a 10']);
  expect(walk(1, 1, { path: 'elsewhere', line: 15 })).toEqual(['a 10']);
});

test('the only hunk left is found from inside it, and then there is nothing', () => {
  expect(nextStop([file('a', 'x-')], { path: 'a', line: 21 }, 1)).toMatchObject({ line: 20 });
  expect(nextStop([file('a', 'xx')], { path: 'a', line: 21 }, 1)).toBeUndefined();
});

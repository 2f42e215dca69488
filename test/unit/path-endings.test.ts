import { expect, test } from 'vitest';
import { distinctEndings } from '../../src-renderer/features/overview/path-endings.ts';

const endings = (paths: string[], leastFolders?: number) => [
  ...distinctEndings(
    paths.map((path) => ({ path })),
    leastFolders,
  ).values(),
];

test('graph nodes in files of one name get as many folders as tell them apart', () => {
  expect(endings(['a/x/run.go', 'b/x/run.go', 'b/y/run.go', 'b/y/rerun.go', 'run.go'])).toEqual([
    'a/x/run.go',
    'b/x/run.go',
    'y/run.go',
    'rerun.go',
    'run.go',
  ]);
});

test('two nodes in one file do not make its name ambiguous', () => {
  expect(endings(['a/run.go', 'a/run.go'])).toEqual(['run.go']);
});

test('a chapter keeps the nearest folder, where there is one', () => {
  expect(endings(['a/b/run.go', 'main.go'], 1)).toEqual(['b/run.go', 'main.go']);
});

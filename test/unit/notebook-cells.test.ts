import { expect, test } from 'vitest';
import { compareNotebooks } from '../../src-renderer/features/diff/views/notebook.ts';

const cell = (source: string | string[], more = {}) => ({
  cell_type: 'code',
  metadata: {},
  outputs: [],
  source,
  ...more,
});
const notebook = (...cells: object[]) => JSON.stringify({ cells, metadata: {} }, null, 1);

function changesOf(base: string, tip: string) {
  const view = compareNotebooks({ base, tip });
  if (view.kind === 'unreadable') return view.reason;
  return view.cells.map(({ base, tip, differs }) =>
    !base ? 'added' : !tip ? 'removed' : differs.join() || 'same',
  );
}

test('cells are followed through insertions, and running them again changes nothing', () => {
  const shown = (count: number, text: string) => ({
    execution_count: count,
    outputs: [{ output_type: 'execute_result', execution_count: count, data: { 'text/plain': text } }],
  });
  expect(
    changesOf(
      notebook(
        cell('a', shown(1, 'x')),
        cell(['load()\n', 'plot(1)']),
        cell('b', shown(2, 'x')),
        cell('gone'),
        cell('c'),
      ),
      notebook(
        cell('a', shown(5, 'x')),
        cell('new'),
        cell(['load()\n', 'plot(2)']),
        cell('b', shown(6, 'y')),
        cell('c', { metadata: { tags: ['skip'] } }),
      ),
    ),
  ).toEqual(['same', 'added', 'source', 'outputs', 'removed', 'metadata']);
});

test('each line of a cell knows its line in the file', () => {
  const text = notebook(cell(['a\n', 'b']), cell('c\nd'));
  const view = compareNotebooks({ base: null, tip: text });
  const lines = view.kind === 'cells' ? view.cells.flatMap((one) => one.lines) : [];
  expect(lines.map(({ tip }) => text.split('\n')[tip - 1].trim())).toEqual([
    '"a\\n",',
    '"b"',
    '"source": "c\\nd"',
    '"source": "c\\nd"',
  ]);
});

test('what is no notebook says why', () => {
  expect(changesOf(notebook(), '{\n"cells": [\n')).toBe('The notebook is not valid JSON, from line 3.');
  expect(changesOf('{"worksheets": []}', notebook())).toMatch(/^The old version has no list of cells/);
  expect(changesOf(notebook(), notebook(null, cell(null, { outputs: 3 })))).toEqual(['added', 'added']);
});

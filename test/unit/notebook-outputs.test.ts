import { expect, test } from 'vitest';
import { withoutNotebookOutputs } from '../../src-main/engine/models/tools/notebook.ts';

test('outputs are left out of a notebook that holds NaN or Infinity', () => {
  const notebook = (outputs: string) => `{"cells": [{"outputs": ${outputs}, "source": ["a = NaN"]}]}`;
  const outputs = '[{"data": {"application/json": {"salary": [NaN, -Infinity, 52000]}}}]';
  expect(withoutNotebookOutputs(notebook(outputs))).toBe(notebook('"[left out]"'));
});

test('outputs are left out of a notebook with conflict markers, and no line moves', () => {
  const cells = [{ outputs: [{ text: ['salary 52000'] }], source: ['show()'] }];
  const text = JSON.stringify({ cells }, null, 1).replace(/.*salary.*\n/, `${'<'.repeat(7)} HEAD\n$&`);
  const shown = withoutNotebookOutputs(text);
  expect(shown).toMatch(/<{7} HEAD[^]*show\(\)/);
  expect(shown).not.toContain('salary');
  expect(shown.split('\n')).toHaveLength(text.split('\n').length);
});

import { expect, test } from 'vitest';
import { withoutNotebookOutputs } from '../../src-main/engine/models/tools/notebook.ts';

test('outputs are left out of a notebook that holds NaN or Infinity', () => {
  const notebook = (outputs: string) => `{"cells": [{"outputs": ${outputs}, "source": ["a = NaN"]}]}`;
  const outputs = '[{"data": {"application/json": {"salary": [NaN, -Infinity, 52000]}}}]';
  expect(withoutNotebookOutputs(notebook(outputs))).toBe(notebook('"[left out]"'));
});

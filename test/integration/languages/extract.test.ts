import { expect, test } from 'vitest';
import { SymbolExtractor } from '../../../src-main/engine/code/languages/extract.ts';
import { languageOf } from '../../../src-main/engine/code/languages/index.ts';

test('a parse that runs out of time is stopped, and the next file starts afresh', async () => {
  const extractor = await SymbolExtractor.load(languageOf('a.py'));
  expect(extractor.extract('first = call(1)\n'.repeat(20_000), 0)).toBe('timedOut');
  expect(extractor.extract('def second(): pass\n', 60_000)).toMatchObject({
    definitions: [{ name: 'second', line: 1 }],
    errors: [],
  });
});

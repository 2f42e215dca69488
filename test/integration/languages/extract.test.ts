import Parser from 'tree-sitter';
import { expect, test, vi } from 'vitest';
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

test('valid code gets no syntax error where only its second parse runs out of time', async () => {
  const extractor = await SymbolExtractor.load(languageOf('a.tsx'));
  const text = 'export const Title = () => <h1>Salt & pepper</h1>;\n';
  expect(extractor.extract(text, 60_000)).toMatchObject({ errors: [] });

  const { parse } = Parser.prototype;
  using parses = vi.spyOn(Parser.prototype, 'parse');
  parses.mockImplementationOnce(parse).mockReturnValueOnce(null);
  expect(extractor.extract(text, 60_000)).toBe('timedOut');
});

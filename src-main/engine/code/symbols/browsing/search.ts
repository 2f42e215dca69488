import { remember } from '#contract/remember.ts';
import { qualifiedName, type CodeSymbol } from '#contract/symbols.ts';
import { isTestFile } from '../../languages/index.ts';

/** How far the letters of `query` are spread over `text`, or undefined if they are not all there in order. */
function spread(query: string, text: string): number | undefined {
  let gaps = 0;
  let at = -1;
  for (const letter of query) {
    const next = text.indexOf(letter, at + 1);
    if (next === -1) return undefined;
    if (next > at + 1) gaps += 1;
    at = next;
  }
  return gaps;
}

/** Lower is better: the exact name, then a prefix, a part, and letters in order. */
function rank(query: string, lowerQuery: string, symbol: CodeSymbol): number | undefined {
  const isQualified = query.includes('.');
  const text = isQualified ? qualifiedName(symbol) : symbol.name;
  if (text === query || (isQualified && text.endsWith(`.${query}`))) return 0;
  const lower = text.toLowerCase();
  const at = lower.indexOf(lowerQuery);
  if (at !== -1) return lower === lowerQuery ? 1 : at === 0 ? 2 : 3;
  const gaps = spread(lowerQuery, lower);
  return gaps === undefined || gaps > Math.max(2, query.length / 2) ? undefined : 4 + gaps;
}

/** Best first. An empty query keeps every symbol in its place. */
export function searchSymbols(symbols: readonly CodeSymbol[], typed: string): readonly CodeSymbol[] {
  const query = typed.replace(/::|(?<=\w)#/g, '.').replace(/\s+/g, '');
  if (query === '') return symbols;
  const lowerQuery = query.toLowerCase();
  const isTest = new Map<string, boolean>();
  return symbols
    .flatMap((symbol) => {
      const score = rank(query, lowerQuery, symbol);
      if (score === undefined) return [];
      const lesser =
        2 * Number(remember(isTest, symbol.path, () => isTestFile(symbol.path))) +
        Number(symbol.kind === 'field');
      return [{ symbol, score, lesser }];
    })
    .sort((a, b) => a.score - b.score || a.lesser - b.lesser || a.symbol.name.length - b.symbol.name.length)
    .map(({ symbol }) => symbol);
}

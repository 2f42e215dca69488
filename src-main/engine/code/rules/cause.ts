import { qualifiedName, type CodeSymbol } from '#contract/symbols.ts';
import { hashAnchor } from '../../change/index.ts';

/** The `cause` of every finding that a change to this file, or to a symbol in it, brings about. Both are the base's. */
export function causeOfFile(path: string, symbol = ''): string {
  return hashAnchor('cause', { path, symbol, quote: '' });
}

export const causeOfSymbol = (symbol: CodeSymbol): string => causeOfFile(symbol.path, qualifiedName(symbol));

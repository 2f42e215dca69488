import { MISSING, UNKNOWN, type Located, type Meaning } from '../../languages/index.ts';
import { keyOf } from '../located.ts';

export const INHERITED: Meaning = { kind: 'unknown', inherited: true };

export function found(symbols: Located[]): Meaning {
  return symbols.length > 0 ? { kind: 'symbols', symbols } : MISSING;
}

export function symbolsOf(meaning: Meaning): Located[] {
  return meaning.kind === 'symbols' ? meaning.symbols : [];
}

export function isFound({ kind }: Meaning): boolean {
  return kind === 'symbols' || kind === 'module' || kind === 'instance';
}

export function isDoubted(meaning: Meaning): boolean {
  return meaning.kind === 'missing' && meaning.doubt !== undefined;
}

/** One meaning for a name that several places may supply. It is missing only if it is missing from all. */
export function either(meanings: Meaning[]): Meaning {
  const possible = meanings.filter(({ kind }) => kind !== 'missing');
  if (possible.length <= 1) return possible[0] ?? meanings.find(isDoubted) ?? MISSING;
  const symbols = new Map(possible.flatMap(symbolsOf).map((symbol) => [keyOf(symbol), symbol]));
  if (symbols.size === 0) {
    const [first = UNKNOWN] = possible;
    const agree = possible.every(
      (one) => one.kind === first.kind && 'inherited' in one === 'inherited' in first,
    );
    return possible.find(isFound) ?? (agree ? first : UNKNOWN);
  }
  const incomplete = possible.some((one) => one.kind !== 'symbols' || one.incomplete);
  return { kind: 'symbols', symbols: [...symbols.values()], incomplete };
}

/** For places that cannot both supply a name: one that has it settles the matter. */
export function preferFound(meanings: Meaning[]): Meaning {
  return either(meanings.some(isFound) ? meanings.filter(isFound) : meanings);
}

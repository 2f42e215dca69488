import { printableName } from '#contract/printable.ts';
import { qualifiedName, shownSymbol, type SymbolChange, type SymbolChangeKind } from '#contract/symbols.ts';
import { count } from '#contract/wording.ts';

// Phrases about a change, with names in backticks.

const VERBS: Record<SymbolChangeKind, string> = {
  body: 'changes',
  signature: 'changes the signature of',
  added: 'adds',
  removed: 'removes',
  renamed: 'renames',
  moved: 'moves',
};

export const quoted = (name: string): string => `\`${printableName(name).replaceAll('`', "'")}\``;

/** "`a`, `b` and 4 more files". */
export function listNames(names: readonly string[], noun: string, limit = 2): string {
  const distinct = [...new Set(names)].map(quoted);
  const more = distinct.length - limit;
  return joined([...distinct.slice(0, limit), ...(more > 0 ? [count(more, `more ${noun}`)] : [])]);
}

/** "a", "a and b", "a, b and c". */
export function joined(parts: readonly string[]): string {
  return parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}` : (parts[0] ?? '');
}

function nameOf(change: SymbolChange): string {
  const { symbol } = shownSymbol(change);
  return change.kind === 'renamed' && change.base
    ? `${quoted(qualifiedName(change.base))} to ${quoted(symbol.name)}`
    : quoted(qualifiedName(symbol));
}

/** "changes `a` and `b`; adds `c`, and 4 more definitions". It names the first few, and is empty with none. */
export function describeSymbols(changes: readonly SymbolChange[], limit: number): string {
  const distinct = [...new Map(changes.map((change) => [change.kind + nameOf(change), change])).values()];
  const clauses = [...Map.groupBy(distinct.slice(0, limit), ({ kind }) => kind)].map(
    ([kind, alike]) => `${VERBS[kind]} ${joined(alike.map(nameOf))}`,
  );
  const more = distinct.length - limit;
  return clauses.join(', ') + (more > 0 ? `, and ${count(more, 'more definition')}` : '');
}

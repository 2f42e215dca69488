import {
  BRANCH_KEYS,
  otherBranch,
  type BranchKey,
  type ComparedSymbol,
  type SymbolComparison,
} from '#contract/compare.ts';
import { byPath } from '#contract/order.ts';
import { qualifiedName, shownSymbol, type StructuralDiff } from '#contract/symbols.ts';
import type { Symbols } from '../../code/symbols/index.ts';
import type { Branches } from './branches.ts';
import { findClashes } from './clashes.ts';
import { touchedBy } from './files.ts';

/** A removed class is listed without its members, so a member that the other branch edits is marked as touched by both. */
function withRemovedOwners(symbols: readonly ComparedSymbol[]): ComparedSymbol[] {
  const inFile = Map.groupBy(symbols, ({ path }) => path);
  return symbols.map((symbol) => {
    if (symbol.touchedBy === 'both') return symbol;
    const other = otherBranch(symbol.touchedBy);
    const owner = inFile
      .get(symbol.path)
      ?.find((one) => one[other]?.change === 'removed' && symbol.name.startsWith(`${one.name}.`));
    return owner ? { ...symbol, [other]: owner[other], touchedBy: 'both' } : symbol;
  });
}

function pairSymbols(branches: Branches, structures: Record<BranchKey, StructuralDiff>): ComparedSymbol[] {
  const paired = new Map<string, ComparedSymbol>();
  for (const key of BRANCH_KEYS) {
    const { commonPath } = branches[key];
    const commonPaths = new Map(branches[key].files.map((file) => [file.path, commonPath(file)]));
    for (const file of structures[key].files) {
      const path = commonPaths.get(file.path) ?? file.path;
      for (const change of file.changes) {
        const { line } = shownSymbol(change).symbol;
        const origin = change.base ?? shownSymbol(change).symbol;
        const name = qualifiedName(origin);
        // Overloads share a name, so one that was at a shared base is also known by its line there.
        const lineAtBase = branches.a.start === branches.b.start ? origin.line : 0;
        const id = JSON.stringify(change.base ? [commonPath(origin), lineAtBase, name] : [path, name]);
        const symbol = paired.get(id) ?? { path, name, kind: origin.kind, touchedBy: key, a: null, b: null };
        symbol[key] ??= { change: change.kind, line };
        paired.set(id, { ...symbol, touchedBy: touchedBy(symbol.a, symbol.b) });
      }
    }
  }
  return withRemovedOwners([...paired.values()]).sort(byPath);
}

export async function compareSymbols(
  branches: Branches,
  symbols: Symbols,
  signal?: AbortSignal,
): Promise<SymbolComparison> {
  const structureOf = async (key: BranchKey): Promise<StructuralDiff> =>
    (await symbols.of(branches[key], signal)).diff();
  const structures = { a: await structureOf('a'), b: await structureOf('b') };
  const skipped = new Map(
    [...structures.a.skipped, ...structures.b.skipped].map((file) => [file.path, file]),
  );
  return {
    symbols: pairSymbols(branches, structures),
    clashes: await findClashes(branches, structures, symbols, signal),
    skipped: [...skipped.values()],
  };
}

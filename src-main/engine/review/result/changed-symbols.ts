import type { ChangedSymbol } from '#contract/review.ts';
import { shownSymbol, type StructuralDiff } from '#contract/symbols.ts';

export function changedSymbols(structure: StructuralDiff): ChangedSymbol[] {
  return structure.files
    .flatMap((file) => file.changes)
    .map((change) => {
      const { side, symbol } = shownSymbol(change);
      const { name, container, kind, path, line, signature } = symbol;
      const before = change.tip && change.kind !== 'body' ? change.base : null;
      const was = before && { was: { name: before.name, path: before.path, signature: before.signature } };
      return { name, container, kind, change: change.kind, path, side, line, signature, ...was };
    });
}

import { remember } from '#contract/remember.ts';
import { shownSymbol, type Reference, type SymbolChange, type SymbolChangeKind } from '#contract/symbols.ts';
import type { RuleContext } from '../code/rules/index.ts';
import { findRenamedParameters } from '../code/kinds/index.ts';
import { isTestFile, languageOf } from '../code/languages/index.ts';
import type { Dependencies } from './reading-order.ts';

const MOST_TRACED = 1500;
/** Where there are too many, the changes least likely to break a caller are left out. */
const TRACED_FIRST: SymbolChangeKind[] = ['signature', 'renamed', 'moved', 'body', 'added', 'removed'];

export interface Use extends Reference {
  inDiff: boolean;
}

/** A changed symbol with its direct uses: on the base for a removed one. Every path is the tip's. */
export interface Trace {
  change: SymbolChange;
  path: string;
  uses: Use[];
  /** Its parameters were renamed, no caller names them, and nothing else about it changed. */
  isHarmlessRename: boolean;
}

/** Where types are followed, a match by name alone is too often another symbol to rank or order files by. */
export function isDependable({ path, resolution }: Use): boolean {
  return resolution === 'resolved' || !languageOf(path)?.modules;
}

export async function traceChanges(
  { change: { files }, symbols }: RuleContext,
  changes: readonly SymbolChange[],
): Promise<{ traces: Trace[]; untraced: number }> {
  const touched = new Set(files.map(({ path }) => path));
  const renamedTo = new Map(files.map(({ path, oldPath }) => [oldPath, path]));
  const wanted = changes
    .filter((change) => !isTestFile(shownSymbol(change).symbol.path))
    .sort((a, b) => TRACED_FIRST.indexOf(a.kind) - TRACED_FIRST.indexOf(b.kind));

  const traces: Trace[] = [];
  for (const change of wanted.slice(0, MOST_TRACED)) {
    const { side, symbol } = shownSymbol(change);
    const onTip = (path: string): string => (side === 'base' && renamedTo.get(path)) || path;
    const { results } = await symbols[side].references(symbol);
    const uses = results
      .filter(({ path, line }) => path !== symbol.path || line < symbol.startLine || line > symbol.endLine)
      .map((use) => ({ ...use, path: onTip(use.path), inDiff: touched.has(onTip(use.path)) }));
    const oldNames = await findRenamedParameters(symbols, change);
    const isNamed = (name: string): boolean =>
      uses.some(({ text }) => text.includes(`${name}=`) || text.includes(`${name}:`));
    const isHarmlessRename = oldNames.length > 0 && !oldNames.some(isNamed);
    traces.push({ change, path: onTip(symbol.path), uses, isHarmlessRename });
  }
  return { traces, untraced: wanted.length - traces.length };
}

export function fileDependencies(traces: readonly Trace[]): Dependencies {
  const dependencies = new Map<string, Map<string, number>>();
  for (const { path, uses } of traces) {
    for (const use of uses.filter((one) => one.inDiff && one.path !== path && isDependable(one))) {
      const used = remember(dependencies, use.path, () => new Map<string, number>());
      used.set(path, (used.get(path) ?? 0) + 1);
    }
  }
  return dependencies;
}

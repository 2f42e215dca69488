import { isTestFile, TOP_LEVEL, type Located, type SourceFile } from '../../languages/index.ts';
import { namesUsedIn } from '../codebase.ts';
import { keyOf, locateAll, parentOf } from '../located.ts';

export interface MapOptions {
  maxChars: number;
  /** These files come before all others. */
  focus?: readonly string[];
  /** Maps only these files, and parses no others. */
  only?: readonly string[];
}

export interface SymbolMap {
  /** By path: a line for the file, then its symbols as `line: signature`, indented by depth. */
  text: string;
  symbols: number;
  /** How many did not fit. The text's last line says so too. */
  omitted: number;
}

const FOOTER_CHARS = 60;

function tally(lists: Iterable<string>[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const list of lists) for (const name of list) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

function lineOf(symbol: Located): string {
  let indent = ' ';
  for (let parent = parentOf(symbol); parent; parent = parentOf(parent)) indent += ' ';
  const { line, signature, name } = symbol.definition;
  return `${indent}${line}: ${signature || name}\n`;
}

/** A symbol matters as much as the files that use its name, shared out among all that bear the name. */
function rankSymbols(files: readonly SourceFile[], focus: ReadonlySet<string>): Located[] {
  const users = tally(files.map(namesUsedIn));
  const bearers = tally(files.map(({ definitions }) => new Set(definitions.map(({ name }) => name))));
  const weigh = (symbol: Located): number => {
    const { name, visibility, kind } = symbol.definition;
    const parent = parentOf(symbol);
    const reach = (1 + (users.get(name) ?? 0)) / (bearers.get(name) ?? 1);
    const own =
      reach * (visibility === 'private' ? 0.2 : 1) * (kind === 'field' || kind === 'variant' ? 0.3 : 1);
    // A member with a common name must not lift an obscure type.
    return parent ? Math.min(own / 2, weigh(parent)) : own;
  };
  return files
    .flatMap((file) => {
      const factor = focus.has(file.path) ? 1e9 : isTestFile(file.path) ? 0.01 : 1;
      return locateAll(file).map((symbol) => ({ symbol, weight: factor * weigh(symbol) }));
    })
    .sort((a, b) => b.weight - a.weight)
    .map(({ symbol }) => symbol);
}

/** The same files and options always give the same text, so that it can sit in a cached prompt. */
export function drawSymbolMap(files: readonly SourceFile[], { maxChars, focus }: MapOptions): SymbolMap {
  const ranked = rankSymbols(files, new Set(focus));
  const chosen = new Set<string>();
  const shownFiles = new Set<SourceFile>();
  let room = maxChars - FOOTER_CHARS;
  for (const symbol of ranked) {
    const parent = parentOf(symbol);
    const cost = lineOf(symbol).length + (shownFiles.has(symbol.file) ? 0 : symbol.file.path.length + 1);
    if (cost > room || (parent && !chosen.has(keyOf(parent)))) continue;
    room -= cost;
    chosen.add(keyOf(symbol));
    shownFiles.add(symbol.file);
  }

  const draw = (file: SourceFile): string => {
    const children = Map.groupBy(
      locateAll(file).filter((one) => chosen.has(keyOf(one))),
      (one) => one.definition.container,
    );
    const below = (index: number): string =>
      (children.get(index) ?? []).map((one) => lineOf(one) + below(one.definition.index)).join('');
    return `${file.path}\n${below(TOP_LEVEL)}`;
  };
  const omitted = ranked.length - chosen.size;
  const footer = omitted > 0 && maxChars >= FOOTER_CHARS ? `(${omitted} more symbols did not fit)\n` : '';
  return {
    text:
      files
        .filter((file) => shownFiles.has(file))
        .map(draw)
        .join('') + footer,
    symbols: chosen.size,
    omitted,
  };
}

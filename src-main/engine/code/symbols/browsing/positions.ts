import type { Place, Resolution } from '#contract/symbols.ts';
import type { Located, Position, SourceFile } from '../../languages/index.ts';
import { namesUsedIn, usesIn } from '../codebase.ts';
import { locateAll } from '../located.ts';
import { chooseOverloads } from '../resolving/calls.ts';
import { symbolsOf } from '../resolving/meanings.ts';
import { mayMean, findDefinitions } from '../resolving/references.ts';
import type { Resolver } from '../resolving/resolver.ts';

export interface NameAtPlace {
  column: number;
  endColumn: number;
  symbols: Located[];
  resolution: Resolution;
}

function nameAt<Named extends Position & { name: string }>(
  names: Named[],
  { line, column }: Place,
): Named | undefined {
  const touching = names.filter(
    (one) => one.line === line && one.column <= column && column <= one.column + one.name.length,
  );
  return touching.sort((a, b) => b.column - a.column)[0];
}

/** The name defined or used at a place, with what it may mean. */
export async function resolvePlace(
  resolver: Resolver,
  file: SourceFile,
  place: Place,
): Promise<NameAtPlace | undefined> {
  const span = ({
    column,
    name,
  }: Position & { name: string }): Pick<NameAtPlace, 'column' | 'endColumn'> => ({
    column,
    endColumn: column + name.length,
  });
  const defined = nameAt(file.definitions, place);
  if (defined)
    return {
      ...span(defined),
      symbols: locateAll(file).filter((one) => one.definition === defined),
      resolution: 'resolved',
    };

  const use = nameAt(
    namesUsedIn(file).flatMap((name) => usesIn(file, name)),
    place,
  );
  if (!use) return undefined;
  const meaning = await resolver.meaningOf(file, use);
  if (meaning.kind === 'unknown' && !meaning.inherited) {
    const sameNamed = await findDefinitions(resolver.codebase, use.name, file.language.family);
    return {
      ...span(use),
      symbols: sameNamed.filter((one) => mayMean({ file, use }, one)),
      resolution: 'name-only',
    };
  }
  // Among overloads, those that fit the call come first.
  const symbols = symbolsOf(meaning);
  const chosen = use.call ? chooseOverloads(use.call, symbols) : symbols;
  const shown = file.language.hasOverloads ? chosen : new Set([...chosen, ...symbols]);
  return { ...span(use), symbols: [...shown], resolution: 'resolved' };
}

import { shownSymbol, type Reference } from '#contract/symbols.ts';
import { isTestFile, languageOf } from '../../code/languages/index.ts';
import type { ChangeSymbols } from '../../code/symbols/index.ts';
import { splitLines } from '../../git/index.ts';
import type { Source } from '../../models/tools/index.ts';
import type { Caller } from './read-file.ts';

/** With more matches than this, a name is too common for any of them to mean much. */
const MAX_NAME_MATCHES = 5;
const MAX_CALLERS = 4;
const MAX_LINE_CHARACTERS = 140;

/** Where imports are followed, a use that did not resolve is most likely of another symbol. */
function trustworthy(uses: readonly Reference[]): Reference[] {
  const resolved = uses.filter(({ resolution }) => resolution === 'resolved');
  const named = uses.filter(
    ({ resolution, path }) => resolution !== 'resolved' && !languageOf(path)?.modules,
  );
  return [...resolved, ...(named.length <= MAX_NAME_MATCHES ? named : [])];
}

const weightOf = ({ kind, path }: Reference): number =>
  Number(kind === 'import') * 2 + Number(isTestFile(path));

/** By the path of a changed file. Each line is read from `source`, so it is masked and never from a withheld file. */
export async function findCallers(symbols: ChangeSymbols, source: Source): Promise<Map<string, Caller[][]>> {
  const byPath = new Map<string, Caller[][]>();
  for (const { change, uses } of await symbols.outsideUses()) {
    const { side, symbol } = shownSymbol(change);
    const sendable = trustworthy(uses).filter(({ path }) => source.whyWithheld(path) === null);
    const callers: Caller[] = [];
    for (const { path, line, resolution } of sendable
      .sort((a, b) => weightOf(a) - weightOf(b))
      .slice(0, MAX_CALLERS)) {
      const read = await source.read(side, path);
      const text = 'text' in read ? (splitLines(read.text)[line - 1] ?? '') : '';
      const shortText = text.trim().slice(0, MAX_LINE_CHARACTERS).toWellFormed();
      callers.push({
        symbol: symbol.name,
        path,
        line,
        text: shortText,
        isResolved: resolution === 'resolved',
      });
    }
    if (callers.length > 0) byPath.set(symbol.path, [...(byPath.get(symbol.path) ?? []), callers]);
  }
  return byPath;
}

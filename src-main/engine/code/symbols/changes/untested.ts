import type { CodeSymbol } from '#contract/symbols.ts';
import {
  DEFINITION_MARK,
  exportsByName,
  isCallable,
  isTestFile,
  type Located,
} from '../../languages/index.ts';
import { usesIn, type Codebase } from '../codebase.ts';
import {
  calledName,
  describe,
  isInTest,
  isProtocolName,
  keyOf,
  locate,
  ownerName,
  parentOf,
} from '../located.ts';
import { importWord } from '../resolving/candidates.ts';
import type { Comparison } from './comparison.ts';

/** Past this many users, a test is assumed to reach one of them. */
const MAX_USERS = 40;
const MAX_FILES_PER_NAME = 30;

function isPublic(symbol: Located | undefined): boolean {
  return !symbol || (symbol.definition.visibility === 'public' && isPublic(parentOf(symbol)));
}

/** The runtime or a framework calls it, so its users name only its type. */
function isCalledImplicitly({ definition }: Located): boolean {
  return definition.overrides === true || isProtocolName(definition.name);
}

/** Goes by name alone, which errs towards "tested", and parses nothing once a test file holds one of the names. */
async function mayBeTested(codebase: Codebase, origin: Located, tests: readonly string[]): Promise<boolean> {
  const isInTests = async (word: string): Promise<boolean> =>
    (await codebase.mentioning(word, tests)).length > 0;
  const queue = new Map([[keyOf(origin), origin]]);
  for (const symbol of queue.values()) {
    const { file, definition } = symbol;
    const name = (isCalledImplicitly(symbol) && ownerName(symbol)) || calledName(symbol);
    const isNameless =
      name === 'default' ||
      exportsByName(file.exports, 'default').some(
        (one) => one.value[0] === DEFINITION_MARK + definition.index,
      );
    if (
      (name !== 'default' && (await isInTests(name))) ||
      (isNameless && (await isInTests(importWord(file.path))))
    )
      return true;

    const paths = await codebase.mentioning(name, codebase.sourcesOf(file.language.family));
    if (paths.length > MAX_FILES_PER_NAME || queue.size > MAX_USERS) return true;
    for (const user of await codebase.files(paths)) {
      for (const { container, kind } of usesIn(user, name)) {
        const holder = locate(user, container);
        if (isInTest({ file: user, container })) return true;
        if (holder) queue.set(keyOf(holder), queue.get(keyOf(holder)) ?? holder);
        else if (kind === 'call' && (await isInTests(importWord(user.path)))) return true;
      }
    }
  }
  return false;
}

/** Public functions and methods that the change adds or alters, and that no test reaches. */
export async function findUntested({ structure, tip: { codebase } }: Comparison): Promise<CodeSymbol[]> {
  const altered = structure.pairs.flatMap(({ base, tip }) => {
    if (!tip || !isCallable(tip.definition) || tip.definition.bodyHash === 0 || !isPublic(tip)) return [];
    if (tip.file.language.isDocument) return [];
    const isSame = base?.definition.bodyHash === tip.definition.bodyHash;
    return isSame || isInTest({ file: tip.file, container: tip.definition.index }) ? [] : [tip];
  });
  const untested: Located[] = [];
  for (const [family, symbols] of Map.groupBy(altered, ({ file }) => file.language.family)) {
    const tests = codebase.sourcesOf(family).filter(isTestFile);
    const tested = await codebase.each(symbols, (symbol) => mayBeTested(codebase, symbol, tests));
    untested.push(...symbols.filter((_, index) => !tested[index]));
  }
  return untested.map(describe).sort((a, b) => a.line - b.line);
}

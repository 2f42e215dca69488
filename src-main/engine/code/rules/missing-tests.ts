import { qualifiedName, type CodeSymbol } from '#contract/symbols.ts';
import { listSome } from '#contract/wording.ts';
import { exclusionOf, type FindingDraft } from '../../change/index.ts';
import type { CheckContext, CheckResult } from './check.ts';

/** Code that nobody expects tests for. */
const NOT_SHIPPED =
  /(^|\/)(examples?|docs?|scripts?|bench(es|marks?)?|playgrounds?|migrations|vendor|third_party)\/|\.config\.\w+$/;

function findingOf(first: CodeSymbol, untested: CodeSymbol[]): FindingDraft {
  const names = [...new Set(untested.map((symbol) => `\`${qualifiedName(symbol)}\``))];
  const them = names.length === 1 ? 'it' : 'them';
  return {
    rule: 'missing-tests',
    source: 'static',
    severity: 'suggestion',
    path: first.path,
    side: 'tip',
    line: first.line,
    endLine: first.line,
    title: `No test reaches ${listSome(names, 2)}`,
    body: `The change adds or alters ${listSome(names, 10)}. No test names ${them}, or anything that uses ${them}. A test that drives the program from outside would not be seen.`,
    symbol: qualifiedName(first),
    quote: '',
  };
}

/** One suggestion for each file. */
export async function missingTests({ change, symbols }: CheckContext): Promise<CheckResult> {
  const byPath = Map.groupBy(await symbols.untested(), ({ path }) => path);
  const findings: FindingDraft[] = [];
  for (const file of change.files) {
    const untested = byPath.get(file.path) ?? [];
    if (untested[0] && !NOT_SHIPPED.test(file.path) && !(await exclusionOf(change, file))) {
      findings.push(findingOf(untested[0], untested));
    }
  }
  return { findings };
}

import { qualifiedName, type CodeSymbol } from '#contract/symbols.ts';
import { listSome } from '#contract/wording.ts';
import { exclusionOf } from '../../change/index.ts';
import type { RuleContext, RuleFinding, RuleResult, StaticRule } from './rule.ts';

/** Code that nobody expects tests for. */
const NOT_SHIPPED =
  /(^|\/)(examples?|docs?|scripts?|bench(es|marks?)?|playgrounds?|migrations|vendor|third_party)\/|\.config\.\w+$/;

function toFinding(first: CodeSymbol, untested: CodeSymbol[]): RuleFinding {
  const names = [...new Set(untested.map((symbol) => `\`${qualifiedName(symbol)}\``))];
  const them = names.length === 1 ? 'it' : 'them';
  return {
    severity: 'suggestion',
    path: first.path,
    line: first.line,
    title: `No test reaches ${listSome(names, 2)}`,
    body: `The change adds or alters ${listSome(names, 10)}. No test names ${them}, or anything that uses ${them}. A test that drives the program from outside would not be seen.`,
    symbol: qualifiedName(first),
    quote: '',
  };
}

/** One suggestion for each file. */
async function findMissingTests({ change, symbols }: RuleContext): Promise<RuleResult> {
  const byPath = Map.groupBy(await symbols.untested(), ({ path }) => path);
  const findings: RuleFinding[] = [];
  for (const file of change.files) {
    const untested = byPath.get(file.path) ?? [];
    if (untested[0] && !NOT_SHIPPED.test(file.path) && !(await exclusionOf(change, file))) {
      findings.push(toFinding(untested[0], untested));
    }
  }
  return { findings };
}

export const missingTests: StaticRule = {
  name: 'missing-tests',
  description: 'The change alters code and none of its tests.',
  layer: 'testing',
  run: findMissingTests,
};

import { qualifiedName } from '#contract/symbols.ts';
import { count, listSome } from '#contract/wording.ts';
import { isTestFile, languageOf } from '../languages/index.ts';
import { isSupportCode } from './paths.ts';
import type { RuleContext, RuleResult, StaticRule } from './rule.ts';
import { listWrittenFiles } from './written-files.ts';

const NEEDS_NO_TEST = /(^|\/)migrations\/|\.config\.\w+$/;
const TEST_SCRIPT = /\.(bats|feature|robot|t|phpt|snap)$/;

async function findMissingTests({ change, symbols }: RuleContext): Promise<RuleResult> {
  const editedTests = change.files.filter(
    ({ path, tip }) => tip && (isTestFile(path) || TEST_SCRIPT.test(path)),
  );
  // Names lead only from a test to code of its own language. Any other test may reach anything.
  const canFollowTests = (path: string): boolean =>
    editedTests.every((test) => languageOf(test.path)?.family === languageOf(path)?.family);
  const files = await listWrittenFiles(
    change,
    (path) => !!languageOf(path) && !isSupportCode(path) && !NEEDS_NO_TEST.test(path) && canFollowTests(path),
  );
  if (files.length === 0) return { findings: [] };

  const byPath = Map.groupBy(await symbols.untested(), ({ path }) => path);
  const untested = files.flatMap(({ path }) => byPath.get(path) ?? []);
  const [first] = untested;
  if (!first) return { findings: [] };
  const names = [...new Set(untested.map((symbol) => `\`${qualifiedName(symbol)}\``))];
  const fileCount = new Set(untested.map(({ path }) => path)).size;
  const where = fileCount > 1 ? `, in ${count(fileCount, 'file')}` : '';
  const them = names.length === 1 ? 'it' : 'them';
  return {
    findings: [
      {
        severity: 'suggestion',
        path: first.path,
        line: first.line,
        title: `No test reaches ${listSome(names, 2)}`,
        body: `The change adds or alters ${listSome(names, 10)}${where}. No test names ${them}, or anything that uses ${them}. A test that drives the program from outside would not be seen.`,
        symbol: qualifiedName(first),
        quote: '',
      },
    ],
  };
}

export const missingTests: StaticRule = {
  name: 'missing-tests',
  description: 'The change alters code that no test reaches.',
  layer: 'testing',
  isOnePerChange: true,
  followsNames: true,
  run: findMissingTests,
};

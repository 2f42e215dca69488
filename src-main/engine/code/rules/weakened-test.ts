import type { Severity } from '#contract/finding.ts';
import { count, listSome } from '#contract/wording.ts';
import { hashAnchor, type Change, type DiffedFile } from '../../change/index.ts';
import { isTestFile, languageOf } from '../languages/index.ts';
import {
  limitFindings,
  type RuleContext,
  type RuleFinding,
  type RuleResult,
  type StaticRule,
} from './rule.ts';
import { STRENGTH, type Assertion } from './tests/assertions.ts';
import type { MarkerKind } from './tests/markers.ts';
import { pairTests } from './tests/pair-tests.ts';
import { readTestBlocks, type TestBlock } from './tests/test-file.ts';
import { listWrittenFiles } from './written-files.ts';

const MAX_PER_FILE = 5;
/** A helper that may assert: by its name, or because it is given the test to fail. */
const CHECKING_CALL = /\b_?(check|verify|validate|ensure|must)\w*\(|\w\(t[,)]/;

const quoteCode = (text: string): string =>
  `\`${text.replaceAll('`', "'").slice(0, 120)}${text.length > 120 ? '…' : ''}\``;
const nameOf = ({ name }: TestBlock): string => (name ? quoteCode(name) : 'This file');
const wordsIn = (text: string): Set<string> => new Set(text.match(/[A-Za-z_]\w*/g));

function toFinding(block: TestBlock, kind: string, finding: Omit<RuleFinding, 'path'>): RuleFinding {
  const cause = hashAnchor('weakened-test', { path: block.path, symbol: '', quote: kind });
  return { path: block.path, symbol: block.fullName, cause, ...finding };
}

function hasMarker(block: TestBlock | undefined, ...kinds: MarkerKind[]): boolean {
  return (
    !!block && (block.markers.some(({ kind }) => kinds.includes(kind)) || hasMarker(block.parent, ...kinds))
  );
}

function reportMarkers(now: TestBlock, was: TestBlock | undefined): RuleFinding[] {
  const report = (kind: MarkerKind, severity: Severity, title: string, body: string): RuleFinding[] => {
    const marker = now.markers.find((one) => one.kind === kind);
    return marker
      ? [
          toFinding(now, kind, {
            severity,
            line: marker.line,
            title: `${nameOf(now)} ${title}`,
            body,
            quote: marker.text,
          }),
        ]
      : [];
  };
  if (now.markers.some(({ kind }) => kind === 'focus') && !hasMarker(was, 'focus'))
    return report(
      'focus',
      'warning',
      'is focused, so other tests no longer run',
      'Remove the focus before merging.',
    );
  if (hasMarker(was, 'skip')) return [];
  if (!was) {
    // A test with no body is a note of work to come.
    const isWritten = !/\.todo\b/.test(now.code.split('\n', 1)[0] ?? '');
    return isWritten
      ? report('skip', 'suggestion', 'is new, and is skipped', 'It checks nothing until it runs.')
      : [];
  }
  const skipped = report(
    'skip',
    'warning',
    'is now skipped',
    'It ran before this change. Make it pass, or delete it if it no longer applies.',
  );
  if (skipped.length > 0 || hasMarker(was, 'conditional')) return skipped;
  return report(
    'conditional',
    'question',
    'may now be skipped, or fail unnoticed',
    'Before this change it always had to pass. Does it still run somewhere?',
  );
}

/** Those of `some` that are left when each of `others` has cancelled one that is the same. */
function subtract(some: Assertion[], others: Assertion[]): Assertion[] {
  const byKey = Map.groupBy(others, ({ key }) => key);
  return some.filter(({ key }) => !byKey.get(key)?.pop());
}

function reportVaguer(now: TestBlock, removed: Assertion[], added: Assertion[]): RuleFinding[] {
  return removed.flatMap((old) => {
    // `x == True` says no more than `x`, and `x == []` no more than `not x`.
    if (/[(,=](true|false|null|nil|none|undefined|\[\]|\{\}|""|0)[),]*$|\((true|false|null),/i.test(old.key))
      return [];
    const onSameValue = added.filter(({ names, key }) =>
      names.length > 0
        ? names.every((name) => old.names.includes(name))
        : [key, old.key].every((one) => one.includes('.raises(')),
    );
    const isReplaced = added.some(
      ({ strength, names }) =>
        strength >= old.strength &&
        !removed.some((other) => other !== old && other.names.join() === names.join()),
    );
    const [vaguer] = onSameValue;
    if (!vaguer || isReplaced || onSameValue.some(({ strength }) => strength >= old.strength)) return [];
    added = added.filter((one) => one !== vaguer);
    return toFinding(now, 'vaguer', {
      severity:
        old.strength === STRENGTH.exact && vaguer.strength === STRENGTH.exists ? 'warning' : 'suggestion',
      line: vaguer.line,
      title: 'This assertion checks less than it did',
      body: `It was ${quoteCode(old.text)}, and is now ${quoteCode(vaguer.text)}, which more wrong values would pass.`,
      quote: vaguer.text,
    });
  });
}

/** What the whole change does, which decides whether the loss of an assertion needs explaining. */
interface Surroundings {
  /** The assertions that it deletes, and adds nowhere else. */
  lost: Set<Assertion>;
  /** Names that it takes out of the code under test. */
  removedNames: Set<string>;
  /** It deletes more assertions than it adds. */
  hasFewer: boolean;
}

function reportAssertions(
  now: TestBlock,
  was: TestBlock,
  { lost, removedNames, hasFewer }: Surroundings,
): RuleFinding[] {
  const removed = subtract(was.assertions, now.assertions).filter((one) => lost.has(one));
  const vaguer = reportVaguer(now, removed, subtract(now.assertions, was.assertions));
  const fewer = was.assertions.length - now.assertions.length;
  const unexplained = removed.filter(({ names }) => !names.some((name) => removedNames.has(name)));
  if (vaguer.length > 0 || fewer <= 0 || unexplained.length === 0 || !now.name) return vaguer;
  // A call that is new to the test may be of a helper that now does the checking.
  const known = wordsIn(was.code);
  const callsHelper = [...now.code.matchAll(/(\w+)!?\(/g)].some(
    ([, name = '']) => !known.has(name) && name !== now.name,
  );
  const isEmptied = now.assertions.length === 0 && !CHECKING_CALL.test(now.code.replace(/^.*/, ''));
  if (callsHelper || (!hasFewer && !isEmptied)) return [];
  const listed = listSome(
    unexplained.map(({ text }) => quoteCode(text)),
    3,
  );
  return [
    toFinding(now, 'removed', {
      severity: isEmptied ? 'warning' : 'suggestion',
      line: now.line,
      title: isEmptied
        ? `${nameOf(now)} no longer asserts anything`
        : `${nameOf(now)} lost ${count(fewer, 'assertion')}`,
      body: `The change removes ${listed}, and no other test in it takes that over.`,
      quote: '',
    }),
  ];
}

/** One question for the change. A test that goes with the code that it tested is left out. */
function reportDeleted(
  deleted: TestBlock[],
  { lost, removedNames, hasFewer }: Surroundings,
  pathOf: (old: string) => string,
): RuleFinding[] {
  const isExplained = (block: TestBlock): boolean =>
    [...wordsIn(block.code)].some((name) => removedNames.has(name));
  const unexplained = deleted.filter(
    (block) =>
      hasFewer &&
      block.name &&
      block.assertions.length > 0 &&
      block.assertions.every((one) => lost.has(one)) &&
      !isExplained(block),
  );
  const [first] = unexplained;
  if (!first) return [];
  const fileCount = new Set(unexplained.map(({ path }) => path)).size;
  const where = fileCount > 1 ? ` They were in ${count(fileCount, 'file')}.` : '';
  return [
    toFinding({ ...first, path: pathOf(first.path) }, 'deleted', {
      severity: 'question',
      side: 'base',
      line: first.line,
      title: `${listSome(unexplained.map(nameOf), 2)} ${unexplained.length > 1 ? 'were' : 'was'} deleted`,
      body: `The change moves these assertions nowhere else, and removes nothing that they name.${where} Is this behaviour still tested?`,
      quote: '',
    }),
  ];
}

/** Words that go from a file without anything having been taken away. */
const COMMON_WORD = /^(.{1,2}|const|test|self|this|true|false|return|function|expect|assert)$/;

/** A compound name counts once it leaves one file. A plain word must leave all the changed files. */
async function findRemovedNames({ base, tip }: Change, files: DiffedFile[]): Promise<Set<string>> {
  const left: string[] = [];
  const kept = new Set<string>();
  for (const { path, oldPath = path } of files) {
    const after = wordsIn((await tip.readText(path)) ?? '');
    for (const word of wordsIn((await base.readText(oldPath)) ?? '')) if (!after.has(word)) left.push(word);
    for (const word of after) kept.add(word);
  }
  return new Set(
    left.filter((word) => !COMMON_WORD.test(word) && (/[a-z][A-Z]|._./.test(word) || !kept.has(word))),
  );
}

/** Rust keeps tests beside the code, whose own assertions are not a test's. */
function dropRustCode(blocks: TestBlock[]): TestBlock[] {
  const [whole] = blocks;
  if (!whole || isTestFile(whole.path)) return blocks;
  const start = whole.code.split('\n').findIndex((line) => /#\[(cfg\(test\)|(\w+::)?test\b)/.test(line));
  return start === -1 ? [] : blocks.filter(({ line }) => line > start);
}

async function findWeakenedTests({ change, symbols }: RuleContext): Promise<RuleResult> {
  const mayHoldTests = (path: string): boolean =>
    !!languageOf(path) && (isTestFile(path) || path.endsWith('.rs'));
  const files = await listWrittenFiles(change, mayHoldTests);
  const [base, tip]: [TestBlock[], TestBlock[]] = [[], []];
  for (const file of files) {
    const blocks = await readTestBlocks(change, symbols, file);
    base.push(...dropRustCode(blocks.base));
    tip.push(...dropRustCode(blocks.tip));
  }
  const oldPaths = new Map(files.map(({ path, oldPath = path }) => [path, oldPath]));
  const newPaths = new Map(files.map(({ path, oldPath = path }) => [oldPath, path]));
  const pairs = pairTests(base, tip, (path) => oldPaths.get(path) ?? path);
  const paired = new Set(pairs.values());
  const deleted = base.filter((block) => !paired.has(block));

  const removed = [
    ...deleted.flatMap((was) => was.assertions),
    ...[...pairs].flatMap(([now, was]) => subtract(was.assertions, now.assertions)),
  ];
  const added = tip.flatMap((now) => subtract(now.assertions, pairs.get(now)?.assertions ?? []));
  const lost = new Set(subtract(removed, added));
  const code =
    lost.size > 0
      ? change.files.filter(({ kind, path }) => kind === 'text' && languageOf(path) && !isTestFile(path))
      : [];
  const surroundings = {
    lost,
    removedNames: await findRemovedNames(change, code),
    hasFewer: removed.length > added.length,
  };

  const findings = tip.flatMap((now) => {
    const was = pairs.get(now);
    return [...reportMarkers(now, was), ...(was ? reportAssertions(now, was, surroundings) : [])];
  });
  findings.push(...reportDeleted(deleted, surroundings, (path) => newPaths.get(path) ?? path));
  const byCause = Map.groupBy(findings, ({ cause, severity }) => `${cause} ${severity}`);
  return { findings: [...byCause.values()].flatMap((alike) => limitFindings(alike, MAX_PER_FILE)) };
}

export const weakenedTest: StaticRule = {
  name: 'weakened-test',
  description: 'The change skips or focuses a test, or makes it check less.',
  layer: 'testing',
  run: findWeakenedTests,
};

/** A `conditional` test is skipped only sometimes, or is expected to fail. */
export type MarkerKind = 'skip' | 'conditional' | 'focus';

interface MarkerPattern {
  kind: MarkerKind;
  /** `above`: an annotation of the test that follows. `header`: on its first line. `body`: a call inside it. */
  place: 'above' | 'header' | 'body';
  pattern: RegExp;
}

const above = (kind: MarkerKind, pattern: RegExp): MarkerPattern => ({ kind, place: 'above', pattern });
const header = (kind: MarkerKind, pattern: RegExp): MarkerPattern => ({ kind, place: 'header', pattern });
const body = (kind: MarkerKind, pattern: RegExp): MarkerPattern => ({ kind, place: 'body', pattern });

const PREFIXED_SKIP = header('skip', /^\s*x(it|test|describe|context|specify|scenario|should)\b/);
const PREFIXED_FOCUS = header('focus', /^\s*f(it|describe|context)\b/);
const JVM = [
  above('skip', /@(\w+\.)*(Disabled|Ignore)\b|@Test\(.*\benabled ?= ?false/),
  above('conditional', /@(Disabled|Enabled)(If|On|For|In)\w*/),
  body('skip', /\bassume(True\(false|False\(true)\b/),
  body('conditional', /\bassume(True|False|That)\(/),
  PREFIXED_SKIP,
];
const C = [
  header('skip', /\bTEST\w*\(.*\bDISABLED_\w+/),
  body('skip', /\b(GTEST_SKIP|SKIP|TEST_IGNORE(_MESSAGE)?)\(/),
];

/** By a language's id or family. They are matched against one line, without its strings and comments. */
export const MARKERS: Record<string, MarkerPattern[]> = {
  script: [
    header(
      'skip',
      /\b(it|test|describe|context|suite|specify)(\.\w+)*\.(skip|todo|fixme)\b|[{,] ?(skip|todo): ?(true|")/,
    ),
    header('conditional', /\.(skipIf|runIf|failing|fails)\b/),
    header('focus', /\b(it|test|describe|context|suite|specify)(\.\w+)*\.only\b|[{,] ?only: ?true/),
    body('skip', /\b(this|t|ctx|context)\.skip\((?=[")])|\btest\.(skip|fixme)\((true\b|\))/),
    body('conditional', /^\s*test\.(skip|fixme|fail)\((?!\s*("|$))/),
    PREFIXED_SKIP,
    PREFIXED_FOCUS,
  ],
  python: [
    above('skip', /@(\w+\.)*skip\b|@(\w+\.)*skip[iI]f\(True\b/),
    above('conditional', /@(\w+\.)*(skip[iI]f|skipUnless|xfail|expectedFailure)\b/),
    body('skip', /\bpytest\.skip\(|\.skipTest\(|\braise (\w+\.)?SkipTest\b|^pytestmark\b.*\.skip\b/),
    body('conditional', /\bpytest\.xfail\(|^pytestmark\b.*\.(skipif|xfail)\b/),
  ],
  go: [
    body('skip', /\b([tb]|tb|T\(\))\.Skip(f|Now)?\(/),
    header('skip', /^\s*(var _ = )?[XP](It|Describe|Context|When)\(/),
    header('focus', /^\s*(var _ = )?F(It|Describe|Context|When)\(/),
  ],
  rust: [above('skip', /#\[ignore\b/), above('conditional', /#\[cfg_attr\(.*\bignore\b/)],
  java: JVM,
  kotlin: JVM,
  csharp: [
    above('skip', /\[(.*, ?)?(Ignore|Explicit)\b|\[\w*(Fact|Theory)\(.*\bSkip ?=/),
    body('skip', /\bAssert\.(Ignore|Inconclusive|Skip)\(/),
  ],
  ruby: [
    header('skip', /, ?(:skip\b|skip: ?(true|"))|^\s*(skip|pending) ".*\bdo\b/),
    header('focus', /, ?(:focus\b|focus: ?true)/),
    body('skip', /^\s*(skip|pending|omit)\b(?! *[=.]|.*\bdo\b)/),
    PREFIXED_SKIP,
    PREFIXED_FOCUS,
  ],
  php: [
    body('skip', /\bmarkTest(Skipped|Incomplete)\(|\)->(skip|todo)\((?=[")])/),
    body('focus', /\)->only\(\)/),
  ],
  c: C,
  cpp: C,
};

import type { SourceParts } from '../source-parts.ts';
import { endOfStatement } from './statements.ts';

/** How much an assertion says of a value: that it is there, something about it, or all of it. */
export const STRENGTH = { exists: 0, partial: 1, exact: 2 } as const;

export interface Assertion {
  offset: number;
  /** As written, on one line. */
  text: string;
  /** The same however it is wrapped or quoted. */
  key: string;
  strength: number;
  /** The names in it that are not the test framework's. */
  names: string[];
}

const STARTS = [
  String.raw`(?<![\w.$]|def |fn |func |function |void |fun )(?:self\.|this[.]|\$this->|self::|static::)?(?:assert|refute|expect|verify)(?:[A-Z_]\w*)?(?:\.\w+)*!?(?: ?[(<{]| (?![=:]))`,
  String.raw`\b(?:Assert(?:ions)?|CollectionAssert|StringAssert|require|s(?:uite)?\.Require\(\))\.\w+[(<]`,
  String.raw`\b(?:(?:EXPECT|ASSERT|TEST_ASSERT|REQUIRE|CHECK|BOOST_(?:CHECK|REQUIRE|TEST)|ck_assert)\w*|Expect|pytest\.(?:raises|warns))\(`,
  String.raw`\bt\.(?:is|not|true|false|truthy|falsy|ok|(?:deep|strict)?[eE]qual|same|like|throws\w*|regex|snapshot|assert\.\w+)\(`,
  // These follow their subject.
  String.raw`(?=[\w$])(?<=^[ \t]{0,80})[\w$].{0,200}?(?:\.[sS]hould\w*\b| should[A-Z]\w*|\.(?:must|wont)_\w+|\.assert_\w+\(|->assert\w+\()`,
];
const ASSERTION = new RegExp(STARTS.join('|'), 'gm');
/** Go's own way. Checking the error of a step that sets up the test asserts nothing about the result. */
const GO_ASSERTION =
  /\bif (?<condition>(?!.{0,300}\berr != nil \{).{1,300}) \{\s*[tb]\.(?:Error|Fatal|Fail)/g;
const ALWAYS_TRUE =
  /^(?:\$?\w+(?:\.|->))?(?:assert|expect|(?:is)?true|ok)(?:_?(?:true|equals?|eq))?!?\(?(true|1)(,\1|==\1|\)\.\w+\(\1)?\)?$/i;

const ONLY_EXISTS =
  /\.toBe(Defined|Truthy)\(|not[._]?(to_?)?(be_?)?(null|nil|none|undefined)|!==?(null|nil|none|undefined)|\(expect\.any(thing)?\(\w*\)\)$/i;
const NOT_EQUAL = /not[._]?(to_?)?(be\(|eq)|_ne\b|!=/i;
const EXACT =
  /==|equal|_eq|\beq\b|toeq\(|toBe\(|same|called(once)?(with|times)|called_(once_)?with|snapshot|toThrow\w*\([^)]|raise_error\(|HaveLength|shouldBe(?!null)|\.Be\(|^t\.is\(|streq|match=|Regex/i;
const PARTIAL =
  /contain|include|match|greater|less|(?<![=-])[<>]|(starts|ends)_?with|closeTo|Property|assertIn\(/i;

const FRAMEWORK_WORD = new RegExp(
  `^(${[
    'self|this|t|if|is|in|not|to|be|ok|len|None|null|nil|undefined|[tT]rue|expect|Expect|require|[aA]ssert(ions|That)?',
    'to(Be(Defined|Truthy|Null|Undefined|InstanceOf|(Greater|Less)Than(OrEqual)?)?|Equal|Contain|Match(Object)?|Throw(Error)?|HaveBeenCalled|HaveProperty)',
    'rejects|resolves|any(thing)?|Object|String|Number|Array|exist|truthy|isinstance|raises|pytest|Exception|raise_error|be_(nil|truthy|present)|not_to|to_not',
    '(assert|refute|is|Is|should|ASSERT|EXPECT)?_?([nN]ot_?)?(Be)?(True|TRUE|Null|Nil|nil|None|Empty|NE|ne|Equal|In|Contains|contains|Greater|Less|includes|called)',
    'assertIsNotNone|assertIsInstance|is_(ok|some|err)|Should|That|Is|Not|To|ToNot|NotTo|BeNil|CHECK|REQUIRE|NULL|nullptr',
  ].join('|')})$`,
);

function rateStrength(code: string, key: string): number {
  if (ONLY_EXISTS.test(key)) return STRENGTH.exists;
  // What is inside a string must not count, but that there is one must.
  const compact = code.replace(/\s+/g, '');
  if (NOT_EQUAL.test(compact)) return STRENGTH.partial;
  if (EXACT.test(compact)) return STRENGTH.exact;
  return PARTIAL.test(compact) || / in /.test(code) ? STRENGTH.partial : STRENGTH.exists;
}

/** A Go condition says when the test fails, which is the opposite of what it asserts. */
function rateCondition(condition: string): number {
  if (/== (nil|""|0)$/.test(condition)) return STRENGTH.exists;
  return /!=|Equal\(|Diff\(/.test(condition) ? STRENGTH.exact : STRENGTH.partial;
}

function readAssertion({ code, withStrings }: SourceParts, offset: number, end: number): Assertion {
  const text = withStrings.slice(offset, end).replace(/\s+/g, ' ').trim();
  const key = text
    .replaceAll(' ', '')
    .replace(/['`]/g, '"')
    .replace(/,(?=[)\]}])/g, '');
  const bare = code.slice(offset, end);
  const names = (bare.match(/\b[A-Za-z_]\w*/g) ?? []).filter((name) => !FRAMEWORK_WORD.test(name));
  return { offset, text, key, strength: rateStrength(bare, key), names };
}

/** In order. One that cannot fail, such as `assert True`, is left out. */
export function findAssertions(parts: SourceParts): Assertion[] {
  const found: Assertion[] = [];
  let end = 0;
  for (const { index } of parts.code.matchAll(ASSERTION)) {
    if (index < end) continue;
    end = endOfStatement(parts.code, index);
    found.push(readAssertion(parts, index, end));
  }
  for (const { index, groups: { condition = '' } = {} } of parts.code.matchAll(GO_ASSERTION)) {
    const assertion = readAssertion(parts, index, index + 'if '.length + condition.length);
    found.push({ ...assertion, strength: rateCondition(condition) });
  }
  return found.filter(({ key }) => !ALWAYS_TRUE.test(key)).sort((a, b) => a.offset - b.offset);
}

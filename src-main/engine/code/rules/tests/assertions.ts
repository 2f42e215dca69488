import type { LineTable } from '../../languages/source-text.ts';
import type { SourceParts } from '../source-parts.ts';
import { endOfStatement } from './statements.ts';

/** How much an assertion says of a value: that it is there, something about it, or all of it. */
export const STRENGTH = { exists: 0, partial: 1, exact: 2 } as const;

type Source = Pick<SourceParts, 'code' | 'withStrings'>;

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

/** Only the few that a change adds or removes are ever asked for more than their key. */
export class Assertion {
  readonly offset: number;
  readonly line: number;
  /** The same however it is wrapped or quoted. */
  readonly key: string;
  readonly #source: Source;
  readonly #end: number;
  #strength: number | undefined;
  #names: string[] | undefined;

  constructor(source: Source, line: number, offset: number, end: number, strength?: number) {
    [this.#source, this.offset, this.#end, this.#strength] = [source, offset, end, strength];
    this.line = line;
    this.key = source.withStrings
      .slice(offset, end)
      .replace(/\s+/g, '')
      .replace(/['`]/g, '"')
      .replace(/,(?=[)\]}])/g, '');
  }

  /** As written, on one line. */
  get text(): string {
    return this.#source.withStrings.slice(this.offset, this.#end).replace(/\s+/g, ' ').trim();
  }

  get strength(): number {
    return (this.#strength ??= rateStrength(this.#code, this.key));
  }

  /** The names in it that are not the test framework's. */
  get names(): string[] {
    return (this.#names ??= (this.#code.match(/\b[A-Za-z_]\w*/g) ?? []).filter(
      (name) => !FRAMEWORK_WORD.test(name),
    ));
  }

  get #code(): string {
    return this.#source.code.slice(this.offset, this.#end);
  }
}

/** Those that start between two offsets, in order. One that cannot fail, such as `assert True`, is left out. */
export function findAssertions(
  { code, withStrings }: SourceParts,
  lines: LineTable,
  [from, to]: [number, number],
): Assertion[] {
  const searched = code.slice(from, to);
  const source = { code, withStrings };
  const read = (offset: number, end: number, strength?: number): Assertion =>
    new Assertion(source, lines.position(offset).line, offset, end, strength);
  const found: Assertion[] = [];
  let end = 0;
  for (const { index } of searched.matchAll(ASSERTION)) {
    if (from + index < end) continue;
    end = endOfStatement(code, from + index);
    found.push(read(from + index, end));
  }
  for (const { index, groups: { condition = '' } = {} } of searched.matchAll(GO_ASSERTION)) {
    const start = from + index;
    found.push(read(start, start + 'if '.length + condition.length, rateCondition(condition)));
  }
  return found.filter(({ key }) => !ALWAYS_TRUE.test(key)).sort((a, b) => a.offset - b.offset);
}

import type { Confidence, Match } from './match.ts';
import { classifyName, NAME_HINT, type CredentialKind } from './names.ts';
import { looksGenerated, rateCredential } from './values.ts';

/** One way to write a value after its name. Every repeat is bounded, since the text may be hostile. */
interface Form {
  /** What follows the name. The group `value` is the secret. */
  after: RegExp;
  /** What must come before the name, on its line. */
  before?: RegExp;
  /** It is never a label or a constant's name, so even plain words are masked. */
  isAlwaysValue?: true;
}

const SPACE = String.raw`[ \t]{0,40}`;
/** The next line may start with a diff's marker, or with a line number. */
const LINE_BREAK = String.raw`\\?\r?\n[+-]?(?:${SPACE}\d{1,6}[\t:|])?[ \t]{0,80}`;
const GAP = `${SPACE}(?:${LINE_BREAK})?`;
const NAME_END = String.raw`\\?["'\x60]?\]?\)?`;
const TYPE = String.raw`(?::[ \t]?&?[\w'.[\]<>?| ]{1,30}|[ \t]{1,40}(?:string|\[\]byte|As String)|\[\d{0,4}\])`;
const OPERATOR = String.raw`(?:${TYPE}?${SPACE}(?:[!=]==?|:=|=>|<-|(?:\?\??|\|\|)?=)|${SPACE}:)`;
const OTHERWISE = String.raw`(?:\|\||\?\?|\?:|or\b|\.(?:unwrap_or(?:_else)?|orElse)\((?:\|_\| )?|\{(?= ))`;
/** `process.env.NAME ||`, or `getenv("NAME",`. */
const LOOKUP = String.raw`[\w$.:]{1,60}(?:(?:[[(]["':]?[\w.-]{1,60}["']?[\])])?${GAP}${OTHERWISE}|\(${GAP}["'][\w.-]{1,60}["'],(?:${GAP}default ?[=:])?)`;
/** A call or a bracket that only wraps the value. */
const WRAPPER = String.raw`(?:(?:new )?(?:\[\]byte|Buffer\.from|(?:Secret\w{0,12}|String|Some|bytes)(?:::\w{1,8})?|[\w.()]{1,30}\.(?:encode|[gG]etBytes))?\(${GAP})?`;
const QUOTED = String.raw`[bru@]?\\?(?<quote>"""|["'\x60])(?<value>[^\s"'\x60\\]{6,2000})\\?\k<quote>`;
const BARE = String.raw`(?<value>[\w+/!@#$%^*~-][\w+/=.!@#$%^*~?-]{7,2000})(?=$|[\s;&"'<\\])`;

const sticky = (pattern: string): RegExp => new RegExp(pattern, 'dy');
const VALUE_FIELD = String.raw`["']?,?${GAP}["']?(?:value|Value|default)["']?${SPACE}[:=]${SPACE}`;

const QUOTED_FORMS: Form[] = [
  // password = "…", with the value on this line or the next
  { after: sticky(`${NAME_END}${OPERATOR}${GAP}${WRAPPER}${QUOTED}`) },
  // secret = env.NAME || "…"
  { after: sticky(`${NAME_END}${OPERATOR}${GAP}${LOOKUP}${GAP}${QUOTED}`), isAlwaysValue: true },
  // env.SECRET || "…" and getenv("SECRET", "…")
  {
    after: sticky(
      String.raw`(?<=(?:[eE]nv|ENV)[\w.:([]{0,24}["']?[A-Z\d_]{3,60})(?:${NAME_END}${GAP}${OTHERWISE}|["'],(?:${GAP}default ?[=:])?)${GAP}${QUOTED}`,
    ),

    isAlwaysValue: true,
  },
  // options.secret || "…"
  { after: sticky(`${NAME_END}${GAP}${OTHERWISE}${GAP}${QUOTED}`) },
  // define("SECRET", "…"), put("password", "…")
  {
    after: sticky(String.raw`["']?,${GAP}(?:default ?[=:] ?)?${QUOTED}(?=,?${GAP}\))`),
    before: /\(\s*["':]$|^\s*["']$/,
  },
  // setPassword("…")
  { after: sticky(String.raw`\(${GAP}${QUOTED}`) },
  // #define PASSWORD "…", --password "…", and SQL's PASSWORD '…'
  { after: sticky(String.raw`[ \t]{1,40}${QUOTED}`) },
  // name: PASSWORD, then value: "…"
  { after: sticky(`${VALUE_FIELD}${QUOTED}`) },
  // variable "password" { default = "…" }
  { after: sticky(String.raw`" \{[^{}]{0,300}?\bdefault${SPACE}=${SPACE}${QUOTED}`), isAlwaysValue: true },
];

/** As in .env, YAML, a connection string or a query. In code, each of these could be an expression. */
const BARE_FORMS: Form[] = [
  { after: sticky(String.raw`(?:${SPACE}[?:]?=${SPACE}|:[ \t]{1,40}|"?>)${BARE}`) },
  // YAML, with the value on the next line
  { after: sticky(String.raw`:${SPACE}(?:[|>][+-]?)?${LINE_BREAK}${BARE}(?=\r?\n|$)`) },
  { after: sticky(`${VALUE_FIELD}${BARE}`) },
  // ${PASSWORD:-…}
  {
    after: sticky(String.raw`:[-=]?(?<value>[^\s{}$"'?+-][^\s{}"']{5,200})\}`),
    before: /\$\{$/,
    isAlwaysValue: true,
  },
  // ENV PASSWORD …
  {
    after: sticky(String.raw`(?:[ \t]{1,40}|=)${BARE}`),
    before: /^[\s\d+:|-]*(ENV|ARG|setenv|setx|set -g?x)\s+$/,
    isAlwaysValue: true,
  },
  // --password …, and a line of redis.conf or .netrc
  { after: sticky(String.raw`[ \t]{1,40}(?!-)${BARE}`), before: /(^|\s)--$|\blogin \S+ $/ },
  { after: sticky(String.raw`[ \t]{1,40}${BARE}(?=\r?\n|$)`), before: /^[+-]?\s*$/ },
];

const FORMS = [...QUOTED_FORMS, ...BARE_FORMS];

const LONGEST_NAME = 80;
const NAME_REST = /(?:\w|[.-](?=\w)){0,80}/y;
/** Such a function is given the name of a credential, and not the credential. */
const LOOKS_UP = /^(get|has|is|find|read|load|fetch|access|delete|remove|require)[A-Z_]/;

function rateBare(value: string, kind: CredentialKind, isAlwaysValue: boolean): Confidence | null {
  const isExpression = /^[A-Za-z_$@*!]\w*(\??\.[A-Za-z_]\w*)*[!?]?$/.test(value) && !looksGenerated(value);
  if (isAlwaysValue || !isExpression || /^[A-Za-z]+\d{2,}!$/.test(value))
    return rateCredential(value, kind, isAlwaysValue);
  return /^[A-Za-z]+\d{2,}$/.test(value) && kind === 'password' ? 'possible' : null;
}

function matchValue(text: string, start: number, end: number): Match | undefined {
  // Of a call, only the function's own name says what it is given.
  const name = text.slice(start, end).replace(text[end] === '(' ? /^.*\./ : '', '');
  const kind = classifyName(name);
  if (!kind || (text[end] === '(' && LOOKS_UP.test(name))) return undefined;
  const lead =
    text
      .slice(Math.max(0, start - LONGEST_NAME), start)
      .split('\n')
      .at(-1) ?? '';
  let weaker: Match | undefined;
  for (const form of FORMS) {
    form.after.lastIndex = end;
    const range = form.after.exec(text)?.indices?.groups?.value;
    if (!range || form.before?.test(lead) === false) continue;
    const rate = BARE_FORMS.includes(form) ? rateBare : rateCredential;
    const confidence = rate(text.slice(...range), kind, form.isAlwaysValue ?? false);
    if (!confidence) continue;
    const match = { start: range[0], end: range[1], label: 'a hard-coded credential', confidence };
    if (confidence === 'likely') return match;
    weaker ??= match;
  }
  return weaker;
}

/** The values that are given to a name such as `password` or `MAILGUN_KEY`. */
export function matchNamedValues(text: string): Match[] {
  const matches: Match[] = [];
  let end = 0;
  for (const { index } of text.matchAll(NAME_HINT)) {
    if (index < end) continue;
    let start = index;
    while (start > index - LONGEST_NAME && /[\w.-]/.test(text.charAt(start - 1))) start -= 1;
    while (/[.-]/.test(text.charAt(start))) start += 1;
    NAME_REST.lastIndex = index;
    end = index + (NAME_REST.exec(text)?.[0].length ?? 0);
    const match = matchValue(text, start, end);
    if (match) matches.push(match);
  }
  return matches;
}

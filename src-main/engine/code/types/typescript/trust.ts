import type { Change } from '../../../change/index.ts';
import type { CheckerError, Trust } from '../checker.ts';
import { findCallee, textBefore } from '../findings.ts';
import { lineReader } from '../new-errors.ts';
import { wordPattern, type IncompleteTypes } from './incomplete-types.ts';

const codes = (...numbers: number[]): ReadonlySet<string> => new Set(numbers.map((code) => `TS${code}`));

/** A module or a library's globals were not found. The quick rules say whether the change is to blame for that. */
const NOT_FOUND = codes(
  ...[2307, 2664, 2688, 2732, 2792, 2875, 2882, 6053, 6142, 6263, 7016, 7026],
  ...[2580, 2581, 2582, 2583, 2584, 2591, 2592, 2593, 2867, 2868],
);

/** These depend on the compiler's version, or on options that Assay replaces. */
const ABOUT_SETUP = codes(
  ...[1192, 1202, 1203, 1206, 1238, 1239, 1240, 1241, 1259, 1270, 1271, 1540, 2306, 2497, 2550, 2578],
  ...[2589, 2590, 2686, 2859, 2874, 2879, 2880, 17004],
);

/** A value from an absent library is `any`, and nothing can be inferred from it. */
const FROM_LOST_INFERENCE = codes(
  ...[2347, 2503, 2571, 2683, 2698, 2700, 2709, 2749, 2833, 18046],
  ...[7005, 7006, 7008, 7010, 7011, 7015, 7017, 7018, 7019, 7022, 7023, 7024, 7031, 7034, 7052, 7053],
);

/** An absent library's type guards and assertions narrow nothing, and its `exit()` seems to return. */
const FROM_LOST_NARROWING = codes(2355, 2366, 2454, 2531, 2532, 2533, 2534, 2722, 7030, 18047, 18048, 18049);

const UNKNOWN_NAME = codes(2304, 2552, 18004);
const NOT_EXPORTED = codes(2305, 2614, 2694, 2724);
/** These list a type's keys, and do not name the type. */
const UNKNOWN_KEY = codes(2344, 2536);
/** These name no type, though an absent supertype causes them. */
const NO_SUPERTYPE = codes(2335, 2377, 2607, 2786, 4112, 4113, 4117);

const TYPE_NAME = /\b[A-Z][\w$]*/g;
/** What the compiler makes of a type that it could not work out. */
const LOST_TYPE =
  /'(unknown|never|\{\}|any)(\[\])?'|[<(]unknown\b|, unknown>|: unknown;|string \| number \| symbol/;
/** Node's types change these, in a project that also has the browser's. */
const NODE_GLOBALS = /globalThis|ImportMeta|'(un|has)?ref'|'refresh' .* 'number'/i;

export interface Evidence {
  change: Change;
  /** Some library that the project declares or imports is not installed. */
  lacksLibraries: boolean;
  /** All that the compiler reported in the project, on the tip. */
  errors: readonly CheckerError[];
  types: IncompleteTypes;
}

export const isAboutAbsentCode = ({ code }: CheckerError): boolean => NOT_FOUND.has(code);

/** The types whose members the error is about. For a missing property, that is the value's type alone. */
function listTypeNames({ message }: CheckerError): string[] {
  const deepest = message.split('\n').at(-1) ?? '';
  const compared = deepest.replace(/ but required in type .*| is missing the following properties .*/, '');
  const quoted = compared.match(/'.*'/)?.[0].replace(/\{.*\}/g, '') ?? '';
  return quoted.match(TYPE_NAME) ?? [];
}

/** A name may be an absent library's global. It is not if the file had it before, or the repository exports it. */
async function judgeUnknownName(
  { change, types }: Evidence,
  { path, missingName = '' }: CheckerError,
): Promise<Trust> {
  const word = wordPattern(missingName);
  const file = change.files.find((one) => one.path === path);
  const before = (await change.base.readText(file?.oldPath ?? path)) ?? '';
  const wasDeclared = new RegExp(
    `\\b(import\\b[^;'"]*?|(const|let|var|function|class|type|interface|enum) )\\b${word}`,
  );
  const isExported = new RegExp(`^export [a-z ]+ ${word}`, 'm');
  return wasDeclared.test(before) || (await types.findFiles(isExported)).length > 0
    ? 'anywhere'
    : 'on-unchanged-lines';
}

async function reexportsAbsentModule({ change, errors }: Evidence): Promise<boolean> {
  const readLines = lineReader(change.tip);
  for (const { path, line } of errors.filter(isAboutAbsentCode))
    if (/^\s*export (type )?\* from/.test((await readLines(path))[line - 1] ?? '')) return true;
  return false;
}

async function judgeWithoutLibraries(evidence: Evidence, error: CheckerError): Promise<Trust> {
  const { change, errors, types } = evidence;
  const { path, code, message, missingName } = error;
  const deepest = message.split('\n').at(-1) ?? '';
  if (FROM_LOST_INFERENCE.has(code) || NO_SUPERTYPE.has(code)) return 'never';
  // Type arguments do not decide which members a named type has.
  const subject = deepest.replace(/( does not exist [io]n type '\w+)<.*/, '$1');
  if (LOST_TYPE.test(subject) || NODE_GLOBALS.test(deepest)) return 'never';
  if (UNKNOWN_NAME.has(code)) return judgeUnknownName(evidence, error);
  if (NOT_EXPORTED.has(code) || deepest.includes("'typeof import("))
    return (await reexportsAbsentModule(evidence)) ? 'on-unchanged-lines' : 'anywhere';

  const names = listTypeNames(error);
  const lines = await lineReader(change.tip)(path);
  if (UNKNOWN_KEY.has(code)) names.push(...(lines[error.line - 1]?.match(TYPE_NAME) ?? []));
  // A class inherits its constructor.
  if (message.startsWith('Expected 0 arguments')) names.push(findCallee(textBefore(lines, error)) ?? '');
  if (await types.includes(names.filter(Boolean))) return 'never';
  const receiver = missingName && /on type '(\w+)/.exec(deepest)?.[1];
  if (receiver && (await types.isLibraryGlobal(receiver))) return 'on-unchanged-lines';

  const isOfUnion = /^(?:Argument of type|Type|Property '.*?' does not exist on type) '[^']* \| /m.test(
    message,
  );
  const isOfOneMember =
    /^(Type '(undefined|null)'|Property '.*' does not exist on)/.test(deepest) && deepest !== message;
  const mayBeNarrowed = FROM_LOST_NARROWING.has(code) || isOfUnion || isOfOneMember;
  const usesAbsentCode = errors.some((other) => other.path === path && isAboutAbsentCode(other));
  return mayBeNarrowed && usesAbsentCode ? 'in-unchanged-files' : 'anywhere';
}

export async function judgeError(evidence: Evidence, error: CheckerError): Promise<Trust> {
  const { code, message } = error;
  if (error.isSyntax) return 'anywhere';
  // A module such as `*.vue` is only a placeholder for files that another compiler reads.
  if (NOT_FOUND.has(code) || ABOUT_SETUP.has(code) || message.includes(`'"*`)) return 'never';
  return evidence.lacksLibraries ? judgeWithoutLibraries(evidence, error) : 'anywhere';
}

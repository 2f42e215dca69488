import type { Snapshot } from '../../../change/index.ts';
import { grepTree } from '../../../git/index.ts';
import { isTestFile } from '../../languages/index.ts';
import type { RuleContext } from '../../rules/index.ts';
import { moduleWordOf } from '../affected-files.ts';
import type { CheckerError, Trust } from '../checker.ts';
import { lineReader } from '../new-errors.ts';

/** A value of the wrong type. Python runs such code, and it may or may not fail. */
const MISMATCHES = new Set([
  'reportArgumentType',
  'reportAssignmentType',
  'reportReturnType',
  'reportOperatorIssue',
  'reportIndexIssue',
  'reportGeneralTypeIssues',
]);
const REPORTED =
  /^(syntax|report(UndefinedVariable|AttributeAccessIssue|CallIssue|AbstractUsage|Optional\w+))$/;

/** These fail whenever the line runs. */
const WRONG_CALL =
  /^(Arguments? missing|No parameter named|Expected \d+ (more )?positional|Parameter ".*" is already)/;

/** The type of the value, in a message about a mismatch. */
const ACTUAL_TYPE =
  /^(?:Argument of type|Type|Operator ".*?" not supported for types?) "(.*)"|^"(.*?)" is not/;
/** Pyright has inferred several possible types, or part of one. Other checkers, and the author, often know better. */
const UNCERTAIN_TYPE = /\||\*|@|\b(Unknown|object|None|Never)\b|(?<!Literal)\[|->/;

/** The class of a value that is filled in later, or that a decorator has replaced. */
const PLACEHOLDER_CLASS = /for class "(None|object|FunctionType|MethodType|ModuleType|type\b.*|.*->.*)"/;

export const isReported = ({ code }: CheckerError): boolean => MISMATCHES.has(code) || REPORTED.test(code);

function judgeMismatch({ path, message }: CheckerError): Trust {
  const found = ACTUAL_TYPE.exec(message);
  const actual = (found?.[1] ?? found?.[2])?.split(/" (?:cannot be|is not) assign/)[0];
  if (actual === undefined || UNCERTAIN_TYPE.test(actual)) return 'in-unchanged-files';
  // Tests pass stand-ins and wrong values on purpose.
  return isTestFile(path) ? 'on-unchanged-lines' : 'anywhere';
}

async function isDefinedSomewhere({ repo, tree }: Snapshot, name: string): Promise<boolean> {
  const pattern = `def ${name}\\(|[ .]${name} *(:|=[^=])|["']${name}["']`;
  for await (const { path } of grepTree(repo.git, tree, { pattern, ignoreCase: false, under: '' }))
    if (/\.pyi?$/.test(path)) return true;
  return false;
}

/** Most Python projects never run Pyright, so only the errors that show a real fault count in new code. */
export async function judgeError({ change, symbols }: RuleContext, error: CheckerError): Promise<Trust> {
  const { path, line, column, code, message, missingName } = error;
  if (await symbols.tip.toleratesFailure(path, line)) return 'never';
  if (error.isSyntax) return 'anywhere';
  if (MISMATCHES.has(code)) return judgeMismatch(error);
  if (code === 'reportCallIssue') return WRONG_CALL.test(message) ? 'anywhere' : 'in-unchanged-files';
  if (code === 'reportAbstractUsage') return 'on-unchanged-lines';
  if (missingName === undefined) return 'in-unchanged-files';

  const lines = await lineReader(change.tip)(path);
  if (code === 'reportUndefinedVariable') {
    return lines.some((one) => /^from \S+ import \*/.test(one)) ? 'on-unchanged-lines' : 'anywhere';
  }
  // Any object can gain an attribute.
  const isAssigned = /^\w+\s*=(?!=)/.test(lines[line - 1]?.slice(column - 1) ?? '');
  if (isAssigned) return 'never';
  if (!message.startsWith('Cannot access')) {
    // A module's names may be compiled, generated or computed. `unresolved-reference` knows which of the repository's are.
    const [, module] = /of module "(\w+)/.exec(message) ?? [];
    const isOwn = !module || (await change.tip.list()).keys().some((one) => moduleWordOf(one) === module);
    return isOwn ? 'on-unchanged-lines' : 'anywhere';
  }
  if (PLACEHOLDER_CLASS.test(message)) return 'in-unchanged-files';
  // Without annotations the receiver's class is a guess: it may be a subclass, or the class that a mixin is part of.
  const enclosing = await symbols.tip.enclosing(path, line);
  const isGuessed = enclosing !== null && !/->|: \w/.test(enclosing.signature);
  return isGuessed && (await isDefinedSomewhere(change.tip, missingName)) ? 'on-unchanged-lines' : 'anywhere';
}

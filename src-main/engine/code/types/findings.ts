import { isRequired, type Finding } from '#contract/finding.ts';
import { qualifiedName, type CodeSymbol, type SymbolChange } from '#contract/symbols.ts';
import { count } from '#contract/wording.ts';
import { hashAnchor } from '../../change/index.ts';
import { languageOf } from '../languages/index.ts';
import { causeOfSymbol, TYPE_ERROR, type RuleContext } from '../rules/index.ts';
import type { CheckerError } from './checker.ts';
import { lineReader } from './new-errors.ts';

/** For one cause in one file. The last of them counts the rest. */
const MAX_SHOWN = 10;
/** In a title. The body then has the whole message. */
const MAX_TYPE_LENGTH = 48;
const MAX_BODY_LENGTH = 1200;
const LINES_OF_A_CALL = 30;

/** The quick rules that can report the same fault as a type checker. */
const OVERLAPPING_RULES = new Set(['broken-reference', 'unresolved-reference', 'undeclared-dependency']);
const SYNTAX_RULES = new Set(['syntax-error', 'conflict-marker']);

/** Its id is the hash of its anchor. It is cached, so it does not keep the line that it quotes. */
export interface TypeFinding extends Finding {
  /** Used to tell whether a quick rule has reported the same fault, and then dropped. */
  error: Pick<CheckerError, 'missingName' | 'isSyntax'>;
}

const shorten = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1).toWellFormed()}…` : text;

/** Checkers put names and types in quotes. A finding puts them in backticks. */
const withCodeSpans = (text: string): string =>
  text.replace(/(?<!\w)(['"])(\{[^`\n]*?\}[^`'\n]*|[^`\n]+?)\1(?=[\s.,;:?)]|$)/g, '`$2`');

/** The name before the innermost bracket that is still open at the end of `text`. */
export function findCallee(text: string): string | undefined {
  let depth = 0;
  for (const { 0: bracket, 1: name } of [...text.matchAll(/(?<![\w$])([\w$]*)\(|\)/g)].reverse()) {
    depth += bracket === ')' ? 1 : -1;
    if (depth < 0) return name;
  }
  return undefined;
}

export function textBefore(lines: readonly string[], { line, column }: CheckerError): string {
  const above = lines.slice(Math.max(0, line - LINES_OF_A_CALL), line - 1);
  return [...above, lines[line - 1]?.slice(0, column - 1)].join('\n');
}

/** The names that an error may be about, likeliest first. */
function namesIn(error: CheckerError, lines: readonly string[]): (string | undefined)[] {
  if (error.missingName) return [error.missingName];
  const atError = /^(?:new |await )?(?:[\w$#]+[?!]?\.)*([\w$#]+)/.exec(
    lines[error.line - 1]?.slice(error.column - 1) ?? '',
  );
  const inMessage = [...error.message.matchAll(/['"]([\w$]+)['"]/g)].map(([, name]) => name);
  return [findCallee(textBefore(lines, error)), atError?.[1], ...inMessage];
}

/** A change to a function's body leaves its declared type alone. A constructor is called by its class's name. */
function indexByName(changes: readonly SymbolChange[]): Map<string | undefined, CodeSymbol[]> {
  const altered = changes.flatMap(({ kind, base }) =>
    base && (kind !== 'body' || !/function|method|constructor/.test(base.kind)) ? base : [],
  );
  return Map.groupBy(altered, ({ name, kind, container }) =>
    kind === 'constructor' ? container?.split('.').at(-1) : name,
  );
}

/** A missing name is one fault wherever it is used. Other messages are alike by chance, so their subject counts too. */
function causeOfMessage(error: CheckerError, lines: readonly string[]): string {
  const { code, path, message, missingName } = error;
  const subject = missingName
    ? { path: '', symbol: '' }
    : { path, symbol: namesIn(error, lines).find(Boolean) ?? '' };
  return hashAnchor(code, { ...subject, quote: message });
}

/** At most one finding for a line. */
export async function describeErrors(
  { change, symbols }: RuleContext,
  checkerName: string,
  errors: readonly CheckerError[],
): Promise<TypeFinding[]> {
  if (errors.length === 0) return [];
  const changed = indexByName((await symbols.diff()).files.flatMap(({ changes }) => changes));
  const readLines = lineReader(change.tip);
  const findings = new Map<string, TypeFinding>();
  for (const error of errors) {
    const { path, line, code, message, missingName, isSyntax } = error;
    const lines = await readLines(path);
    const [first = '', ...details] = message.split('\n').map((one) => withCodeSpans(one.trim()));
    const altered = namesIn(error, lines)
      .flatMap((name) => changed.get(name) ?? [])
      .find((symbol) => languageOf(symbol.path)?.family === languageOf(path)?.family);
    const cause = altered ? causeOfSymbol(altered) : causeOfMessage(error, lines);
    const enclosing = await symbols.tip.enclosing(path, line);
    const title = first.replace(/`(.+?)`/g, (_, type: string) => `\`${shorten(type, MAX_TYPE_LENGTH)}\``);
    const explanation = [...(title === first ? [] : [first]), ...details].join('\n');
    const origin = `${checkerName} reports this (${code}) with the change, and not without it.`;
    const blame = altered ? ` The change alters \`${qualifiedName(altered)}\` in ${altered.path}.` : '';
    const key = `${path}:${line}`;
    if (findings.has(key)) continue;
    const symbol = enclosing ? qualifiedName(enclosing) : '';
    findings.set(key, {
      id: hashAnchor(TYPE_ERROR.name, { path, symbol, quote: `${code} ${lines[line - 1] ?? ''}` }),
      rule: TYPE_ERROR.name,
      source: 'static',
      severity: 'warning',
      path,
      side: 'tip',
      line,
      endLine: line,
      title: title.replace(/\.$/, ''),
      body: [shorten(explanation, MAX_BODY_LENGTH), origin + blame].filter(Boolean).join('\n\n'),
      cause,
      error: { missingName, isSyntax },
    });
  }
  return [...Map.groupBy(findings.values(), ({ path, cause }) => `${cause} ${path}`).values()].flatMap(
    (alike) =>
      alike.slice(0, MAX_SHOWN).map((finding, index) => {
        const unlisted = index === MAX_SHOWN - 1 ? alike.length - MAX_SHOWN : 0;
        const rest = unlisted > 0 ? ` The same holds for ${count(unlisted, 'later line')} in this file.` : '';
        return { ...finding, body: finding.body + rest };
      }),
  );
}

function isSameFault(quick: Finding, { path, line, cause, error }: TypeFinding): boolean {
  if (quick.path !== path) return false;
  if (SYNTAX_RULES.has(quick.rule)) return error.isSyntax === true;
  if (!OVERLAPPING_RULES.has(quick.rule)) return false;
  const namesIt = error.missingName !== undefined && quick.title.includes(`\`${error.missingName}\``);
  return quick.line === line || (isRequired(quick) && (quick.cause === cause || namesIt));
}

/** Where both see one fault, the quick rule's finding stays, unless it was only a question that the checker answers. */
export function mergeWithQuickFindings(
  quick: readonly Finding[],
  typed: readonly TypeFinding[],
): { kept: Finding[]; added: Finding[] } {
  const answered = new Set<Finding>();
  const added = typed.flatMap((finding): Finding[] => {
    const { error, ...draft } = finding;
    const same = quick.filter((one) => isSameFault(one, finding));
    if (same.some((one) => isRequired(one) || SYNTAX_RULES.has(one.rule))) return [];
    for (const question of same) answered.add(question);
    return [{ ...draft, cause: same[0]?.cause ?? draft.cause }];
  });
  return { kept: quick.filter((one) => !answered.has(one)), added };
}

import { capitalised, listSome } from '#contract/wording.ts';
import { addedLines, exclusionOf, type DiffedFile } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import { LOCK_FORMATS } from '../dependencies/index.ts';
import { isTestFile, nameOf } from '../languages/index.ts';
import { findDataError, isDataFile } from './data-syntax.ts';
import { isSample, isSupportCode, isVendored } from './paths.ts';
import type { RuleContext, RuleFinding, RuleResult, StaticRule } from './rule.ts';

/** A longer data file is not written by hand, and would hold up the review. */
const LONGEST_DATA = 1_000_000;
/** An unresolved conflict has a finding of its own. */
const CONFLICT = /^<{7} /m;

const titleFor = (file: DiffedFile): string =>
  file.base ? 'This file no longer parses' : 'This new file does not parse';

async function reportDataError(
  { change }: RuleContext,
  file: DiffedFile,
): Promise<RuleFinding[] | 'tooLong'> {
  const { path, oldPath = path } = file;
  const isTestInput = isSample(path) || isTestFile(path) || isVendored(path);
  if (file.kind !== 'text' || LOCK_FORMATS.has(nameOf(path)) || (isTestInput && !file.base)) return [];
  const text = await change.tip.readText(path);
  if (text === null || CONFLICT.test(text)) return [];
  if (text.length > LONGEST_DATA) return 'tooLong';
  const error = await findDataError(path, text);
  if (!error || (error.isTolerated && isSupportCode(path))) return [];
  const old = file.base && (await findDataError(oldPath, (await change.base.readText(oldPath)) ?? ''));
  if (old && (error.isTolerated || !old.isTolerated)) return [];

  const lines = splitLines(text);
  const line = Math.max(1, Math.min(error.line, lines.length));
  const severity = error.isTolerated ? 'suggestion' : file.base ? 'critical' : 'warning';
  return [
    {
      severity: isTestInput ? 'question' : severity,
      path,
      line,
      title: error.isTolerated ? error.message : titleFor(file),
      body: error.isTolerated
        ? `Some ${error.format} readers reject the file, and the others drop one of the values.`
        : `It is not valid ${error.format}. ${capitalised(error.message)}.${isTestInput ? ' Is that what a test needs?' : ''}`,
      quote: lines[line - 1] ?? '',
    },
  ];
}

/** Grammars reject some valid code, so this only asks, and only about a file that parsed before. */
async function reportCodeError({ change, symbols }: RuleContext, file: DiffedFile): Promise<RuleFinding[]> {
  const errors = file.kind === 'text' && file.tip ? await symbols.tip.syntaxErrors(file.path) : null;
  if (!errors?.[0] || (await exclusionOf(change, file))) return [];
  const wasClean = file.base
    ? (await symbols.base.syntaxErrors(file.oldPath ?? file.path))?.length === 0
    : !isSample(file.path);
  const text = (await change.tip.readText(file.path)) ?? '';
  if (!wasClean || CONFLICT.test(text)) return [];

  const added = addedLines(file);
  const lines = splitLines(text);
  const error = errors.find((one) => added.has(one.line)) ?? errors[0];
  const line = Math.max(1, Math.min(error.line, lines.length));
  return [
    {
      severity: 'question',
      path: file.path,
      line,
      title: titleFor(file),
      body: `The parser stops near column ${error.column}. Is that a mistake, or syntax that Assay's grammar does not know?`,
      quote: lines[line - 1] ?? '',
    },
  ];
}

async function findSyntaxErrors(context: RuleContext): Promise<RuleResult> {
  // Parses the changed files together, on every core.
  await context.symbols.compare();
  const findings: RuleFinding[] = [];
  const tooLong: string[] = [];
  for (const file of context.change.files) {
    const found = await (isDataFile(file.path) ? reportDataError : reportCodeError)(context, file);
    if (found === 'tooLong') tooLong.push(file.path);
    else findings.push(...found);
  }
  const note = `The syntax of ${listSome(tooLong)} was not checked: the limit for a data file is 1 MB.`;
  return { findings, notes: tooLong.length > 0 ? [note] : [] };
}

export const syntaxError: StaticRule = {
  name: 'syntax-error',
  description: 'The change leaves a file that does not parse.',
  run: findSyntaxErrors,
};

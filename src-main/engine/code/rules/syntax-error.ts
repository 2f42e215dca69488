import { addedLines, exclusionOf, type DiffedFile } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import type { RuleContext, RuleFinding, RuleResult, StaticRule } from './rule.ts';

/** Where code is often broken on purpose, or is a template for code. */
const SAMPLE_FOLDER = /(^|\/)_*(fixtures?|testdata|samples|snapshots|templates?)_*\//;

async function reportSyntaxError({ change, symbols }: RuleContext, file: DiffedFile): Promise<RuleFinding[]> {
  const errors = file.kind === 'text' && file.tip ? await symbols.tip.syntaxErrors(file.path) : null;
  if (!errors?.[0] || (await exclusionOf(change, file))) return [];
  const wasClean = file.base
    ? (await symbols.base.syntaxErrors(file.oldPath ?? file.path))?.length === 0
    : !SAMPLE_FOLDER.test(file.path);
  const text = (await change.tip.readText(file.path)) ?? '';
  // An unresolved conflict has a finding of its own.
  if (!wasClean || /^<{7} /m.test(text)) return [];

  const added = addedLines(file);
  const lines = splitLines(text);
  const error = errors.find((one) => added.has(one.line)) ?? errors[0];
  const line = Math.max(1, Math.min(error.line, lines.length));
  return [
    {
      severity: 'question',
      path: file.path,
      line,
      title: file.base ? 'This file no longer parses' : 'This new file does not parse',
      body: `The parser loses its way near column ${error.column}. Is that a mistake, or syntax that Assay's grammar does not know?`,
      quote: lines[line - 1] ?? '',
    },
  ];
}

/** Grammars reject some valid code, so this only asks, and only about a file that parsed before. */
async function findSyntaxErrors(context: RuleContext): Promise<RuleResult> {
  // Parses the changed files together, on every core.
  await context.symbols.diff();
  const findings: RuleFinding[] = [];
  for (const file of context.change.files) findings.push(...(await reportSyntaxError(context, file)));
  return { findings };
}

export const syntaxError: StaticRule = {
  name: 'syntax-error',
  description: 'The change leaves a file that does not parse.',
  run: findSyntaxErrors,
};

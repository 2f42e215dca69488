import { addedLines, exclusionOf, type DiffedFile, type FindingDraft } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import type { CheckContext, CheckResult } from './check.ts';

/** Where code is often broken on purpose, or is a template for code. */
const SAMPLE_FOLDER = /(^|\/)_*(fixtures?|testdata|samples|snapshots|templates?)_*\//;

async function findingIn({ change, symbols }: CheckContext, file: DiffedFile): Promise<FindingDraft[]> {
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
      rule: 'syntax-error',
      source: 'static',
      severity: 'question',
      path: file.path,
      side: 'tip',
      line,
      endLine: line,
      title: file.base ? 'This file no longer parses' : 'This new file does not parse',
      body: `The parser loses its way near column ${error.column}. Is that a mistake, or syntax that Assay's grammar does not know?`,
      symbol: '',
      quote: lines[line - 1] ?? '',
    },
  ];
}

/** Grammars reject some valid code, so this only asks, and only about a file that parsed before. */
export async function syntaxError(context: CheckContext): Promise<CheckResult> {
  // Parses the changed files together, on every core.
  await context.symbols.diff();
  const findings: FindingDraft[] = [];
  for (const file of context.change.files) findings.push(...(await findingIn(context, file)));
  return { findings };
}

import type { Side } from '#contract/change.ts';
import type { DefinitionLink } from '#contract/finding.ts';
import type { CodeSymbol, Place } from '#contract/symbols.ts';
import type { Break } from './diagnosis.ts';

const WORD = /[\p{L}\p{N}_$]+/gu;

const linkTo = ({ name, path, line, column }: CodeSymbol, side: Side): DefinitionLink => ({
  name,
  side,
  path,
  line,
  column,
});

/** The definition on the base, and then what it became on the tip. Empty where a whole file is the cause. */
export function linkDefinitions({ cause }: Break): DefinitionLink[] {
  if (cause.kind === 'module') return [];
  return [linkTo(cause.was, 'base'), ...(cause.now ? [linkTo(cause.now, 'tip')] : [])];
}

/** The nearest break in the file that is about the word at `place`. `lineText` is the line that holds it. */
export function findBreakAt(
  breaks: readonly Break[],
  { path, line, column }: Place,
  lineText: string,
): Break | undefined {
  const word = lineText
    .matchAll(WORD)
    .find(({ 0: text, index }) => index < column && column <= index + text.length + 1)?.[0];
  return breaks
    .filter((one) => one.path === path && one.cause.kind === 'gone')
    .filter(({ name }) => word !== undefined && name.match(WORD)?.at(-1) === word)
    .sort((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line))[0];
}

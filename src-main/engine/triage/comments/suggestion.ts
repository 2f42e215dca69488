import type { FindingFix } from '#contract/finding.ts';
import type { Lines } from '../../change/index.ts';
import { hunksOf } from '../fixes/index.ts';

const ended = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

/** The edit that puts `suggestion` in place of some of a file's lines, with as many neighbours as make it unique. */
export function fixOfSuggestion(
  path: string,
  lines: readonly string[],
  { line, endLine }: Lines,
  suggestion: string,
): FindingFix {
  const whole = `\n${ended(lines)}`;
  const around = (margin: number, middle: string): string =>
    ended(lines.slice(Math.max(line - 1 - margin, 0), line - 1)) +
    middle +
    ended(lines.slice(endLine, endLine + margin));
  const replaced = ended(lines.slice(line - 1, endLine));
  const isUnique = (search: string): boolean =>
    whole.indexOf(`\n${search}`) === whole.lastIndexOf(`\n${search}`);
  let margin = 0;
  while (!isUnique(around(margin, replaced))) margin = margin * 2 + 1;
  return {
    state: 'applies',
    edits: [{ path, search: around(margin, replaced), replace: around(margin, suggestion) }],
    diff: hunksOf({ path, before: ended(lines), after: around(lines.length, suggestion) }),
  };
}

import type { Finding } from '#contract/finding.ts';
import { placeOf } from '#contract/review-wording.ts';
import { fenced, numbered } from '../../models/tools/index.ts';
import { splitLines } from '../../git/index.ts';
import { versionOf, type Material } from '../prepare/material.ts';
import { paragraphs } from '../prompts.ts';

const CONTEXT_LINES = 15;
const MAX_LINES = 120;
const MAX_LINE_CHARACTERS = 400;

export function describeClaim(finding: Finding): string {
  const { severity, title, body, scenario, side } = finding;
  const heading = `${title} (${severity}, ${placeOf(finding)}${side === 'base' ? ' at the base' : ''})`;
  return [heading, body, scenario && `Scenario: ${scenario}`].filter(Boolean).join('\n');
}

/** The code around a finding, with the changed lines marked. */
export async function codeAround(
  { source }: Material,
  { path, side, line, endLine, code }: Finding,
): Promise<string> {
  const read = await source.read(side, path);
  if (line === null || !('text' in read))
    return code ? paragraphs(`# Quoted from ${path}`, fenced(code)) : '';
  const edits = source.changedFile(path)?.hunks.flatMap((hunk) => hunk.edits) ?? [];
  const isChanged = (at: number): boolean =>
    edits.some((edit) => at >= edit[`${side}Start`] && at < edit[`${side}Start`] + edit[`${side}Count`]);
  const mark = side === 'tip' ? '+' : '-';
  const first = Math.max(1, line - CONTEXT_LINES);
  const lines = splitLines(read.text).slice(
    first - 1,
    Math.min((endLine ?? line) + CONTEXT_LINES, first + MAX_LINES),
  );
  const rows = numbered(lines, first).map(
    (row, offset) => (isChanged(first + offset) ? mark : ' ') + row.slice(0, MAX_LINE_CHARACTERS),
  );
  return paragraphs(`# ${path} at the ${side}, with changed lines marked ${mark}`, fenced(rows.join('\n')));
}

/** The versions of a finding's file and of those linked to it: a judgement lapses with any of them. */
export function versionsBehind({ files }: Material, { path, rule }: Finding): string[] {
  // Any file may meet a requirement.
  const file = rule === 'requirements' ? undefined : files.find((one) => one.path === path);
  return (file ? [file, ...file.uses, ...files.filter(({ uses }) => uses.includes(file))] : files).map(
    versionOf,
  );
}

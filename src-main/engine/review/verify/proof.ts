import type { Finding } from '#contract/finding.ts';
import { placeOf } from '#contract/review-wording.ts';
import type { Source } from '../../models/tools/index.ts';
import type { Cited } from '../passes/answers.ts';
import { locate } from '../passes/locate.ts';
import { isProse } from '../prepare/material.ts';

/** From a comment's mark to the end of its line. Code that is taken for one only leaves a finding standing. */
const COMMENT_TEXT = /(^[ \t]*\*|(?<=^|[\s;])(\/\/|\/\*|#+[ \t]|--[ \t]|<!--)).*/gm;

const blankComments = (text: string): string =>
  text.replace(COMMENT_TEXT, (comment) => ' '.repeat(comment.length));

/**
 * The place of a line that is offered against a finding, as "path:line". Null unless the tip holds it and it is
 * code: a comment that calls the code safe disproves nothing, and neither does a stray bracket.
 */
export async function checkProof(
  source: Source,
  proof: Cited | null | undefined,
  finding: Finding,
): Promise<string | null> {
  if (!proof || !/\w{2}/.test(proof.quote)) return null;
  const found = await locate(source, { ...proof, line: proof.line ?? 1 }, ['tip']);
  if (!found?.span) return null;
  const isCode = isProse(found.path)
    ? found.path === finding.path
    : /\w{2}/.test(blankComments(found.text).slice(found.span.start, found.span.end));
  return isCode ? placeOf({ path: found.path, line: found.span.line }) : null;
}

/** A fault can have been there before only if the change leaves the lines that show it as they were. */
export function standsAtBase(
  source: Source,
  { path, side, line, endLine }: Pick<Finding, 'path' | 'side' | 'line' | 'endLine'>,
): boolean {
  if (side === 'base' || line === null) return false;
  const edits = source.changedFile(path)?.hunks.flatMap((hunk) => hunk.edits) ?? [];
  return !edits.some(
    ({ tipStart, tipCount }) => tipCount > 0 && tipStart <= (endLine ?? line) && line < tipStart + tipCount,
  );
}

/** Doubt makes a question of a finding, and says why. */
export function lowerToQuestion(finding: Finding, doubt: string): void {
  if (finding.severity === 'critical' || finding.severity === 'warning') finding.doubted = finding.severity;
  finding.severity = 'question';
  finding.body = `${finding.body}\n\nIn doubt: ${doubt}`;
}

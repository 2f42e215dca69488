import { addedLines, type DiffedFile } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import type { RuleContext, RuleFinding, RuleResult, StaticRule } from './rule.ts';

// A row of `=` also underlines headings, so it is not matched. SEARCH and REPLACE mark an edit block, not a conflict.
const OPENING = /^<{7}(?! SEARCH\s*$)( |\r?$)/;
const CLOSING = /^>{7}(?! REPLACE\s*$)( \S|\r?$)/;
const FENCE = /^\s*(```|~~~)/;

interface Conflict {
  line: number;
  endLine: number;
  /** Inside a Markdown code block, where it may be an illustration. */
  fenced: boolean;
}

/** A marker whose partner was deleted is a conflict of one line. */
function findConflicts(lines: readonly string[], isMarkdown: boolean): Conflict[] {
  const conflicts: Conflict[] = [];
  let open: Conflict | undefined;
  let fenced = false;
  for (const [index, text] of lines.entries()) {
    const line = index + 1;
    if (isMarkdown && FENCE.test(text)) fenced = !fenced;
    if (OPENING.test(text)) {
      conflicts.push((open = { line, endLine: line, fenced }));
    } else if (CLOSING.test(text)) {
      if (open) open.endLine = line;
      else conflicts.push({ line, endLine: line, fenced });
      open = undefined;
    }
  }
  return conflicts;
}

function reportConflicts(file: DiffedFile, text: string): RuleFinding[] {
  const lines = splitLines(text);
  const added = addedLines(file);
  return findConflicts(lines, /\.(md|mdx|markdown)$/i.test(file.path))
    .filter(({ line, endLine }) => added.has(line) || added.has(endLine))
    .map(({ line, endLine, fenced }) => ({
      severity: fenced ? 'question' : 'critical',
      path: file.path,
      line,
      endLine,
      title: line === endLine ? 'A conflict marker was left in' : 'A merge conflict was left unresolved',
      body: fenced
        ? 'This is inside a code block. Is it an illustration, or what a merge left behind?'
        : 'Keep the lines that belong, and delete the markers.',
      quote: lines.slice(line - 1, endLine).join('\n'),
    }));
}

async function findConflictMarkers({ change }: RuleContext): Promise<RuleResult> {
  const findings: RuleFinding[] = [];
  for (const file of change.files) {
    const text = file.kind === 'text' && file.additions ? await change.tip.readText(file.path) : null;
    if (text && /<{7}|>{7}/.test(text)) findings.push(...reportConflicts(file, text));
  }
  return { findings };
}

export const conflictMarker: StaticRule = {
  name: 'conflict-marker',
  description: 'The change adds an unresolved merge conflict.',
  run: findConflictMarkers,
};

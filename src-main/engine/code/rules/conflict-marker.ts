import { addedLines, type DiffedFile, type FindingDraft } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import type { CheckContext, CheckResult } from './check.ts';

// A row of `=` alone also underlines headings, so it counts only between these. The two labels are an edit block's.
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

function findingsIn(file: DiffedFile, text: string): FindingDraft[] {
  const lines = splitLines(text);
  const added = addedLines(file);
  return findConflicts(lines, /\.(md|mdx|markdown)$/i.test(file.path))
    .filter(({ line, endLine }) => added.has(line) || added.has(endLine))
    .map(({ line, endLine, fenced }) => ({
      rule: 'conflict-marker',
      source: 'static',
      severity: fenced ? 'question' : 'critical',
      path: file.path,
      side: 'tip',
      line,
      endLine,
      title: line === endLine ? 'A conflict marker was left in' : 'A merge conflict was left unresolved',
      body: fenced
        ? 'This is inside a code block. Is it an illustration, or what a merge left behind?'
        : 'Keep the lines that belong, and delete the markers.',
      symbol: '',
      quote: lines.slice(line - 1, endLine).join('\n'),
    }));
}

export async function conflictMarker({ change }: CheckContext): Promise<CheckResult> {
  const findings: FindingDraft[] = [];
  for (const file of change.files) {
    const text = file.kind === 'text' && file.additions ? await change.tip.readText(file.path) : null;
    if (text && /<{7}|>{7}/.test(text)) findings.push(...findingsIn(file, text));
  }
  return { findings };
}

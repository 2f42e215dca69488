import { visit } from 'jsonc-parser';
import { remember } from '#contract/remember.ts';
import { blank } from '../source-text.ts';

interface Piece {
  offset: number;
  length: number;
  text: string;
}

/** IPython's own commands, such as `%time` and `!pip install`. */
const MAGIC_LINE = /^\s*[%!?]/;
/** These take a whole cell that is still Python. Any other `%%` command takes another language. */
const OTHER_LANGUAGE = /^%%(?!time|capture|prun)/;

function listCodeLines(json: string): Piece[] {
  const cells = new Map<unknown, { isCode?: boolean; lines: Piece[] }>();
  let isPython = true;
  visit(json, {
    onLiteralValue(value: unknown, offset, length, _line, _column, getPath) {
      const path = getPath();
      if (path.join() === 'metadata,kernelspec,language') isPython = /python/i.test(String(value));
      if (path[0] !== 'cells') return;
      const cell = remember(cells, path[1], () => ({ lines: [] }));
      if (path[2] === 'cell_type') cell.isCode = value === 'code';
      if (path[2] === 'source') cell.lines.push({ offset, length, text: String(value).trimEnd() });
    },
  });
  return [...cells.values()]
    .filter(({ isCode, lines }) => isPython && isCode && !OTHER_LANGUAGE.test(lines[0]?.text ?? ''))
    .flatMap(({ lines }) => lines);
}

/**
 * Blanks all of a notebook but its code, which Jupyter saves as one JSON string on each line. A cell that is saved as a
 * single string keeps its unindented lines, joined into one.
 */
export function keepNotebookCode(json: string): string {
  let kept = '';
  for (const { offset, length, text } of listCodeLines(json)) {
    const lines = text.split('\n');
    const statements = lines.length === 1 ? lines : lines.filter((line) => /^\w[^#]*[^:,([{#\\]$/.test(line));
    const code = statements
      .map((line) => (MAGIC_LINE.test(line) ? line.replace(/\S.*/, '0') : line))
      .join(';');
    kept += blank(json.slice(kept.length, offset + 1)) + code.padEnd(length - 1);
  }
  return kept;
}

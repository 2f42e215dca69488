import { z } from 'zod';

/** Replaces the one place where `search` occurs. An empty `search` makes a new file. Lines end in `\n`. */
export const editSchema = z.object({ path: z.string(), search: z.string(), replace: z.string() });
export type Edit = z.infer<typeof editSchema>;

export type AnswerSegment =
  | { type: 'markdown'; text: string }
  /** An incomplete block is still arriving, or was cut off: show it, but offer no check and no Apply. */
  | { type: 'edit'; edit: Edit; complete: boolean };

const OPENING = /^(<{7,}) SEARCH\s*$/;
const FENCE = /^\s*(`{3,}|~{3,})[\w+#.-]*\s*$/;

const joinLines = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

/** Models often format a path as code, a heading or a label. Null for a line that reads as a sentence. */
function pathIn(line: string | undefined): string | null {
  const path = (line ?? '')
    .trim()
    .replace(/^#+ |^(\*\*)?(file|path):(\*\*)? /i, '')
    .replace(/:$/, '')
    .replace(/^(\*\*)?`?(.+?)`?(\*\*)?$/, '$2')
    .replace(/^\.\//, '');
  const isBareName = /^\w+$/.test(path) && line?.trim().endsWith(':') === false;
  return isBareName || /^\S*[./]\S*[^\s.]$|^[^\s`][^`,:]*\.\w+$/.test(path) ? path : null;
}

function isInsideFence(lines: readonly string[]): boolean {
  return lines.filter((line) => /^\s*(```|~~~)/.test(line)).length % 2 === 1;
}

/** Takes the block's path, and the code fence that some models put around a block, off the end of `prose`. */
function takeHeading(prose: string[]): { path: string | null; fenced: boolean } {
  let fenced = false;
  const takeFence = (): void => {
    while (prose.at(-1)?.trim() === '') prose.pop();
    if (fenced || !FENCE.test(prose.at(-1) ?? '') || !isInsideFence(prose)) return;
    fenced = true;
    prose.pop();
    takeFence();
  };
  takeFence();
  const path = pathIn(prose.at(-1));
  if (path !== null) prose.pop();
  takeFence();
  return { path, fenced };
}

/**
 * Splits an answer, finished or still streaming, into Markdown and edit blocks. A block is a path on a line
 * of its own, then `<<<<<<< SEARCH`, the old lines, `=======`, the new lines and `>>>>>>> REPLACE`. The three
 * markers have one length, so longer ones can enclose code that holds a conflict marker.
 */
export function splitAnswer(text: string): AnswerSegment[] {
  const lines = text.split(/\r?\n/);
  const segments: AnswerSegment[] = [];
  let prose: string[] = [];
  let path = '';
  let inFence = false;

  const flush = (): void => {
    if (prose.some((line) => line.trim() !== '')) segments.push({ type: 'markdown', text: prose.join('\n') });
    prose = [];
  };

  for (let at = 0; at < lines.length; at += 1) {
    const line = lines[at] ?? '';
    const width = OPENING.exec(line)?.[1]?.length;
    if (width === undefined) {
      if (inFence && FENCE.test(line)) inFence = false;
      else prose.push(line);
      continue;
    }
    const heading = takeHeading(prose);
    inFence ||= heading.fenced;
    path = heading.path ?? path;
    flush();

    const rest = lines.slice(at + 1);
    const end = rest.findIndex((other) => other.trimEnd() === `${'>'.repeat(width)} REPLACE`);
    const body = end < 0 ? rest : rest.slice(0, end);
    const divider = body.findIndex((other) => other.trimEnd() === '='.repeat(width));
    const search = joinLines(divider < 0 ? body : body.slice(0, divider));
    const replace = joinLines(divider < 0 ? [] : body.slice(divider + 1));
    segments.push({ type: 'edit', edit: { path, search, replace }, complete: end >= 0 && divider >= 0 });
    at += body.length + 1;
  }
  flush();
  return segments;
}

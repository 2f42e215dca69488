import { lexer, walkTokens } from 'marked';
import { printable, printableName } from '#contract/printable.ts';
import { fenceFor } from '#contract/wording.ts';

// Text from a model or a repository enters a report only through these functions. It never starts a line of
// its own, so it can forge no heading or verdict, for a Markdown parser or for `grep`.

const LINE_BREAK = /\r\n|[\n\u2028\u2029]/;
const CODE_SPAN = /(?<!`)`([^`]+)`(?!`)/;
const FENCED_BLOCK = /^ {0,3}```.*\n([^]*?)\n {0,3}```[ \t]*$/m;
/** An underscore between letters or digits, as in `snake_case`, marks nothing. */
const MARKUP = /[\\*[\]<|~$]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
/** A bare address becomes a link that swallows the escapes and the backtick after it. */
const AUTOLINK = /:(?=\/\/)|(?<=www)\./gi;
/** GitHub looks for mentions after rendering, so no escape stops one. A zero-width space does. */
const MENTION = /(?<![a-z\d])@(?=[a-z\d])/gi;
const BLOCK_MARKER = /^[#>+=:-]|(?<=^\d+)[.)]/;
/** The start of an HTML tag, the marks of a large heading, or the line that makes a heading of the one above. */
const TAG_OR_HEADING =
  /(?<!\\)<(?!https?:)(?=[a-z/!?])|(?<=^[ >]*)#{1,3}(?=\s)|(?<=\S *\n {0,3})(?=(?:=+|-+) *$)/gim;

function oneLine(text: string): string {
  return printable(text.split(LINE_BREAK).join(' ')).trim();
}

/** A path, a name or a command. */
export function code(text: string): string {
  const shown = oneLine(printableName(text)) || ' ';
  const [fence, pad] = [fenceFor(shown, 1), shown.includes('`') ? ' ' : ''];
  return `${fence}${pad}${shown}${pad}${fence}`;
}

/** A sentence on one line. Its code spans stay, and all other markup shows as written. */
export function inline(text: string): string {
  return oneLine(text)
    .split(CODE_SPAN)
    .map((part, index) =>
      index % 2
        ? `\`${part}\``
        : part
            .replace(MARKUP, '\\$&')
            .replace(AUTOLINK, '\\$&')
            .replaceAll('`', '&#96;')
            .replace(MENTION, '@&#8203;'),
    )
    .join('')
    .replace(BLOCK_MARKER, '\\$&');
}

function fenced(text: string, language: string): string[] {
  const fence = fenceFor(text, 3);
  return [fence + language, ...text.trimEnd().split(LINE_BREAK).map(printable), fence];
}

function quoted(lines: readonly string[]): string {
  return lines.map((line) => (line === '' ? '>' : `> ${line}`)).join('\n');
}

/** Paragraphs, which may hold fenced code. */
export function prose(text: string): string {
  const parts = text.trim().split(FENCED_BLOCK);
  return quoted(
    parts.flatMap((part, index) => (index % 2 ? fenced(part, '') : part.split(LINE_BREAK).map(inline))),
  );
}

/** The offsets of each line of code in a Markdown text, inline or in a block. */
function findCodeRanges(markdown: string): [start: number, end: number][] {
  const ranges: [number, number][] = [];
  void walkTokens(lexer(markdown), ({ type, raw }) => {
    for (const line of type === 'code' || type === 'codespan' ? raw.split('\n') : []) {
      const start = markdown.indexOf(line.trim(), ranges.at(-1)?.[1]);
      if (start >= 0) ranges.push([start, start + line.trim().length]);
    }
  });
  return ranges;
}

/**
 * The reviewer's own Markdown, which keeps its formatting. HTML shows as written, as it does in the window, and
 * headings go below the levels that the report uses.
 */
export function ownMarkdown(text: string): string {
  const markdown = text.trimEnd().split(LINE_BREAK).map(printable).join('\n');
  const ranges = findCodeRanges(markdown);
  const safe = markdown.replace(TAG_OR_HEADING, (found, at: number) => {
    if (ranges.some(([start, end]) => at >= start && at < end)) return found;
    return found === '<' ? '\\<' : found === '' ? '\n' : '####';
  });
  return quoted(safe.split('\n'));
}

/** Code or a command's output, exactly as it is. */
export function verbatim(text: string, language = 'text'): string {
  return quoted(fenced(text, language));
}

/** Items are Markdown already. Empty for no items. */
export function list(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

/** `summary` is Assay's own text. */
export const collapsed = (summary: string, markdown: string): string =>
  `<details><summary>${summary}</summary>\n\n${markdown}\n\n</details>`;

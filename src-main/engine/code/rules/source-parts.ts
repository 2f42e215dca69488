import { languageOf } from '../languages/index.ts';
import { blank } from '../languages/source-text.ts';

/** Three views of one text. Each has the text's length and line breaks, and spaces for what it leaves out. */
export interface SourceParts {
  /** Without comments, and with nothing between a string's quotes. */
  code: string;
  withStrings: string;
  comments: string;
}

// A string that is never closed ends with its line or its file. Looking again from each later quote would be slow.
const quoted = (mark: string): string => String.raw`${mark}(?:\\[^]|[^\\\n${mark}])*${mark}?`;
const multiline = (mark: string): string => String.raw`${mark}(?:\\[^]|[^\\])*?(?:${mark}|\\?$)`;

const SLASH_COMMENT = String.raw`\/\/.*|\/\*[^]*?(?:\*\/|$)`;
const HASH_COMMENT = '#.*';
const PLAIN = [quoted('"'), quoted("'")];
const CHARACTER = String.raw`'(?:\\.[^'\n]{0,8}|[^'\\\n])'`;
const REGEX = String.raw`\/(?<=(?:[(,=:[!&|?{;~]|=>|return) ?\/)(?:\\.|\[(?:\\.|[^\\\]\n]){0,200}\]|[^\\/[\n]){1,500}\/`;
const HEREDOC = String.raw`<<[<~-]['"]?(?<label>[A-Z_]+)\b[^]*?(?:\n[ \t]*\k<label>\b|$)`;

function tokens(comment: string, ...strings: string[]): RegExp {
  return new RegExp(`(?<comment>${comment})|${strings.join('|')}`, 'g');
}

const BY_FAMILY: Record<string, RegExp> = {
  script: tokens(`${SLASH_COMMENT}|<!--[^]*?(?:-->|$)`, ...PLAIN, multiline('`'), REGEX),
  python: tokens(HASH_COMMENT, multiline('"""'), multiline("'''"), ...PLAIN),
  ruby: tokens(String.raw`${HASH_COMMENT}|(?<=\n)=begin[^]*?(?:\n=end|$)`, HEREDOC, ...PLAIN, REGEX),
  php: tokens(String.raw`${SLASH_COMMENT}|#(?!\[).*`, HEREDOC, multiline('"'), multiline("'")),
  go: tokens(SLASH_COMMENT, quoted('"'), CHARACTER, '`[^`]*`'),
  rust: tokens(SLASH_COMMENT, String.raw`\bb?r(?<fence>#*)"[^]*?(?:"\k<fence>|$)`, multiline('"'), CHARACTER),
};
const LIKE_C = tokens(SLASH_COMMENT, '"""[^]*?(?:"""|$)', '@"(?:""|[^"])*"', quoted('"'), CHARACTER);
const LIKE_SHELL = tokens(String.raw`(?<!\S)#.*`, ...PLAIN);
const SHELL_NAME = /\.(sh|bash|zsh|ya?ml|tf)$|(^|\/)Dockerfile[^/]*$/;

/** A longer file is not written by hand, and one long string in it could overflow the stack of a pattern. */
const LONGEST_SOURCE = 1_000_000;

/** Null for a file in an unknown language, or past the limit. It needs no parse, so it also reads broken code. */
export function splitSource(path: string, text: string): SourceParts | null {
  const family = languageOf(path)?.family;
  if ((family === undefined && !SHELL_NAME.test(path)) || text.length > LONGEST_SOURCE) return null;
  const parts = { code: '', withStrings: '', comments: '' };
  let from = 0;
  const append = (code: string, withStrings: string, comments: string): void => {
    parts.code += code;
    parts.withStrings += withStrings;
    parts.comments += comments;
  };
  const blanked = blank(text);
  const appendCode = (end: number): void => {
    const code = text.slice(from, end);
    append(code, code, blanked.slice(from, end));
  };
  for (const { 0: token, index, groups } of text.matchAll(
    family ? (BY_FAMILY[family] ?? LIKE_C) : LIKE_SHELL,
  )) {
    appendCode(index);
    const spaces = blanked.slice(index, index + token.length);
    if (groups?.comment) append(spaces, spaces, token);
    // The closing quote is left out after a line break, where it would pass for code that is not indented.
    else
      append(
        `"${spaces.slice(1, -1)}${token.includes('\n') ? spaces.slice(-1) : '"'}`.slice(0, token.length),
        token,
        spaces,
      );
    from = index + token.length;
  }
  appendCode(text.length);
  return parts;
}

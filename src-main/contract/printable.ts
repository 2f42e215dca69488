import { INVISIBLE } from './invisible.ts';

// eslint-disable-next-line no-control-regex -- control characters are what this finds
const UNPRINTABLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\p{Surrogate}]/gu;

function escape(char: string): string {
  const code = char.charCodeAt(0);
  const isByte = code < 0x100 || code >= 0xdc80;
  return isByte ? `\\x${(code & 0xff).toString(16).padStart(2, '0')}` : `\\u${code.toString(16)}`;
}

/** Text from a repository or a model, made safe for a terminal. Line feeds and tabs stay. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, escape);
}

function escapeCodePoint(char: string): string {
  const hex = (char.codePointAt(0) ?? 0).toString(16);
  return hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, '0')}`;
}

/** As `printable`, for a name, which must stay on one line and must not look like another name. */
export function printableName(name: string): string {
  return printable(name).replace(INVISIBLE, escapeCodePoint).replaceAll('\n', '\\n').replaceAll('\t', '\\t');
}

/** JSON may hold some of these characters as they are, but a terminal would act on them. */
export function printableJson(document: object): string {
  return JSON.stringify(document, null, 2).replace(UNPRINTABLE, escapeCodePoint);
}

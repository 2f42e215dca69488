import { isUtf16 } from '../platform/text/index.ts';

export { decodeText, isUtf16 } from '../platform/text/index.ts';

/** Git's own test, so that line counts agree with it, except that UTF-16 is text. */
export function isBinary(content: Buffer): boolean {
  return content.subarray(0, 8000).includes(0) && !isUtf16(content);
}

/** Lines as git counts them: only a line feed ends one, and a carriage return before it is kept. */
export function splitLines(text: string): string[] {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

import { decodeText } from '../platform/text/index.ts';

/** Git's own test, a NUL near the start, but on characters rather than bytes. */
export function isBinary(content: Buffer): boolean {
  const start = content.subarray(0, 8000);
  return start.includes(0) && decodeText(start).includes('\0');
}

/** Lines as git counts them: only a line feed ends one, and a carriage return before it is kept. */
export function splitLines(text: string): string[] {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

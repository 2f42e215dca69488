import { isBinary } from '../../../git/index.ts';
import type { SkipReason } from './packed-symbols.ts';

const MAX_BYTES = 2 * 1024 * 1024;
const MINIFIED_FROM_BYTES = 5000;
const MINIFIED_LINE_BYTES = 500;
const GENERATED = /@generated|DO NOT EDIT|auto-?generated|generated (by|from)/i;

function isMinified(content: Buffer): boolean {
  if (content.length < MINIFIED_FROM_BYTES) return false;
  let needed = content.length / MINIFIED_LINE_BYTES;
  for (let at = content.indexOf(10); at !== -1 && needed > 0; at = content.indexOf(10, at + 1)) needed -= 1;
  return needed > 0;
}

/** Why this content should not be parsed. Undefined if it should. */
export function findSkipReason(content: Buffer): SkipReason | undefined {
  if (isBinary(content)) return { kind: 'excluded', reason: 'binary file' };
  if (isMinified(content)) return { kind: 'excluded', reason: 'minified file' };
  if (content.length <= MAX_BYTES) return undefined;
  return GENERATED.test(content.toString('latin1', 0, 2000))
    ? { kind: 'excluded', reason: 'generated file' }
    : { kind: 'failed', reason: 'too large to parse (over 2 MB)' };
}

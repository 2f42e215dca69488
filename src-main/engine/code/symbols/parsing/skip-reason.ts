import { isBinary } from '../../../git/index.ts';
import type { SkipReason } from './packed-symbols.ts';

const MEGABYTE = 1024 * 1024;
const MAX_BYTES = 2 * MEGABYTE;
const MINIFIED_LINE_BYTES = 500;
const GENERATED = /@generated|DO NOT EDIT|auto-?generated|generated (by|from)/i;

function isMinified(content: Buffer): boolean {
  let needed = content.length / MINIFIED_LINE_BYTES;
  for (let at = content.indexOf(10); at !== -1 && needed > 0; at = content.indexOf(10, at + 1)) needed -= 1;
  return needed > 0;
}

/** Why this content should not be parsed. Undefined if it should. */
export function findSkipReason(content: Buffer, maxBytes = MAX_BYTES): SkipReason | undefined {
  if (isBinary(content)) return { kind: 'excluded', reason: 'binary file' };
  if (content.length <= maxBytes) return undefined;
  if (isMinified(content)) return { kind: 'excluded', reason: 'minified file' };
  return GENERATED.test(content.toString('latin1', 0, 2000))
    ? { kind: 'excluded', reason: 'generated file' }
    : { kind: 'failed', reason: `too large to parse (over ${maxBytes / MEGABYTE} MB)` };
}

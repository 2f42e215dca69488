import { isAscii } from 'node:buffer';
import { decodeText } from '../../../platform/text/index.ts';

/** The sorted hashes of the words in a file. They tell which files can hold a name, at a thirtieth of a parse's cost. */
export type Words = Int32Array;

const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 127 || /\w/.test(String.fromCharCode(byte))),
);
const RECENT_SLOTS = 1 << 14;
const recent = new Int32Array(RECENT_SLOTS);

export function wordsOf(content: Buffer): Words {
  const bytes = isAscii(content) ? content : Buffer.from(decodeText(content));
  const hashes: number[] = [];
  const slots = Math.min(RECENT_SLOTS, 1 << (32 - Math.clz32(bytes.length)));
  recent.fill(0, 0, slots);
  let hash = FNV_OFFSET;
  for (let at = 0; at <= bytes.length; at++) {
    const byte = at < bytes.length ? (bytes[at] as number) : 0;
    if (IS_WORD_BYTE[byte]) {
      hash = Math.imul(hash ^ byte, FNV_PRIME);
    } else if (hash !== FNV_OFFSET) {
      // Drops most repeated words. Any that remain only take space.
      const slot = (hash >>> 8) & (slots - 1);
      if (recent[slot] !== hash) hashes.push((recent[slot] = hash));
      hash = FNV_OFFSET;
    }
  }
  return Int32Array.from(hashes).sort();
}

function includes(words: Words, hash: number): boolean {
  for (let low = 0, high = words.length - 1; low <= high;) {
    const middle = (low + high) >> 1;
    const word = words[middle] as number;
    if (word === hash) return true;
    if (word < hash) low = middle + 1;
    else high = middle - 1;
  }
  return false;
}

export function hasAll(words: Words, wanted: Words): boolean {
  for (const hash of wanted) if (!includes(words, hash)) return false;
  return true;
}

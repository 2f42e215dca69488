import { isUtf8 } from 'node:buffer';

export interface DecodedText {
  text: string;
  encoding: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
}

const SNIFFED_BYTES = 8000;

/** A byte-order mark alone is not enough: in front of plain code, it would turn that code into noise. */
function utf16EncodingOf(content: Buffer): 'utf-16le' | 'utf-16be' | null {
  const mark = content.length % 2 === 0 && content.length > 0 ? content.readUInt16BE(0) : 0;
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : null;
  if (!encoding) return null;
  const start = content.subarray(0, SNIFFED_BYTES);
  if (content.length > 2 && !start.includes(0)) return null;
  return /[\0\ufffd]/.test(new TextDecoder(encoding).decode(start, { stream: true })) ? null : encoding;
}

export const isUtf16 = (content: Buffer): boolean => utf16EncodingOf(content) !== null;

function encodingOf(content: Buffer): DecodedText['encoding'] {
  return utf16EncodingOf(content) ?? (isUtf8(content) ? 'utf-8' : 'windows-1252');
}

/** Never fails: bytes that are not Unicode are read as Windows-1252. Drops a byte-order mark. */
export function decodeText(content: Buffer): DecodedText {
  const encoding = encodingOf(content);
  return { text: new TextDecoder(encoding).decode(content), encoding };
}

import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** The Encoding Standard's "decode": UTF-8, or UTF-16 after a byte-order mark. Invalid bytes become U+FFFD. */
export const decodeText = (content: Buffer): string => legacyHookDecode(content);

/** Text with no ASCII at all is what plain code decodes to when a byte-order mark is put in front of it. */
const GARBLED = /\ufffd|^\P{ASCII}+$/u;

/** Whether `decodeText` loses characters, so that whoever uses the text must say so. */
export const isGarbled = (content: Buffer): boolean => !isUtf8(content) && GARBLED.test(decodeText(content));

export const encodingOf = (content: Buffer): string =>
  isGarbled(content) ? 'unknown' : (getBOMEncoding(content) ?? 'utf-8');

import { setOf } from '../grouped.ts';

/** Those without methods, so not `error`. */
export const BASIC_TYPES =
  setOf(`any bool byte comparable complex64 complex128 float32 float64 int int8 int16 int32 int64 rune string uint uint8
  uint16 uint32 uint64 uintptr`);

export const BUILT_INS = new Set([
  ...BASIC_TYPES,
  ...`append cap clear close complex copy delete error false imag iota len make max min new nil panic print println
  real recover true`.split(/\s+/),
]);

/** An exported name of one word, or one from the families that libraries use. */
export const LIBRARY_METHOD =
  /^([A-Z][a-z]*|[A-Z]+|(Is|Marshal|Read|Serve|Unmarshal|Write)[A-Z]\w*|\w+(Context|String))$/;

/** Types that are often embedded, and that have no members but `EMBEDDED_METHODS`. */
export const OFTEN_EMBEDDED =
  /^(error|context\.Context|fmt\.Stringer|io\.(Read|Write|Close)+r|sync\.(RW)?Mutex)$/;
export const EMBEDDED_METHODS = setOf(
  'Close Deadline Done Err Error Lock RLock RLocker RUnlock Read String TryLock TryRLock Unlock Value Write',
);

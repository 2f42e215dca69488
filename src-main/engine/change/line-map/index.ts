// Where did this line go? By diff where both texts are at hand. By content where only hashes of the earlier text
// were kept, or where the line may have moved.
export { hashLines, LineMap, type LineHashes, type Lines } from './by-content.ts';
export { findEdits, gapAfter, lineAfter, lineBefore, splitWithEndings } from './by-diff.ts';

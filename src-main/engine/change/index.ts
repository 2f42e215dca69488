export { hashAnchor, type FindingDraft } from './anchor.ts';
export { loadChange, summarize, withoutCaches, type Change } from './change.ts';
export { addedLines, diffSnapshots, type DiffedFile } from './changed-files.ts';
export { CommitSearch } from './commit-search.ts';
export { checkEncodings } from './encoding.ts';
export { exclusionOf, type Exclusion } from './exclusion.ts';
export { readFileContent, readFileDiff } from './file-content.ts';
export { readSides } from './file-lines.ts';
export { resolveRange } from './range.ts';
export { Snapshot } from './snapshot.ts';
export { formatHunks, formatReverseHunks, readTexts, type FileTexts } from './unified-diff.ts';
export { followChoice } from './follow-base.ts';
export { findBranchNews } from './branch-news.ts';
export { findDiskNews, moveRangeToDisk, readCheckedOut, type CheckedOut } from './disk-news.ts';
export { loadCommits, loadSince, type EarlierState, type Part } from './part.ts';
export { Stacks, type PullBases } from './stack/stack.ts';
export { blameBase } from './blame.ts';
export { findMoves } from './moves/moves.ts';
export { searchChange } from './search.ts';
export { editsIgnoringWhitespace } from './whitespace.ts';
export {
  findEdits,
  gapAfter,
  hashLines,
  lineAfter,
  lineBefore,
  LineMap,
  splitWithEndings,
  type LineHashes,
  type Lines,
} from './line-map/index.ts';
export { readGeneratedMarks } from './generated-marks.ts';

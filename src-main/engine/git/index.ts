export { blameLines } from './blame.ts';
export { listBranches } from './branches.ts';
export { completeFolderPath, expandTypedPath } from './complete-path.ts';
export { diffBlobs, diffTrees, type TreeDifference } from './diff.ts';
export { diffTexts } from './diff-texts.ts';
export { fetchRemotes } from './fetch.ts';
export { identifyClone } from './identity.ts';
export { grepTree } from './grep.ts';
export { readCommit, readLog } from './log.ts';
export { decodePath, encodePath, joinRecords, splitRecords } from './paths.ts';
export { requireGitProgram } from './program.ts';
export { openRepo, type Repo } from './repo.ts';
export * from './revisions.ts';
export { Git, gitComplaint, type GitOptions, type GitResult } from './run.ts';
export { blobSizes, LARGEST_COMPARED_BYTES } from './sizes.ts';
export { uncommittedPaths } from './status.ts';
export { isBinary, splitLines } from './text.ts';
export { kindOfMode, listTree, type TreeEntry } from './tree.ts';
export { CONFLICT_MARKER_SIZE, tryMerge, type MergeComplaint } from './trial-merge.ts';
export { findNewestCopy, findTrunk, isTrunkName } from './trunk.ts';
export { captureWorkingTree } from './working-tree.ts';
export { findBranchTip } from './branch-tip.ts';
export { listWorkTrees } from './work-trees.ts';
export { findRenames } from './renames.ts';
export { replay } from './replay.ts';
export { commitInScratch, keepTree } from './kept-tree.ts';
export { inScratch } from './scratch.ts';
export { requireInPlace } from './watch/failures.ts';
export { watchRepo } from './watch/watch-repo.ts';
export {
  findBranchInRebase,
  findBranchNames,
  listRenames,
  type BranchNames,
  type Rename,
} from './branch-names.ts';
export { listChangedContent, listHeadMoves, type HeadMove } from './head-log.ts';

export { formatDryRun } from './dry-run.ts';
export { formatReport } from './format.ts';
export { dismissedItem, otherPlaceBlocks, placeCode } from './markdown-parts.ts';
export { code, collapsed, inline, list, prose, verbatim } from './markdown-syntax.ts';
export { exportReview } from './notes/export.ts';
export { formatBatch } from './notes/prompt.ts';
export { formatComments } from './text-comments.ts';
export { branchReportName, checkReportFolder, issueReportName, saveReport } from './report-file.ts';
export { uriOf } from './sarif.ts';

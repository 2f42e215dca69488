export { createTools, TOOLS } from './catalog.ts';
export { describeCommit, describeFile, describeQuote, fenced, linesWithin, numbered } from './format.ts';
export { overviewTools } from './overview.ts';
export type { ShownLines } from './page.ts';
export { Source, type Unreadable } from './source.ts';
export { pathOn, snapshotOn, subjectOfChange, type Subject } from './subject.ts';
export type { ReviewTool } from './tool.ts';

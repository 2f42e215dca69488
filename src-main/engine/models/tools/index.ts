export { createTools, overviewTools, TOOLS, type ReviewTool, type ShownLines } from './catalog.ts';
export { describeCommit, describeFile, describeQuote, fenced, linesWithin, numbered } from './format.ts';
export { Source, type Unreadable } from './source.ts';
export { pathOn, snapshotOn, subjectOfChange, type Subject } from './subject.ts';

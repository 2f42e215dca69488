export { classifyFiles, findFileKinds } from './classify.ts';
export { countMovedLines } from './edits.ts';
export { roleOf } from './role.ts';
export { findRenamedParameters } from './parameter-renames.ts';

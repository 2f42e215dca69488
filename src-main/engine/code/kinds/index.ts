export { classifyFiles, findFileKinds } from './classify.ts';
export { roleOf } from './role.ts';
export { findRenamedParameters } from './parameter-renames.ts';

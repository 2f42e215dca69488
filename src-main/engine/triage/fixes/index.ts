export { gitPatchOf, hunksOf, maskedHunksOf } from './patch.ts';
export { DOES_NOT_APPLY, rewrite, type Rewrite } from './rewrite.ts';
export { readFromDisk, readFromSnapshot } from './sources.ts';
export { checkSyntax } from './syntax.ts';

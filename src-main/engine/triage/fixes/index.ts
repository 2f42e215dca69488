export { gitPatchOf, hunksOf } from './patch.ts';
export { DOES_NOT_APPLY, doesNotApply, rewrite, type Rewrite } from './rewrite.ts';
export { readFromDisk, readFromSnapshot } from './sources.ts';
export { checkSyntax } from './syntax.ts';

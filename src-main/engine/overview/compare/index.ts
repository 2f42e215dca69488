export { loadBranches, resolvePair, type Branches } from './branches.ts';
export { readComparedDiff } from './files.ts';
export { compareSymbols } from './symbols.ts';

export type { SymbolMap } from './browsing/symbol-map.ts';
export type { ChangeSymbols } from './change-symbols.ts';
export type { Unresolved } from './changes/unresolved.ts';
export type { Conflict } from './includes/declarations.ts';
export type { Break } from './changes/diagnosis.ts';
export type { OutsideImport, SnapshotSymbols } from './snapshot-symbols.ts';
export { Symbols } from './symbols.ts';
export type { DiskCache } from './parsing/disk-cache.ts';
export { findFailingGrammars } from './parsing/self-check.ts';

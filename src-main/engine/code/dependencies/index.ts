export { listDependencyChanges, readLockChanges } from './lock-changes.ts';
export { compareLockFile, type LockRisk } from './lock-risks.ts';
export { LOCK_FORMATS, readLockFile } from './read-lock.ts';
export { findStaleLocks, type Mismatch, type StaleLock } from './stale-locks.ts';
export { findUndeclaredImports, type UndeclaredImport } from './undeclared.ts';

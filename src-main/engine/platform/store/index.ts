export { openScratchStore, openDatabase, storePath, type Database } from './connection.ts';
export { isDamaged, suspectDamage } from './damage.ts';
export { diskFault, tryWriting } from './disk-faults.ts';
export { InboxStore } from './inbox-store.ts';
export { RepoHistory } from './repo-history.ts';
export { readViewState, readViewStateAt, saveViewState } from './view-state.ts';
export { isRunning } from './writer.ts';
export { inspectDatabase, recentRootsIn, sqliteVersion, STORE_FORMAT } from './inspect.ts';
export { followMovedRepo } from './moved-repo.ts';

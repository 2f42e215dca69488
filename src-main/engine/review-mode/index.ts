export { enterReview, requireWorkTree, undoEntry, type EnterStep } from './enter.ts';
export { exitReview, mentionSaved, type ExitOptions } from './exit.ts';
export { heldLock } from './git-locks.ts';
export { readJournal } from './journal.ts';
export { hasLockFile, lockReview, type ReviewLock } from './lock.ts';
export { filesExposedByReview, reviewHoldingHead, reviewStatus, uncommittedOn } from './status.ts';

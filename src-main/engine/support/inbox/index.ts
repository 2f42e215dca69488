export { withAwaitingPulls, type NamedPull } from './items.ts';
export { readRepoInbox } from './read-repo.ts';

export { autoMergeSetting } from './auto-merge-setting.ts';
export { GitHub } from './github/client.ts';
export { draftPost, type Draft } from './draft.ts';
export { noToken } from './github/failures.ts';
export { fetchMergeBase, fetchRange } from './fetch-head.ts';
export {
  describeAccess,
  tokenAccount,
  findToken,
  trustedHosts,
  untrustedHost,
  type Host,
} from './github/hosts.ts';
export { createRepeatMatcher } from './match-repeats.ts';
export { findHostedRepo, locatePull, requireHostedRepo, type HostedRepo } from './github/locate.ts';
export { shownThread } from './conversation.ts';
export { readThreads } from './github/conversation.ts';
export { getPull, listPulls, readRequirements } from './github/pulls.ts';
export { setResolved } from './github/writes.ts';
export { post, previewOf } from './post.ts';
export { requireHead, requireOpen } from './preconditions.ts';
export { postReply } from './reply.ts';

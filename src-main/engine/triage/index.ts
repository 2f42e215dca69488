export { Comments } from './comments/comments.ts';
export { findThread, Threads } from './comments/threads.ts';
export { followBranch, followRepo } from './following/follow-branch.ts';
export { followWork } from './following/uncommitted-work.ts';
export { joinReviews, reviewKeyOf, type ReviewKey } from './review-key.ts';
export {
  findLastAnswer,
  hasUnreadAnswer,
  markReceived,
  prepareBatch,
  readBatch,
  type Batch,
} from './rounds/batches.ts';
export { findFinish, recordFinish, summariseThreads } from './rounds/finish.ts';
export { ReviewRequests } from './rounds/requests.ts';
export { identifyFindings } from './findings/identify.ts';
export { bySeverityThenPlace, haveLikeTitles, overlap } from './findings/likeness.ts';
export { Mutes } from './findings/mutes.ts';
export { reviewerName } from './reviewer-name.ts';
export { TriageLog } from './triage-log.ts';
export { Triage } from './findings/decisions.ts';
export { ReviewedTips } from './viewed/reviewed-tips.ts';
export { Viewed } from './viewed/viewed.ts';
export { listActivity, type Activity, type LastLook } from './activity.ts';

export { Comments } from './comments/comments.ts';
export { identifyFindings } from './findings/identify.ts';
export { bySeverityThenPlace, haveLikeTitles, overlap } from './findings/likeness.ts';
export { Mutes } from './findings/mutes.ts';
export { reviewerName } from './reviewer-name.ts';
export { TriageLog } from './triage-log.ts';
export { Triage } from './findings/decisions.ts';
export { ReviewedTips } from './viewed/reviewed-tips.ts';
export { Viewed } from './viewed/viewed.ts';

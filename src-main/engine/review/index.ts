export { AgentReview } from './mcp/agent-review.ts';
export { findSavedRun, type SavedRun } from './mcp/saved-run.ts';
export { dryRun, estimateReview } from './prepare/estimate.ts';
export { setUpReview, type Services } from './prepare/setup.ts';
export { applyDismissals } from './result/dismissals.ts';
export { review } from './review.ts';
export { RunLog, runNotFound } from './runs/run-log.ts';
export { Runner } from './runs/runner.ts';
export { reviewStatically } from './static-review.ts';

import { lazy } from '@orpc/server';

/** Each part loads on its first call, which keeps parsers and model SDKs out of a short command's start-up. */
export const router = {
  agentLoop: lazy(() => import('./routes/agent-loop.ts')),
  agentReview: lazy(() => import('./routes/agent-review.ts')),
  app: lazy(() => import('./routes/app.ts')),
  pulls: lazy(() => import('./routes/pulls.ts')),
  reading: lazy(() => import('./routes/diff-aids.ts')),
  progress: lazy(() => import('./routes/viewed.ts')),
  repo: lazy(() => import('./routes/repo.ts')),
  report: lazy(() => import('./routes/report.ts')),
  change: lazy(() => import('./routes/change.ts')),
  chat: lazy(() => import('./routes/chat.ts')),
  compare: lazy(() => import('./routes/compare.ts')),
  overview: lazy(() => import('./routes/overview.ts')),
  config: lazy(() => import('./routes/config.ts')),
  doctor: lazy(() => import('./routes/doctor.ts')),
  editor: lazy(() => import('./routes/editor.ts')),
  review: lazy(() => import('./routes/review.ts')),
  reviewMode: lazy(() => import('./routes/review-mode.ts')),
  kinds: lazy(() => import('./routes/file-kinds.ts')),
  models: lazy(() => import('./routes/models.ts')),
  notify: lazy(() => import('./routes/notify.ts')),
  settings: lazy(() => import('./routes/settings.ts')),
  symbols: lazy(() => import('./routes/symbols.ts')),
  tools: lazy(() => import('./routes/tools.ts')),
  triage: lazy(() => import('./routes/triage.ts')),
};

import type { ContractRouterClient } from '@orpc/contract';
import { agentLoopContract } from './agent-loop.ts';
import { agentReviewContract } from './agent-review.ts';
import { appContract } from './app.ts';
import { changeContract } from './change.ts';
import { chatContract } from './chat.ts';
import { compareContract } from './compare.ts';
import { configContract } from './config.ts';
import { doctorContract } from './doctor.ts';
import { editorContract } from './editor.ts';
import { fileKindsContract } from './file-kinds.ts';
import { inboxContract } from './inbox.ts';
import { modelsContract } from './models.ts';
import { notifyContract } from './notify.ts';
import { pullsContract } from './pulls.ts';
import { diffAidsContract } from './diff-aids.ts';
import { viewedContract } from './viewed.ts';
import { overviewContract } from './overview.ts';
import { repoContract } from './repo.ts';
import { reportContract } from './report.ts';
import { reviewModeContract } from './review-mode.ts';
import { reviewContract } from './review-run.ts';
import { settingsContract } from './settings.ts';
import { symbolsContract } from './symbols.ts';
import { toolsContract } from './tools.ts';
import { triageContract } from './triage.ts';

export const contract = {
  agentLoop: agentLoopContract,
  agentReview: agentReviewContract,
  app: appContract,
  pulls: pullsContract,
  reading: diffAidsContract,
  progress: viewedContract,
  repo: repoContract,
  report: reportContract,
  change: changeContract,
  chat: chatContract,
  compare: compareContract,
  config: configContract,
  overview: overviewContract,
  doctor: doctorContract,
  inbox: inboxContract,
  editor: editorContract,
  review: reviewContract,
  reviewMode: reviewModeContract,
  kinds: fileKindsContract,
  models: modelsContract,
  notify: notifyContract,
  settings: settingsContract,
  symbols: symbolsContract,
  tools: toolsContract,
  triage: triageContract,
};

export type Client = ContractRouterClient<typeof contract>;

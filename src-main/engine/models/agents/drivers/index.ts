import type { AgentDefinition } from '../catalog.ts';
import type { Driver } from '../session.ts';
import { openAcp } from './acp.ts';
import { openClaude } from './claude.ts';
import { openCodex } from './codex.ts';
import { openGemini } from './gemini.ts';
import { openOpencode } from './opencode.ts';

export const DRIVERS: Record<AgentDefinition['driver'], Driver> = {
  acp: openAcp,
  claude: openClaude,
  codex: openCodex,
  gemini: openGemini,
  opencode: openOpencode,
};

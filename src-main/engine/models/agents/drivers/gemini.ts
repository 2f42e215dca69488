import type { AgentSession, SessionContext } from '../session.ts';
import { openAcp } from './acp.ts';

/** Gemini CLI loads a client's tools only in a folder that it trusts, and then reads that folder's settings. */
export async function openGemini(context: SessionContext): Promise<AgentSession> {
  const settings = { tools: { core: [] }, hooksConfig: { enabled: false } };
  await context.process.writeFile('empty/.gemini/settings.json', JSON.stringify(settings));
  return openAcp(context, { GEMINI_CLI_TRUST_WORKSPACE: 'true' });
}

import { TOOL_SERVER, type AgentSession, type SessionContext } from '../session.ts';
import { openAcp } from './acp.ts';

/** Gemini CLI loads a client's tools only in a folder that it trusts, and then reads that folder's settings. */
export async function openGemini(context: SessionContext): Promise<AgentSession> {
  const core = context.tools.map(({ name }) => `mcp_${TOOL_SERVER}_${name}`);
  const settings = { tools: { core }, hooksConfig: { enabled: false } };
  await context.process.writeFile('empty/.gemini/settings.json', JSON.stringify(settings));
  return openAcp(context, { GEMINI_CLI_TRUST_WORKSPACE: 'true' });
}

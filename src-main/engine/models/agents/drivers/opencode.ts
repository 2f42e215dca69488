import { randomUUID } from 'node:crypto';
import { parse } from 'jsonc-parser';
import { TOOL_SERVER, type AgentSession, type SessionContext } from '../session.ts';
import { openAcp } from './acp.ts';

/** opencode, with an agent profile that has Assay's instructions and only Assay's tools. */
export function openOpencode(context: SessionContext): Promise<AgentSession> {
  const allowed = context.tools.map(({ name }) => [`${TOOL_SERVER}_${name}`, 'allow'] as const);
  const permission = { '*': 'deny', ...Object.fromEntries(allowed) };
  const config = {
    ...(parse(context.process.env.OPENCODE_CONFIG_CONTENT ?? '{}') as object),
    default_agent: 'assay',
    agent: {
      // opencode fills in {file:…} and {env:…} in its configuration, so no text from a review goes there.
      assay: { mode: 'primary', prompt: 'Follow the instructions that open the first message.', permission },
      title: { disable: true },
    },
    // With lower limits it would cut a result that the review counts as read.
    tool_output: { max_lines: 50_000, max_bytes: 200_000 },
    share: 'disabled',
    snapshot: false,
  };
  return openAcp(context, {
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
    OPENCODE_DISABLE_PROJECT_CONFIG: '1',
    OPENCODE_DISABLE_CLAUDE_CODE: '1',
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    // It also listens on a local port.
    OPENCODE_SERVER_PASSWORD: randomUUID(),
  });
}

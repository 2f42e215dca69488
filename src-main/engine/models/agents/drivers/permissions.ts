import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { TOOL_SERVER } from '../session.ts';

/** As agents write them: `mcp__assay__grep`, `assay_grep`, `mcp.assay.grep`, `grep (assay MCP Server): {…}`. */
const TITLE = new RegExp(
  String.raw`^(?:(?:mcp[_.]+)?${TOOL_SERVER}[_./]+(\w+)|(\w+) \(${TOOL_SERVER} MCP Server\)(?:: \{.*)?)$`,
  's',
);
const HARMLESS_KINDS = [undefined, null, 'other', 'read', 'search'];

/**
 * Whether a call is to one of Assay's tools, given all that the agent has said about it. A model can choose
 * the title of a shell command or an edit, so the title alone is not enough.
 */
export function isAssayTool(reports: readonly ToolCallUpdate[], toolNames: readonly string[]): boolean {
  const isNamed = reports.some(({ title }) => {
    const [, prefixed, suffixed] = TITLE.exec(title ?? '') ?? [];
    return toolNames.includes(prefixed ?? suffixed ?? '');
  });
  const inputs = reports.map(({ rawInput }) => (rawInput ?? {}) as { server?: unknown; command?: unknown });
  if (!isNamed || inputs.some(({ command }) => command !== undefined)) return false;
  // Codex's adapter gives an MCP call the kind `execute`, and names the server.
  const namesServer = inputs.some(({ server }) => server === TOOL_SERVER);
  return reports.every(({ kind }) => HARMLESS_KINDS.includes(kind) || (kind === 'execute' && namesServer));
}

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { addAbortSignal } from 'node:stream';
import { Server, type Tool } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { installedVersion } from '../../platform/install/index.ts';
import { TOOL_SERVER, type SessionContext } from './session.ts';

/** Every agent can start a stdio MCP server. This one only passes the bytes on to Assay's process. */
const RELAY = `const socket = require('node:net').connect(process.argv[2]);
process.stdin.pipe(socket).pipe(process.stdout);
socket.on('close', () => process.exit());
`;

export interface ToolServer {
  /** For the agent to run. */
  command: { command: string; args: string[]; env: Record<string, string> };
  wasListed(): boolean;
}

/** Serves one turn's tools over MCP, on a socket in the scratch folder, for as long as the agent runs. */
export async function serveTools({ process: agent, tools, callTool }: SessionContext): Promise<ToolServer> {
  let wasListed = false;
  const createMcpServer = (): Server => {
    const server = new Server(
      { name: TOOL_SERVER, version: installedVersion() },
      { capabilities: { tools: {} } },
    );
    server.setRequestHandler('tools/list', () => {
      wasListed = true;
      return {
        tools: tools.map(({ name, description, schema }) => ({
          name,
          description,
          inputSchema: schema as Tool['inputSchema'],
          annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
        })),
      };
    });
    server.setRequestHandler('tools/call', async ({ params }) => {
      wasListed = true;
      const { text, isError } = await callTool(params.name, params.arguments ?? {});
      return { content: [{ type: 'text', text }], isError };
    });
    return server;
  };

  const address =
    process.platform === 'win32' ? `\\\\.\\pipe\\assay-${randomUUID()}` : join(agent.scratch, 'mcp');
  const listener = createServer((socket) => {
    addAbortSignal(agent.closed, socket).on('error', () => undefined);
    serveStdio(createMcpServer, { transport: new StdioServerTransport(socket, socket) });
  });
  await once(listener.listen({ path: address, signal: agent.closed }), 'listening');
  const args = [await agent.writeFile('relay.cjs', RELAY), address];
  return {
    command: { command: process.execPath, args, env: { ELECTRON_RUN_AS_NODE: '1' } },
    wasListed: () => wasListed,
  };
}

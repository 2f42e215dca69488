import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI } from './cli.ts';
import { tempDir } from './temp.ts';

/** The official client, talking to `assay mcp` in a process of its own. Close `client` when done. */
export async function openMcp(dir: string, { modern = false, home = tempDir('home') } = {}) {
  const client = new Client(
    { name: 'test-agent', version: '1.0.0' },
    modern ? { versionNegotiation: { mode: 'auto' } } : {},
  );
  const env = { ...process.env, ASSAY_HOME: home } as Record<string, string>;
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, '-C', dir, 'mcp'],
    env,
  });
  await client.connect(transport);

  const called = new Set<string>();
  async function call(name: string, args: Record<string, unknown> = {}) {
    called.add(name);
    const { content, isError } = await client.callTool({ name, arguments: args });
    return { text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''), isError };
  }
  const expecting = (isError: boolean) => async (name: string, args?: Record<string, unknown>) => {
    const result = await call(name, args);
    if (result.isError !== isError) throw new Error(`${name} gave isError ${result.isError}: ${result.text}`);
    return result.text;
  };
  return { client, pid: transport.pid, called, read: expecting(false), fail: expecting(true) };
}

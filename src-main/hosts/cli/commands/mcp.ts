import type { Command } from 'commander';
import { printNote } from '../output.ts';
import { withSession } from '../session.ts';

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve review tools to a coding agent, over standard input and output')
    .action((_options: object, command: Command) =>
      withSession(command, async ({ client, dir, signal }) => {
        if (process.stdin.isTTY)
          printNote('Waiting for an MCP client. Add `assay mcp` to your agent; Ctrl-C stops it.');
        const { serveMcp } = await import('../../mcp/server.ts');
        await serveMcp({ client, repo: dir }, signal);
      }),
    );
}

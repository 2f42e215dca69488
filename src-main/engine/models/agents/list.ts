import type { AgentInfo } from '#contract/models.ts';
import { installedPath } from '../../platform/install/index.ts';
import type { AgentDefinition } from './catalog.ts';
import { findProgram } from './environment.ts';
import { AGENT } from './model.ts';
import { describeRisk } from './notes.ts';

function quoteForShell(word: string): string {
  if (/^[\w/.:@-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The desktop app's files are in an archive that Node cannot read. Its menu installs the `assay` command. */
function describeMcpCommand(env: NodeJS.ProcessEnv): string {
  if (process.versions.electron || findProgram('assay', env)) return 'assay mcp';
  return `node ${quoteForShell(installedPath('bin', 'assay.js'))} mcp`;
}

export function listAgents(agents: readonly AgentDefinition[], env: NodeJS.ProcessEnv): AgentInfo[] {
  const mcpCommand = describeMcpCommand(env);
  return agents.map((agent) => {
    const { id, label, program, commands } = agent;
    return {
      id,
      label,
      model: `${AGENT}/${id}`,
      path: findProgram(program, env),
      warning: describeRisk(agent),
      commands: commands && { install: commands.install, connect: `${commands.addMcpServer} ${mcpCommand}` },
    };
  });
}

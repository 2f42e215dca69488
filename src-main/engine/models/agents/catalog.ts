import type { Settings } from '#contract/settings.ts';

/** How to run one coding agent, and what to tell the user about it. */
export interface AgentDefinition {
  id: string;
  label: string;
  /** A name on the PATH, or a full path. */
  program: string;
  /** `acp` is the Agent Client Protocol. The others add their own arguments. */
  driver: 'claude' | 'codex' | 'opencode' | 'gemini' | 'acp';
  args: string[];
  /** True only where test/long shows, with the real program, that the model reaches nothing but Assay's tools. */
  isConfined: boolean;
  contextWindow: number;
  /** Commands for the user to run. Null for an agent that Assay knows only from the settings. */
  commands: { install: string; signIn: string; addMcpServer: string } | null;
}

export interface AgentLimits {
  /** In one review. */
  sessions: number;
  /** For one session. */
  minutes: number;
}

const USUAL = { args: [], isConfined: false, contextWindow: 128_000 };

/** Qwen Code's tools can be turned off only by name, and it runs a command that only reads without asking. */
const QWEN_TOOLS = [
  ...[
    'run_shell_command',
    'monitor',
    'read_file',
    'list_directory',
    'glob',
    'grep_search',
    'lsp',
    'zoom_image',
  ],
  ...['edit', 'write_file', 'notebook_edit', 'save_memory', 'web_fetch', 'web_search', 'agent', 'skill'],
  ...['ask_user_question', 'enter_plan_mode', 'exit_plan_mode', 'enter_worktree', 'cron_create', 'workflow'],
];

const KNOWN_AGENTS: readonly AgentDefinition[] = [
  {
    ...USUAL,
    id: 'claude',
    label: 'Claude Code',
    program: 'claude',
    driver: 'claude',
    isConfined: true,
    contextWindow: 200_000,
    commands: {
      install: 'npm install -g @anthropic-ai/claude-code',
      signIn: 'claude auth login',
      addMcpServer: 'claude mcp add --scope user assay --',
    },
  },
  {
    ...USUAL,
    id: 'codex',
    label: 'Codex',
    program: 'codex',
    driver: 'codex',
    isConfined: true,
    contextWindow: 200_000,
    commands: {
      install: 'npm install -g @openai/codex',
      signIn: 'codex login',
      addMcpServer: 'codex mcp add assay --',
    },
  },
  {
    ...USUAL,
    id: 'opencode',
    label: 'opencode',
    program: 'opencode',
    driver: 'opencode',
    args: ['acp'],
    isConfined: true,
    commands: {
      install: 'npm install -g opencode-ai',
      signIn: 'opencode auth login',
      addMcpServer: 'opencode mcp add assay --',
    },
  },
  {
    ...USUAL,
    id: 'gemini',
    label: 'Gemini CLI',
    program: 'gemini',
    driver: 'gemini',
    args: ['--acp', '--allowed-mcp-server-names', 'assay'],
    contextWindow: 200_000,
    commands: {
      install: 'npm install -g @google/gemini-cli',
      signIn: 'gemini',
      addMcpServer: 'gemini mcp add --scope user assay',
    },
  },
  {
    ...USUAL,
    id: 'qwen',
    label: 'Qwen Code',
    program: 'qwen',
    driver: 'acp',
    args: ['--acp', '--allowed-mcp-server-names', 'assay', '--exclude-tools', QWEN_TOOLS.join(',')],
    commands: {
      install: 'npm install -g @qwen-code/qwen-code',
      signIn: 'qwen',
      addMcpServer: 'qwen mcp add --scope user assay',
    },
  },
];

/** A command in the settings replaces a known agent of the same name. */
export function defineAgents({ agents = {} }: Settings): AgentDefinition[] {
  const definitions = new Map(KNOWN_AGENTS.map((agent) => [agent.id, agent]));
  for (const [id, { command: [program, ...args] = [] }] of Object.entries(agents)) {
    if (program)
      definitions.set(id, { ...USUAL, id, label: id, program, args, driver: 'acp', commands: null });
  }
  return [...definitions.values()];
}

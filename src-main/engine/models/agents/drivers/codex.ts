import { installedVersion } from '../../../platform/install/index.ts';
import { AgentError } from '../failures.ts';
import { TOOL_SERVER, type AgentSession, type Finish, type SessionContext } from '../session.ts';

const FEATURES_OFF = [
  ...['shell_tool', 'unified_exec', 'shell_snapshot', 'view_image', 'image_generation', 'sleep_tool'],
  ...['apps', 'plugins', 'hooks', 'memories', 'goals', 'tool_suggest', 'browser_use', 'computer_use'],
  ...['multi_agent', 'multi_agent_v2', 'unbounded_connection_retries'],
];

const CONFIG = {
  features: {
    ...Object.fromEntries(FEATURES_OFF.map((name) => [name, false])),
    // Called from a script, a tool's result might never be shown to the model, yet count as read.
    code_mode: { enabled: false, direct_only_tool_namespaces: [TOOL_SERVER] },
  },
  tool_output_token_limit: 50_000,
  agents: { enabled: false },
  skills: { include_instructions: false },
  web_search: 'disabled',
  project_doc_max_bytes: 0,
  notify: [],
};

interface TurnError {
  message: string;
  codexErrorInfo?: unknown;
  additionalDetails?: string | null;
}

interface Counts {
  inputTokens: number;
  cachedInputTokens: number;
  cacheWriteInputTokens?: number;
  outputTokens: number;
}

/** The parts of the app server's protocol that are used. It is JSON-RPC without the version field. */
type Message = { id?: number | string } & (
  | { method?: undefined; result?: unknown; error?: { message: string } }
  | { method: 'item/tool/call'; params: { tool: string; arguments: unknown } }
  | { method: 'item/started'; params: { item: { type: string } } }
  | { method: 'item/agentMessage/delta'; params: { delta: string } }
  | { method: 'thread/tokenUsage/updated'; params: { tokenUsage: { last: Counts } } }
  | { method: 'error'; params: { error: TurnError; willRetry: boolean } }
  | { method: 'turn/completed'; params: { turn: { status: string; error: TurnError | null } } }
);

function readError({ message, codexErrorInfo: info, additionalDetails }: TurnError): AgentError {
  const code = info && info !== 'other' ? ` (${JSON.stringify(info)})` : '';
  return new AgentError('other', (additionalDetails ?? message) + code);
}

/** The user's own `codex`, through its app server, which takes tools directly and needs no adapter. */
export async function openCodex(context: SessionContext): Promise<AgentSession> {
  const { process: agent, instructions, tools, callTool, report } = context;
  const waiting: ((result: unknown) => void)[] = [];
  let answer = Promise.withResolvers<Finish>();

  function request<Result>(method: string, params: object): Promise<Result> {
    agent.send({ id: waiting.length, method, params });
    return new Promise((resolve) => waiting.push((result) => resolve(result as Result)));
  }

  function onMessage(message: Message): void {
    const { id } = message;
    switch (message.method) {
      case undefined:
        if (message.error) return agent.fail(new AgentError('other', message.error.message));
        return waiting[Number(id)]?.(message.result);
      case 'item/tool/call':
        return void callTool(message.params.tool, message.params.arguments).then(({ text, isError }) =>
          agent.send({ id, result: { contentItems: [{ type: 'inputText', text }], success: !isError } }),
        );
      case 'item/started':
        if (['agentMessage', 'reasoning'].includes(message.params.item.type)) report({ type: 'message' });
        return;
      case 'item/agentMessage/delta':
        return report({ type: 'text', text: message.params.delta });
      case 'thread/tokenUsage/updated': {
        const { inputTokens, outputTokens, ...cache } = message.params.tokenUsage.last;
        const { cachedInputTokens: cacheReadTokens, cacheWriteInputTokens: cacheWriteTokens = 0 } = cache;
        return report({
          type: 'tokens',
          tokens: { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens },
        });
      }
      case 'error':
        if (message.params.willRetry)
          report({ type: 'retry', error: readError(message.params.error), waitMs: 0 });
        return;
      case 'turn/completed': {
        const { status, error } = message.params.turn;
        if (status === 'completed') return answer.resolve('done');
        return agent.fail(readError(error ?? { message: status }));
      }
      default:
        // Every other request asks for a permission or for the user.
        if (id !== undefined)
          agent.send({ id, error: { code: -32601, message: 'Assay does not allow this.' } });
    }
  }

  agent.start(['app-server'], {}, (message) => onMessage(message as Message));
  await request('initialize', {
    clientInfo: { name: 'assay', version: installedVersion() },
    capabilities: { experimentalApi: true },
  });
  agent.send({ method: 'initialized' });
  const signIn = await request<{ account: unknown; requiresOpenaiAuth: boolean }>('account/read', {});
  if (signIn.requiresOpenaiAuth && !signIn.account) throw new AgentError('signedOut');

  // The user's MCP servers can be turned off only by name.
  const { config } = await request<{ config: { mcp_servers?: object } }>('config/read', {});
  const servers = Object.keys(config.mcp_servers ?? {}).map((name) => [name, { enabled: false }] as const);
  const specs = tools.map(({ name, description, schema }) => ({
    type: 'function',
    name,
    description,
    inputSchema: schema,
  }));
  const { thread } = await request<{ thread: { id: string } }>('thread/start', {
    cwd: agent.cwd,
    ephemeral: true,
    // With no environment it has no files and no shell. The sandbox is for a version that ignores this.
    environments: [],
    sandbox: 'read-only',
    approvalPolicy: 'never',
    baseInstructions: instructions,
    dynamicTools:
      specs.length > 0
        ? [{ type: 'namespace', name: TOOL_SERVER, description: 'Reads the code.', tools: specs }]
        : [],
    config: { ...CONFIG, mcp_servers: Object.fromEntries(servers) },
  });
  return {
    async ask(text) {
      answer = Promise.withResolvers();
      await request('turn/start', {
        threadId: thread.id,
        input: [{ type: 'text', text, text_elements: [] }],
      });
      return answer.promise;
    },
    hasLoadedTools: () => true,
  };
}

import type { Tokens } from '../../provider.ts';
import { AgentError } from '../failures.ts';
import { TOOL_SERVER, type AgentSession, type Finish, type SessionContext } from '../session.ts';
import { serveTools } from '../tool-server.ts';

const ARGUMENTS = [
  ...['--print', '--verbose', '--include-partial-messages', '--no-session-persistence'],
  ...['--input-format', 'stream-json', '--output-format', 'stream-json'],
  // No tool of its own, no other MCP server, and a refusal for whatever would need permission.
  ...['--tools', '', '--strict-mcp-config', '--disable-slash-commands'],
  ...['--permission-mode', 'dontAsk', '--allowedTools', `mcp__${TOOL_SERVER}`],
  // The user's settings choose the model and the way to sign in.
  ...['--setting-sources', 'user'],
];

const VARIABLES = {
  // Even with no tools, it would attach any file that a prompt names as @path. A diff can hold such a name.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  // With a lower limit it would cut a result that the review counts as read.
  MAX_MCP_OUTPUT_TOKENS: '50000',
  ENABLE_TOOL_SEARCH: 'false',
};

interface Counts {
  input_tokens?: number;
  cache_read_input_tokens?: number | null;
  cache_creation_input_tokens?: number | null;
  output_tokens?: number;
}

type StreamEvent =
  | { type: 'message_start'; message: { id: string; usage: Counts } }
  | { type: 'content_block_delta'; delta: { text?: string } }
  | { type: 'message_delta'; usage: Counts };

/** The parts of `--output-format stream-json` that are used. */
type Message =
  | { type: 'stream_event'; event: StreamEvent }
  | { type: 'assistant'; error?: string; message: { id?: string; content: { text?: string }[] } }
  | { type: 'system'; subtype: string; error?: string; error_status?: number | null; retry_delay_ms?: number }
  | { type: 'control_response'; response: { response?: { account?: Account } } }
  | { type: 'result'; is_error: boolean; result?: string; errors?: string[]; stop_reason?: string };

/** Where its credentials come from. The credentials themselves are never sent. */
interface Account {
  tokenSource?: string;
  apiKeySource?: string;
  apiProvider?: string;
}

function readTokens(counts: Counts): Tokens {
  const cacheReadTokens = counts.cache_read_input_tokens ?? 0;
  const cacheWriteTokens = counts.cache_creation_input_tokens ?? 0;
  const inputTokens = (counts.input_tokens ?? 0) + cacheReadTokens + cacheWriteTokens;
  return { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens: counts.output_tokens ?? 0 };
}

const isSignedOut = ({ tokenSource, apiKeySource = 'none', apiProvider }: Account = {}): boolean =>
  apiProvider === 'firstParty' && tokenSource === 'none' && apiKeySource === 'none';

/** The user's own `claude`, in print mode. */
export async function openClaude(context: SessionContext): Promise<AgentSession> {
  const { process: agent, instructions, tools, report } = context;
  const server = await serveTools(context);
  const mcpServers = tools.length > 0 ? { [TOOL_SERVER]: server.command } : {};
  const files = [
    ...['--system-prompt-file', await agent.writeFile('instructions.md', instructions)],
    ...['--mcp-config', await agent.writeFile('mcp.json', JSON.stringify({ mcpServers }))],
    ...['--settings', await agent.writeFile('settings.json', JSON.stringify({ disableAllHooks: true }))],
  ];

  const ready = Promise.withResolvers<Account | undefined>();
  let answer = Promise.withResolvers<Finish>();
  let streamed: { id: string; usage: Counts } | undefined;

  function onStreamEvent(event: StreamEvent): void {
    if (event.type === 'message_start') {
      streamed = event.message;
      report({ type: 'message' });
    } else if (event.type === 'content_block_delta' && event.delta.text) {
      report({ type: 'text', text: event.delta.text });
    } else if (event.type === 'message_delta') {
      report({ type: 'tokens', tokens: readTokens({ ...streamed?.usage, ...event.usage }) });
    }
  }

  function onMessage(message: Message): void {
    if (message.type === 'stream_event') onStreamEvent(message.event);
    else if (message.type === 'control_response') ready.resolve(message.response.response?.account);
    else if (message.type === 'system' && message.subtype === 'api_retry') {
      const error = new AgentError('other', `${message.error ?? ''} ${message.error_status ?? ''}`);
      report({ type: 'retry', error, waitMs: message.retry_delay_ms ?? 0 });
    } else if (message.type === 'assistant' && !message.error && message.message.id !== streamed?.id) {
      // After a stream breaks, it asks for the whole answer at once.
      report({ type: 'message' });
      for (const { text } of message.message.content) if (text) report({ type: 'text', text });
    } else if (message.type === 'result') {
      const { stop_reason: reason, result, errors = [] } = message;
      if (reason === 'refusal') answer.resolve('refused');
      else if (message.is_error) agent.fail(new AgentError('other', result ?? errors.join(' ')));
      else answer.resolve(reason === 'max_tokens' ? 'cutOff' : 'done');
    }
  }

  agent.start([...ARGUMENTS, ...files], VARIABLES, (message) => onMessage(message as Message));
  agent.send({ type: 'control_request', request_id: 'initialize', request: { subtype: 'initialize' } });
  if (isSignedOut(await ready.promise)) throw new AgentError('signedOut');
  return {
    ask(content) {
      answer = Promise.withResolvers();
      // `client_composed` marks the text as a program's, so that nothing in it is taken as a command.
      agent.send({ type: 'user', message: { role: 'user', content }, client_composed: true });
      return answer.promise;
    },
    hasLoadedTools: server.wasListed,
  };
}

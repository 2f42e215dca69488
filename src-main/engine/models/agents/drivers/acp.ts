import { EventEmitter, once } from 'node:events';
import {
  client,
  PROTOCOL_VERSION,
  RequestError,
  type AnyMessage,
  type NewSessionRequest,
  type PromptRequest,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionUpdate,
  type StopReason,
  type ToolCallUpdate,
} from '@agentclientprotocol/sdk';
import { installedVersion } from '../../../platform/install/index.ts';
import type { Tokens } from '../../provider.ts';
import { AgentError } from '../failures.ts';
import { TOOL_SERVER, type AgentSession, type Finish, type SessionContext } from '../session.ts';
import { serveTools } from '../tool-server.ts';
import { isAssayTool } from './permissions.ts';

const AUTH_REQUIRED = -32000;
const ANNOUNCEMENT_MS = 1000;
const FINISHES: Partial<Record<StopReason, Finish>> = {
  end_turn: 'done',
  max_tokens: 'cutOff',
  max_turn_requests: 'stepLimit',
  refusal: 'refused',
};

/** Not yet in the stable protocol, though most agents send it. */
interface Counts {
  usage?: {
    inputTokens?: number;
    outputTokens?: number;
    thoughtTokens?: number | null;
    cachedReadTokens?: number | null;
    cachedWriteTokens?: number | null;
  } | null;
}

function readTokens(usage: NonNullable<Counts['usage']>): Tokens {
  const [cacheReadTokens, cacheWriteTokens] = [usage.cachedReadTokens ?? 0, usage.cachedWriteTokens ?? 0];
  const inputTokens = (usage.inputTokens ?? 0) + cacheReadTokens + cacheWriteTokens;
  const outputTokens = (usage.outputTokens ?? 0) + (usage.thoughtTokens ?? 0);
  return { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens };
}

function throwAsAgentError(error: unknown): never {
  if (!(error instanceof RequestError)) throw new AgentError('junk', String(error));
  const details = error.data ? ` ${JSON.stringify(error.data)}` : '';
  throw new AgentError(error.code === AUTH_REQUIRED ? 'signedOut' : 'other', error.message + details);
}

/** Any Agent Client Protocol agent. It is offered no file system and no terminal. */
export async function openAcp(
  context: SessionContext,
  variables: NodeJS.ProcessEnv = {},
): Promise<AgentSession> {
  const { process: agent, tools, report } = context;
  const toolNames = tools.map(({ name }) => name);
  const calls = new Map<string, ToolCallUpdate[]>();

  const announcements = new EventEmitter().setMaxListeners(0);
  let served = 0;
  const server = await serveTools({
    ...context,
    async callTool(name, input) {
      // A call can overtake the text that came before it. The agent announces the call after that text.
      if (++served > calls.size) {
        await once(announcements, 'call', { signal: AbortSignal.timeout(ANNOUNCEMENT_MS) }).catch(
          () => undefined,
        );
      }
      return context.callTool(name, input);
    },
  });

  function onUpdate(update: SessionUpdate): void {
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
      report({ type: 'text', text: update.content.text });
    } else if (update.sessionUpdate === 'agent_thought_chunk') {
      report({ type: 'message' });
    } else if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') {
      if (!calls.has(update.toolCallId)) {
        report({ type: 'message' });
        announcements.emit('call');
      }
      calls.set(update.toolCallId, [...(calls.get(update.toolCallId) ?? []), update]);
    }
  }

  function decide({ toolCall, options }: RequestPermissionRequest): RequestPermissionResponse {
    const isAllowed = isAssayTool([...(calls.get(toolCall.toolCallId) ?? []), toolCall], toolNames);
    // An "always" would be saved in the agent's own settings.
    const option = options.find(({ kind }) => kind === (isAllowed ? 'allow_once' : 'reject_once'));
    return {
      outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' },
    };
  }

  const { agent: peer } = client({ name: 'assay' })
    .onNotification('session/update', ({ params }) => onUpdate(params.update))
    .onRequest('session/request_permission', ({ params }) => decide(params))
    .connect({
      readable: new ReadableStream<AnyMessage>({
        start: (queue) => agent.start([], variables, (message) => queue.enqueue(message as AnyMessage)),
      }),
      writable: new WritableStream<AnyMessage>({ write: (message) => agent.send(message) }),
    });

  const { env, ...command } = server.command;
  const mcpServer = {
    name: TOOL_SERVER,
    ...command,
    env: Object.entries(env).map(([name, value]) => ({ name, value })),
  };
  const clientInfo = { name: 'assay', version: installedVersion() };
  await peer
    .request('initialize', {
      protocolVersion: PROTOCOL_VERSION,
      clientCapabilities: {},
      clientInfo,
    })
    .catch(throwAsAgentError);
  const session: NewSessionRequest = { cwd: agent.cwd, mcpServers: tools.length > 0 ? [mcpServer] : [] };
  const { sessionId } = await peer.request('session/new', session).catch(throwAsAgentError);

  // The protocol has no system prompt, so the instructions open the first one.
  let { instructions } = context;
  return {
    async ask(question) {
      const text = [instructions, question].filter(Boolean).join('\n\n');
      instructions = '';
      const request: PromptRequest = { sessionId, prompt: [{ type: 'text', text }] };
      const response = await peer.request('session/prompt', request).catch(throwAsAgentError);
      const { usage } = response as Counts;
      if (usage) report({ type: 'tokens', tokens: readTokens(usage) });
      const finish = FINISHES[response.stopReason];
      if (!finish) throw new AgentError('other', `it stopped with "${response.stopReason}"`);
      return finish;
    },
    hasLoadedTools: server.wasListed,
  };
}

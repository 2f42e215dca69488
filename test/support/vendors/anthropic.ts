import { blocksOf, positionsOf, PrefixCache } from './prefix-cache.ts';
import {
  argumentsOf,
  demand,
  demandOnly,
  namedFrame,
  outputTokensOf,
  piecesOf,
  Rejection,
  schemaNodes,
} from './script.ts';
import type { Vendor } from './server.ts';

const FIELDS =
  'model max_tokens messages system tools tool_choice stream thinking output_config cache_control metadata stop_sequences service_tier';
const UNSUPPORTED_KEYWORDS = ['nullable', 'minimum', 'maximum', 'minLength', 'maxLength', 'maxItems'];
const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

/** A thinking block is signed with all that came before it. */
const signatureFor = (body, messages) => `signed:${positionsOf({ ...body, messages }).at(-1)?.hash}`;

function checkMessages(body) {
  const { messages } = body;
  demand(messages?.length > 0, 'messages: at least one message is required');
  demand(messages.at(-1).role !== 'assistant', 'This model does not support assistant message prefill.');
  messages.forEach(({ role, content }, index) => {
    const blocks = blocksOf(content);
    const idsOf = (message, type, field) =>
      blocksOf(message?.content).flatMap((block) => (block.type === type ? [block[field]] : []));
    demand(['user', 'assistant', 'system'].includes(role), `messages.${index}.role: not a role`);
    demand(blocks.length > 0, `messages.${index}: all messages must have non-empty content`);
    const asked = idsOf(messages[index - 1], 'tool_use', 'id');
    const answered = idsOf(messages[index], 'tool_result', 'tool_use_id');
    demand(
      String(asked.toSorted()) === String(answered.toSorted()),
      `messages.${index}: each tool_use needs a tool_result in the next message, and each tool_result a tool_use`,
    );
    for (const block of blocks) {
      const isObject = typeof block.input === 'object' && block.input !== null && !Array.isArray(block.input);
      demand(block.type !== 'tool_use' || isObject, `messages.${index}: tool_use.input must be an object`);
      if (block.type !== 'thinking') continue;
      demand(!block.cache_control, `messages.${index}: a thinking block cannot have cache_control`);
      demand(
        block.thinking === '' && block.signature === signatureFor(body, messages.slice(0, index)),
        `messages.${index}: the thinking block is bound to a different conversation`,
      );
    }
  });
  const calling = blocksOf(messages.at(-2)?.content);
  demand(
    !calling.some(({ type }) => type === 'tool_use') || calling[0].type === 'thinking',
    'The assistant message before a tool_result must start with its thinking block.',
  );
}

function check(body, contextWindow) {
  demandOnly(body, FIELDS.split(' '));
  demand(typeof body.model === 'string', 'model: Field required');
  demand(
    Number.isInteger(body.max_tokens) && body.max_tokens >= 1 && body.max_tokens <= 128_000,
    'max_tokens: out of range',
  );
  demand(body.stream === true, 'The stand-in only streams.');
  demand(
    !['any', 'tool'].includes(body.tool_choice?.type),
    'tool_choice: this model cannot be forced to use a tool',
  );
  demand(!body.thinking || body.thinking.type === 'adaptive', 'thinking.type: only "adaptive" is supported');
  const tools = body.tools ?? [];
  demand(new Set(tools.map(({ name }) => name)).size === tools.length, 'tools: Tool names must be unique.');
  for (const { name, input_schema } of tools) {
    demand(
      /^[\w-]{1,128}$/.test(name) && input_schema?.type === 'object',
      `tools: "${name}" has a bad name or schema`,
    );
  }
  for (const node of schemaNodes(body.output_config?.format?.schema)) {
    demand(
      node.type !== 'object' || node.additionalProperties === false,
      'output_config: additionalProperties must be false',
    );
    demand(
      !UNSUPPORTED_KEYWORDS.some((keyword) => keyword in node),
      'output_config: unsupported schema keyword',
    );
  }
  checkMessages(body);
  const blocks = [body.system, ...body.messages.map(({ content }) => content)].flatMap(blocksOf);
  demand(
    blocks.every(({ type, text }) => type !== 'text' || text.trim()),
    'text content blocks must contain non-whitespace text',
  );
  const positions = positionsOf(body);
  const breakpoints =
    positions.filter(({ isBreakpoint }) => isBreakpoint).length + (body.cache_control ? 1 : 0);
  demand(breakpoints <= 4, `A maximum of 4 blocks with cache_control may be provided. Found ${breakpoints}.`);
  const tokens = positions.at(-1)?.tokens ?? 0;
  demand(tokens <= contextWindow, `prompt is too long: ${tokens} tokens > ${contextWindow} maximum`);
  return blocks;
}

/** The Messages API of a model that always thinks. With `workspaces`, the key spans those. */
export function anthropic(workspaces?: string[]): Vendor {
  const cache = new PrefixCache();
  let ids = 0;
  return {
    model: 'anthropic/claude-sonnet-5-6',
    basePath: '',
    env: (url, key) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key }),
    isAuthorized: ({ headers }, key) =>
      headers.authorization === `Bearer ${key}` || headers['x-api-key'] === key,

    read({ url, headers }, body, contextWindow = 1_000_000) {
      if (url !== '/v1/messages') throw new Rejection(404, 'Not found');
      demand(headers['anthropic-version'], 'anthropic-version: header is required');
      const workspace = headers['anthropic-workspace-id'];
      demand(
        !workspaces || workspace,
        'anthropic-workspace-id is required when authenticating with this key',
      );
      demand(
        workspace === undefined || workspaces?.includes(String(workspace)),
        'anthropic-workspace-id header must be a valid workspace ID.',
      );
      const blocks = check(body, contextWindow);
      const textOf = (block) => block.text ?? blocksOf(block.content).map(textOf).join('');
      return {
        model: body.model,
        system: blocksOf(body.system).map(textOf).join('\n\n'),
        text: blocks.map(textOf).filter(Boolean).join('\n\n'),
        tools: (body.tools ?? []).map(({ name }) => name),
        toolResults: blocks.filter(({ type }) => type === 'tool_result').map(textOf),
        wantsJson: Boolean(body.output_config?.format),
      };
    },

    stream({ body }, answer) {
      const { text, toolCalls = [], stop } = answer;
      const billed = cache.bill(body);
      const usage = {
        input_tokens: billed.inputTokens - billed.cacheReadTokens - billed.cacheWriteTokens,
        cache_read_input_tokens: billed.cacheReadTokens,
        cache_creation_input_tokens: billed.cacheWriteTokens,
        output_tokens: 1,
      };
      let blockCount = 0;
      function block(content_block: object, deltas: object[]) {
        const index = blockCount++;
        return [
          { type: 'content_block_start', index, content_block },
          ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
          { type: 'content_block_stop', index },
        ];
      }
      const message = {
        id: `msg_${++ids}`,
        type: 'message',
        role: 'assistant',
        model: body.model,
        content: [],
      };
      const opening = [
        { type: 'message_start', message: { ...message, stop_reason: null, stop_sequence: null, usage } },
        { type: 'ping' },
        ...block({ type: 'thinking', thinking: '', signature: '' }, [
          { type: 'signature_delta', signature: signatureFor(body, body.messages) },
        ]),
        ...(text
          ? block(
              { type: 'text', text: '' },
              piecesOf(text).map((piece) => ({ type: 'text_delta', text: piece })),
            )
          : []),
      ];
      const natural = toolCalls.length > 0 ? 'tool_use' : 'end_turn';
      const delta = {
        stop_reason: stop ? { maxTokens: 'max_tokens', refusal: 'refusal' }[stop] : natural,
        stop_sequence: null,
        stop_details: stop === 'refusal' ? { type: 'refusal', category: 'cyber', explanation: null } : null,
      };
      const closing = [
        ...toolCalls.flatMap(({ name, input }) =>
          block(
            { type: 'tool_use', id: `toolu_${++ids}`, name, input: {} },
            piecesOf(argumentsOf(input)).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
          ),
        ),
        { type: 'message_delta', delta, usage: { output_tokens: outputTokensOf(answer) } },
        { type: 'message_stop' },
      ];
      const errorFrame = namedFrame({
        type: 'error',
        error: { type: 'overloaded_error', message: 'Overloaded' },
      });
      return { billed, opening: opening.map(namedFrame), closing: closing.map(namedFrame), errorFrame };
    },

    errorBody: ({ status, message }) => ({
      type: 'error',
      error: { type: ERROR_TYPES[status] ?? 'api_error', message },
      request_id: `req_${++ids}`,
    }),

    modelList: (models) => ({
      data: models.map((id) => ({
        id,
        type: 'model',
        display_name: id,
        lifecycle: 'active',
        max_input_tokens: 1_000_000,
      })),
      has_more: false,
      first_id: models[0],
      last_id: models.at(-1),
    }),
  };
}

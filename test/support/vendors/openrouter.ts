import { compatible } from './compatible.ts';
import { blocksOf, PrefixCache } from './prefix-cache.ts';
import { demand } from './script.ts';
import type { Vendor } from './server.ts';

const THOUGHT = { type: 'reasoning.encrypted', data: 'c2lnbmVk', format: 'google-gemini-v1', index: 0 };

/** A mark on a message counts for its last block. */
const withBlocks = ({ role, content, cache_control }) => ({
  role,
  content: blocksOf(content).map((block) => ({ cache_control, ...block })),
});

/** OpenRouter in front of a model that signs its thoughts, and that caches only where it is told to. */
export function openRouter(): Vendor {
  const cache = new PrefixCache();
  const server = compatible({
    thinking: { reasoning_details: [THOUGHT] },
    check({ messages }) {
      const calling = messages.find(({ tool_calls }) => tool_calls);
      demand(
        !calling || calling.reasoning_details?.[0]?.data === THOUGHT.data,
        'Function call is missing a thought_signature.',
      );
      const marks = messages
        .flatMap((message) => withBlocks(message).content)
        .filter((block) => block.cache_control);
      demand(marks.length <= 4, 'A maximum of 4 blocks with cache_control may be provided.');
    },
    errorBody: ({ status, message }) => ({
      error: {
        code: status,
        message: 'Provider returned error',
        metadata: { provider_name: 'Upstream', raw: JSON.stringify({ error: { message } }) },
      },
    }),
    bill: ({ model, tools, messages }) => cache.bill({ model, tools, messages: messages.map(withBlocks) }),
  });
  return {
    ...server,
    model: 'openrouter/anthropic/claude-sonnet-5.5',
    env: (url, key) => ({ ASSAY_OPENROUTER_BASE_URL: url, OPENROUTER_API_KEY: key }),
  };
}

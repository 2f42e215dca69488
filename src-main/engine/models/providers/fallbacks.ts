import type { Endpoint } from '../provider.ts';

type Body = Record<string, unknown>;

/** A change to a request that asks for the same answer, for a server that rejects the usual form. */
interface Fallback {
  /** Matches the rejection. */
  when: RegExp;
  apply(body: Body): Body;
}

const without = (field: string, when = new RegExp(field)): Fallback => ({
  when,
  apply: ({ [field]: _dropped, ...rest }) => rest,
});

/** Takes the field out of the messages and their parts, and leaves tool schemas alone. */
function withoutInMessages(field: string): Fallback {
  const strip = (items: unknown): unknown =>
    Array.isArray(items)
      ? items.map(({ [field]: _dropped, ...item }: Body) => ({ ...item, content: strip(item.content) }))
      : items;
  return {
    when: new RegExp(`\\b${field}\\b`),
    apply: (body) => ({ ...body, messages: strip(body.messages), input: strip(body.input) }),
  };
}

const FALLBACKS: Fallback[] = [
  {
    // Other rejections name both fields too, when the number is too large.
    when: /use\W+max_completion_tokens/i,
    apply: ({ max_tokens, ...rest }) => ({ max_completion_tokens: max_tokens, ...rest }),
  },
  without('stream_options'),
  // The prompt holds the schema too, and the answer is validated.
  without('response_format', /response_format|json_schema/),
  without('prompt_cache_key'),
  withoutInMessages('prompt_cache_breakpoint'),
  withoutInMessages('reasoning_content'),
  withoutInMessages('reasoning'),
  {
    when: /\bstream(ing)?\b.{0,60}\b(not|un) ?supported|not support (stream|streaming)\b|unsupported.{0,20}\bstream\b/i,
    // Only a whole Chat Completions answer can be read.
    apply: (body) => (body.messages ? { ...body, stream: false, stream_options: undefined } : body),
  },
];

/** By connection, then by address and model: the fallbacks that a request has succeeded with. */
const learned = new WeakMap<Endpoint['fetch'], Map<string, Fallback[]>>();

/** Servers differ in the optional parameters that they take. One that is rejected by name is changed or left out. */
export function withFallbacks(fetch: Endpoint['fetch'], modelId: string): Endpoint['fetch'] {
  const known = learned.get(fetch) ?? new Map<string, Fallback[]>();
  learned.set(fetch, known);
  return async (url, init) => {
    const key = `${url as string} ${modelId}`;
    const used = [...(known.get(key) ?? [])];
    const original = JSON.parse(init?.body as string) as Body;
    const bodyWith = (fallbacks: Fallback[]): string =>
      JSON.stringify(fallbacks.reduce((body, fallback) => fallback.apply(body), original));
    for (;;) {
      const body = bodyWith(used);
      const response = await fetch(url, { ...init, body });
      if (response.ok) known.set(key, used);
      if (response.status !== 400 && response.status !== 422) return response;
      const rejection = await response.text();
      const next = FALLBACKS.find(
        (one) => !used.includes(one) && one.when.test(rejection) && bodyWith([...used, one]) !== body,
      );
      if (!next) return new Response(rejection, response);
      used.push(next);
    }
  };
}

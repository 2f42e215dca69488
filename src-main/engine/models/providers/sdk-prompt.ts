import { createHash } from 'node:crypto';
import type { AssistantModelMessage, ModelMessage, SystemModelMessage } from 'ai';
import type { Section } from '../prompt.ts';
import { groupByRole, type Exchange, type Request } from '../provider.ts';

/** Each SDK provider reads its own key. */
const BREAKPOINT = {
  providerOptions: {
    openai: { promptCacheBreakpoint: { mode: 'explicit' } },
    openrouter: { cacheControl: { type: 'ephemeral' } },
  },
};

const join = (sections: readonly { text: string }[]): string => sections.map(({ text }) => text).join('\n\n');

function messagesOf(exchange: Exchange): ModelMessage[] {
  if (exchange.kind === 'correction') {
    return [
      { role: 'assistant', content: exchange.answer },
      { role: 'user', content: exchange.note },
    ];
  }
  const content = exchange.results.map(({ id, name, text, isError }) => ({
    type: 'tool-result' as const,
    toolCallId: id,
    toolName: name,
    output: { type: isError ? ('error-text' as const) : ('text' as const), value: text },
  }));
  return [...(exchange.replay as AssistantModelMessage[]), { role: 'tool', content }];
}

/** The sections that end a cached prefix. An assistant's text cannot, so the section before it does. */
function findBreakpoints({ sections, cacheBreakpoints }: Request): Set<Section | undefined> {
  const marked = sections.flatMap(({ cache }, at) =>
    cache ? [sections.slice(0, at + 1).findLast(({ role }) => role !== 'assistant')] : [],
  );
  return new Set(cacheBreakpoints > 0 ? marked.slice(-cacheBreakpoints) : []);
}

/** `note` is added to the system text. */
export function buildPrompt(
  request: Request,
  note: string | null,
): { instructions: SystemModelMessage[]; messages: ModelMessage[] } {
  const { sections, exchanges, cacheBreakpoints, providerId } = request;
  const breakpoints = findBreakpoints(request);
  const system = sections.filter(({ role }) => role === 'system');
  const texts = [...system, ...(note === null ? [] : [{ text: note }])];
  // Many chat templates take one system message only, so it is split only for a breakpoint.
  const cachedCount = system.findLastIndex((section) => breakpoints.has(section)) + 1;
  const instructions = [
    { role: 'system' as const, content: join(texts.slice(0, cachedCount)), ...BREAKPOINT },
    { role: 'system' as const, content: join(texts.slice(cachedCount)) },
  ].filter(({ content }) => content !== '');

  const messages = groupByRole(sections.filter(({ role }) => role !== 'system')).map(
    ({ role, sections: own }): ModelMessage => {
      if (role === 'assistant') return { role, content: join(own) };
      if (cacheBreakpoints === 0) return { role: 'user', content: join(own) };
      const content = own.map((section, at) => ({
        type: 'text' as const,
        text: (at > 0 ? '\n\n' : '') + section.text,
        ...(breakpoints.has(section) && BREAKPOINT),
      }));
      return { role: 'user', content };
    },
  );
  const replies = exchanges.flatMap(messagesOf);
  // OpenAI marks the last message itself. This lets each step of a tool loop read the steps before it.
  const last =
    exchanges.at(-1)?.kind === 'tools' && providerId === 'openrouter' && cacheBreakpoints > 0
      ? replies.at(-1)
      : undefined;
  if (last?.role === 'tool') Object.assign(last.content.at(-1) ?? {}, BREAKPOINT);
  return { instructions, messages: [...messages, ...replies] };
}

/** OpenAI sends requests with one key to the machine that holds their cached prefix. */
export function cacheKeyOf({ sections, tools }: Request): string {
  const shared = sections.slice(
    0,
    Math.max(
      0,
      sections.findIndex(({ cache }) => cache),
    ) + 1,
  );
  return createHash('sha256')
    .update(JSON.stringify([tools, join(shared)]))
    .digest('hex')
    .slice(0, 32);
}

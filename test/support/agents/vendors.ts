import { anthropic } from '../vendors/anthropic.ts';
import { compatible } from '../vendors/compatible.ts';
import { openAi } from '../vendors/openai.ts';
import { demand, namedFrame, type SeenRequest } from '../vendors/script.ts';
import type { Vendor } from '../vendors/server.ts';

/** Marks a scripted call as one to the agent's own tool, such as `own:grep`. */
export const OWN = 'own:';

/** Lets a script name Assay's tools without the prefix that the agent gives them. */
function withToolPrefix(vendor: Vendor, prefix: string): Vendor {
  const rename = (name: string) => (name.startsWith(OWN) ? name.slice(OWN.length) : prefix + name);
  return {
    ...vendor,
    stream: (request, answer, window) =>
      vendor.stream(
        request,
        { ...answer, toolCalls: answer.toolCalls?.map((call) => ({ ...call, name: rename(call.name) })) },
        window,
      ),
  };
}

/** The Messages API with the beta features that Claude Code uses. */
export function anthropicForClaude(): Vendor {
  const vendor = withToolPrefix(anthropic(), 'mcp__assay__');
  return {
    ...vendor,
    read(request, { context_management, ...body }, window) {
      demand(
        !context_management || request.headers['anthropic-beta']?.includes('context-management'),
        'context_management: Extra inputs are not permitted',
      );
      request.url = request.url?.replace('?beta=true', '');
      return vendor.read(request, body, window);
    },
  };
}

export const compatibleForOpencode = () => withToolPrefix(compatible(), 'assay_');

const listTools = (tools, namespace = '') =>
  tools.flatMap((tool) =>
    tool.type === 'namespace'
      ? listTools(tool.tools, `${tool.name}.`)
      : [namespace + (tool.name ?? tool.type)],
  );

/** Codex reads an item only when it is done, so that frame must hold all of it. */
function completeItem(item, text: string) {
  if (item.type === 'message') return { ...item, content: [{ type: 'output_text', text }] };
  if (item.type !== 'function_call') return item;
  const [name, namespace] = item.name.split('.').reverse();
  return ['exec', 'apply_patch'].includes(name)
    ? { type: 'custom_tool_call', id: item.id, call_id: item.call_id, name, input: item.arguments }
    : { ...item, name, namespace };
}

/** The Responses API with the namespaces and free-text tools that Codex uses. */
export function openAiForCodex(): Vendor {
  const vendor = withToolPrefix(openAi(), 'assay.');
  return {
    ...vendor,
    read(request, body: SeenRequest['body'], window) {
      const input = body.input.map((item) => ({
        ...item,
        type: item.type?.replace('custom_tool_call', 'function_call'),
      }));
      const offered = [...(body.tools ?? []), ...body.input.flatMap(({ tools = [] }) => tools)];
      return { ...vendor.read(request, { ...body, input, tools: [] }, window), tools: listTools(offered) };
    },
    stream(request, answer, window) {
      const stream = vendor.stream(request, answer, window);
      const complete = (frame: string) => {
        const event = JSON.parse(frame.slice(frame.indexOf('{')));
        if (event.item) event.item = completeItem(event.item, event.type.endsWith('done') ? answer.text : '');
        const usage = event.response?.usage;
        if (usage) usage.total_tokens = usage.input_tokens + usage.output_tokens;
        return namedFrame(event);
      };
      return { ...stream, opening: stream.opening.map(complete), closing: stream.closing.map(complete) };
    },
  };
}

import type { ToolSpec } from '../prompt.ts';
import { groupByRole, type Request } from '../provider.ts';

const ABOUT_TOOLS =
  'Your working folder is empty, and you may not run commands or use files there or anywhere else. Read the code only through the "assay" tools, whose names may have a prefix.';
const ABOUT_HISTORY = 'The conversation so far follows. Answer its last message.';

export interface AgentPrompt {
  instructions: string;
  prompt: string;
  tools: ToolSpec[];
}

/** An agent takes one text in place of a list of messages, and no schema for its answer. */
export function toAgentPrompt({ sections, tools, outputSchema }: Request): AgentPrompt {
  const messages = groupByRole(sections).map(({ role, sections: parts }) => ({
    role,
    text: parts.map(({ text }) => text).join('\n\n'),
  }));
  const system = messages.filter(({ role }) => role === 'system').map(({ text }) => text);
  const conversation = messages.filter(({ role }) => role !== 'system');
  const body =
    conversation.length > 1
      ? [ABOUT_HISTORY, ...conversation.map(({ role, text }) => `<${role}>\n${text}\n</${role}>`)]
      : conversation.map(({ text }) => text);
  const format =
    outputSchema &&
    `Your last message must be JSON alone that fits this schema:\n${JSON.stringify(outputSchema)}`;
  return {
    instructions: [
      'You are working inside Assay, a code review app.',
      ...(tools.length > 0 ? [ABOUT_TOOLS] : []),
      ...system,
    ].join('\n\n'),
    prompt: [...body, ...(format ? [format] : [])].join('\n\n'),
    tools,
  };
}

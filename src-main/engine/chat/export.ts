import { costLabel, describeUsage } from '#contract/amounts.ts';
import type { AnswerMessage, AnswerState, Conversation, PromptMessage } from '#contract/chat-message.ts';
import type { Usage } from '#contract/models.ts';
import { describeQuote, fenced } from '../models/tools/index.ts';
import type { ConversationStore } from './conversation-store.ts';

const MARKS: Partial<Record<AnswerState, string>> = {
  streaming: 'This answer was still arriving.',
  stopped: 'This answer was stopped before its end.',
};

const describeSpending = (usage: Usage): string => `${describeUsage(usage)}; ${costLabel(usage.costUsd)}`;

function promptBlocks({ text, quotes, files, urls }: PromptMessage): string[] {
  const sent = [...files, ...urls];
  return [
    '## You',
    text,
    ...quotes.map((quote) => `${describeQuote(quote)}\n\n${fenced(quote.text)}`),
    ...(sent.length > 0 ? [`_Sent with: ${sent.join(', ')}_`] : []),
  ];
}

function answerBlocks({ model, parts, state, problem, notices, usage }: AnswerMessage): string[] {
  const marks = [problem?.message ?? MARKS[state], ...notices].filter((mark) => mark !== undefined);
  return [
    `## ${model}`,
    ...parts.map((part) =>
      part.type === 'text'
        ? part.text
        : `> ${part.call.label}${part.call.state === 'failed' ? ' (failed)' : ''}`,
    ),
    ...marks.map((mark) => `**${mark}**`),
    ...(usage ? [`_${describeSpending(usage)}_`] : []),
  ];
}

function toMarkdown({ title, branch, updatedAt, usage, messages }: Conversation): string {
  return [
    `# ${title}`,
    `Branch ${branch}, last used ${updatedAt.slice(0, 10)}. In all, ${describeSpending(usage)}.`,
    ...messages.flatMap((message) =>
      message.role === 'user' ? promptBlocks(message) : answerBlocks(message),
    ),
  ].join('\n\n');
}

export function exportConversation(
  store: ConversationStore,
  id: string,
  format: 'markdown' | 'json',
): { fileName: string; text: string } {
  const conversation = store.get(id);
  const words = conversation.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['conversation'];
  const name = words.slice(0, 8).join('-');
  if (format === 'markdown') return { fileName: `${name}.md`, text: `${toMarkdown(conversation)}\n` };
  const json = { version: 1, ...conversation, replacedAnswers: store.messages.list(id, 'replaced') };
  return { fileName: `${name}.json`, text: `${JSON.stringify(json, null, 2)}\n` };
}

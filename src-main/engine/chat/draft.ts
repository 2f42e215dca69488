import type { ChatMessage, PromptMessage, Quote, Selection } from '#contract/chat-message.ts';
import type { Draft } from '#contract/chat.ts';
import { rankChangedFiles } from './context/default-ticks.ts';
import type { ChatContext } from './context/chat-context.ts';
import { splitLines } from '../git/index.ts';
import { resolveMentions } from './mentions.ts';
import { batchSizeIn, nextBatch } from './next-files.ts';

/** A string says why the lines cannot be quoted. */
async function quote({ source }: ChatContext, selection: Selection): Promise<Quote | string> {
  const { path, side } = selection;
  const read = await source.read(side, path);
  if ('reason' in read) return `The lines from ${path} are left out: ${read.reason}.`;
  const all = splitLines(read.text);
  const first = Math.min(selection.first, selection.last);
  const last = Math.min(Math.max(selection.first, selection.last), all.length);
  if (first > last) return `The lines from ${path} are left out: it has no line ${first}.`;
  return { ...selection, first, last, text: all.slice(first - 1, last).join('\n') };
}

/** Works out what a draft's words and selections ask for. The prompt has no id until it is stored. */
export async function readDraft(
  context: ChatContext,
  { text, selections, ticked }: Draft,
  earlier: readonly ChatMessage[],
): Promise<{ prompt: PromptMessage; ticked: string[]; notices: string[] }> {
  const mentions = await resolveMentions(context, text);
  const quoted = await Promise.all(
    [...selections, ...mentions.symbols].map((lines) => quote(context, lines)),
  );
  const size = context.source.subject.change && batchSizeIn(text);
  const batch =
    size &&
    nextBatch(
      (await rankChangedFiles(context)).map(({ path }) => path),
      earlier,
      size,
    );
  return {
    prompt: {
      role: 'user',
      id: 0,
      createdAt: new Date().toISOString(),
      text,
      quotes: quoted.filter((one) => typeof one !== 'string'),
      files: [],
      urls: [],
      ...(batch ? { batch } : {}),
    },
    ticked: [...new Set([...(batch && batch.files.length > 0 ? batch.files : ticked), ...mentions.files])],
    notices: [...mentions.notices, ...quoted.filter((one) => typeof one === 'string')],
  };
}

import type { ChatMessage, PromptMessage } from '#contract/chat-message.ts';

const NUMBER_WORDS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
const DEFAULT_BATCH = 5;
const VERBS = 'review|check|do|read|look at|continue with|go on with|on to';
/** The verb must open a clause, or a question about code that reads "the next file" would match. */
const REQUEST = new RegExp(
  String.raw`(?:^\s*|(?:^|[.,;!?\n]|\b(?:please|now|then|you|let's))\s*(?:${VERBS})\s+)` +
    String.raw`(?:the\s+)?next\s+(?:(\d+|few|${NUMBER_WORDS.join('|')})\s+)?(?:changed\s+)?(files?)\b`,
  'i',
);

/** How many files a prompt such as "Review the next 5 files" asks for. Null for any other prompt. */
export function batchSizeIn(text: string): number | null {
  const [, amount = '', noun] = REQUEST.exec(text.toLowerCase()) ?? [];
  if (!noun) return null;
  return Number(amount) || NUMBER_WORDS.indexOf(amount) + 1 || (noun === 'file' ? 1 : DEFAULT_BATCH);
}

/**
 * Skips the files that earlier answered prompts included. If those prompts included the whole change
 * before the first batch, the batches start again from the first file.
 */
export function nextBatch(
  ranked: readonly string[],
  messages: readonly ChatMessage[],
  size: number,
): NonNullable<PromptMessage['batch']> {
  const answered = messages.filter((message, at): message is PromptMessage => {
    const answer = messages[at + 1];
    return message.role === 'user' && answer?.role === 'assistant' && answer.state === 'complete';
  });
  const firstBatch = answered.findIndex(({ batch }) => batch);
  const before = new Set(
    answered.slice(0, firstBatch < 0 ? undefined : firstBatch).flatMap(({ files }) => files),
  );
  const covered = new Set([
    ...(ranked.every((path) => before.has(path)) ? [] : before),
    ...answered.flatMap(({ batch }) => batch?.files ?? []),
  ]);
  const waiting = ranked.filter((path) => !covered.has(path));
  return { files: waiting.slice(0, size), remaining: Math.max(0, waiting.length - size) };
}

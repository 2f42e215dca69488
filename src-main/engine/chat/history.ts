import {
  answerText,
  type AnswerMessage,
  type ChatMessage,
  type Conversation,
  type PromptMessage,
} from '#contract/chat-message.ts';
import { printableName } from '#contract/printable.ts';
import { describeQuote, fenced, numbered } from '../models/tools/index.ts';
import { piece, type Piece } from './context/piece.ts';
import { splitLines } from '../git/index.ts';
import type { WithheldPaths } from '../platform/secrets/index.ts';

/** A shorter line, such as `} else {`, occurs anywhere and gives nothing away. */
const SHORTEST_TELLING_LINE = 10;

export interface History {
  summary: Piece[];
  /** `lastId` is that of the turn's answer. */
  turns: { lastId: number; pieces: Piece[] }[];
}

function batchNote({ files, remaining }: NonNullable<PromptMessage['batch']>): string {
  if (files.length === 0) return '[Assay: every changed file has already been covered.]';
  return `[Assay: the next files are ${files.map(printableName).join(', ')}. After them, ${remaining} remain.]`;
}

/** The same whether it is the newest prompt or an earlier one, so that it stays cached. */
export function promptText({ text, quotes, batch }: PromptMessage, whyWithheld: WithheldPaths): string {
  const quoted = quotes.map((quote) =>
    whyWithheld(quote.path) === null
      ? `${describeQuote(quote)}:\n${fenced(numbered(splitLines(quote.text), quote.first).join('\n'))}`
      : `[Assay: lines from ${printableName(quote.path)} are left out, since the file is now excluded.]`,
  );
  return [...quoted, text, ...(batch ? [batchNote(batch)] : [])].join('\n\n');
}

/** Answers and summaries repeat what was quoted. The function removes the lines of files excluded since. */
function createQuoteFilter(
  messages: readonly ChatMessage[],
  whyWithheld: WithheldPaths,
): (text: string) => string {
  const lines = messages
    .flatMap((message) => (message.role === 'user' ? message.quotes : []))
    .filter(({ path }) => whyWithheld(path) !== null)
    .flatMap(({ text }) => splitLines(text).map((line) => line.trim()))
    .filter(({ length }) => length >= SHORTEST_TELLING_LINE);
  return (text) => lines.reduce((rest, line) => rest.replaceAll(line, '[excluded]'), text);
}

/** Only an answer's text is sent again. Its thinking is valid only with the prompt that it answered. */
function turnPieces(
  prompt: PromptMessage,
  answer: AnswerMessage,
  whyWithheld: WithheldPaths,
  filter: (text: string) => string,
): Piece[] {
  const text = filter(answerText(answer)).trim();
  // Sending a refused prompt again would have every later one refused too.
  if (answer.state === 'refused') return [];
  const asked = piece(`Prompt ${prompt.id}`, promptText(prompt, whyWithheld));
  if (text === '') return [asked];
  const marked = answer.state === 'complete' ? text : `${text}\n\n[This answer ended early.]`;
  return [asked, piece(`Answer ${answer.id}`, marked, { role: 'assistant' })];
}

export function buildHistory(
  messages: readonly ChatMessage[],
  compacted: Conversation['compacted'],
  whyWithheld: WithheldPaths,
): History {
  const filter = createQuoteFilter(messages, whyWithheld);
  const turns = messages.flatMap((answer, at) => {
    const prompt = messages[at - 1];
    if (answer.role !== 'assistant' || prompt?.role !== 'user') return [];
    return answer.id > (compacted?.throughId ?? 0)
      ? [{ lastId: answer.id, pieces: turnPieces(prompt, answer, whyWithheld, filter) }]
      : [];
  });
  const summary =
    compacted && piece('Earlier conversation', `# The conversation so far\n${filter(compacted.summary)}`);
  return { summary: summary ? [summary] : [], turns: turns.filter(({ pieces }) => pieces.length > 0) };
}

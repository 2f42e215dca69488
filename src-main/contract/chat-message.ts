import { z } from 'zod';
import { sideSchema, type Side } from './change.ts';
import type { BranchKey } from './compare.ts';
import type { Problem } from './errors.ts';
import type { Usage } from './models.ts';

/** Lines picked in the diff, counted from 1, both ends included. `path` is the file's name in the tree. */
export const selectionSchema = z.object({
  path: z.string(),
  side: sideSchema,
  first: z.int().min(1),
  last: z.int().min(1),
});
export type Selection = z.infer<typeof selectionSchema>;

/** Code that went out with a prompt: a selection, or a mentioned symbol. Secrets in it are masked. */
export interface Quote extends Selection {
  symbol?: string;
  text: string;
}

export interface PromptMessage {
  role: 'user';
  id: number;
  /** ISO 8601. */
  createdAt: string;
  /** As typed. */
  text: string;
  quotes: Quote[];
  /** The files and pages that went out with it. */
  files: string[];
  urls: string[];
  /** The files that "Review the next 5 files" chose, and how many are still to come after them. */
  batch?: { files: string[]; remaining: number };
}

export interface ToolCall {
  id: string;
  name: string;
  /** One line for people: "Read src/a.ts:1-80". */
  label: string;
  state: 'running' | 'done' | 'failed';
  /** What the model was given, as plain text. Empty while running. */
  result: string;
}

/** Text is Markdown that may hold edit blocks: see `splitAnswer`. */
export type AnswerPart = { type: 'text'; text: string } | { type: 'tool'; call: ToolCall };

/** In every state but `complete`, what arrived is kept and should be marked as partial. */
export type AnswerState =
  | 'streaming'
  | 'complete'
  /** By the user. */
  | 'stopped'
  /** Assay ended while it was arriving. */
  | 'interrupted'
  /** At the token limit, or the limit on tool calls. */
  | 'cutOff'
  | 'refused'
  | 'failed';

/** A `path:line` or `path:line-line` in an answer, checked against the snapshots. */
export interface Citation {
  /** Exactly as written in the answer. */
  text: string;
  /** Where it leads, with the full path. Null when there is no such place, and `reason` says why. */
  target: { path: string; side: Side; line: number; endLine: number; branch?: BranchKey } | null;
  reason?: string;
}

export interface AnswerMessage {
  role: 'assistant';
  id: number;
  createdAt: string;
  /** `PROVIDER/ID`. */
  model: string;
  parts: AnswerPart[];
  state: AnswerState;
  /** The cause and the next step, for `interrupted`, `cutOff`, `refused` and `failed`. */
  problem?: Problem;
  /** Sentences to show under the answer, such as that the server may have cut the prompt short. */
  notices: string[];
  /** Filled in when the answer ends, however it ends. */
  citations: Citation[];
  /** The id of the answer that this one was asked to replace. */
  replaces?: number | undefined;
  /** As the provider reported it. Null until it reports any. */
  usage: Usage | null;
}

export type ChatMessage = PromptMessage | AnswerMessage;

export interface ConversationSummary {
  id: string;
  /** The start of the first prompt, until it is renamed. */
  title: string;
  branch: string;
  updatedAt: string;
  prompts: number;
  /** The running total, retried answers and compaction included. */
  usage: Usage;
}

export interface Conversation extends ConversationSummary {
  /** Oldest first; each prompt is followed by its answer. Compaction removes nothing from here. */
  messages: ChatMessage[];
  /** The model sees `summary` in place of the messages up to and including `throughId`. */
  compacted: { throughId: number; summary: string } | null;
}

export type ChatEvent =
  /**
   * Always first. The prompt is now stored: only now clear the input. `ticked` replaces the renderer's
   * ticks, since a mention or "Review the next 5 files" changes them. On a retry, `prompt` is the stored
   * one and `answer` takes the old answer's place.
   */
  | {
      type: 'accepted';
      conversation: ConversationSummary;
      prompt: PromptMessage;
      answer: AnswerMessage;
      ticked: string[];
    }
  /** What is happening while no text arrives: "Overloaded. Trying again in 4 s". Any later event ends it. */
  | { type: 'status'; text: string }
  | { type: 'text'; text: string }
  /** Once when a call starts, and again with the same id when it ends. */
  | { type: 'tool'; call: ToolCall }
  /** Replaces the parts so far, when a request that broke midway is sent again. */
  | { type: 'rewind'; parts: AnswerPart[] }
  /** Always last, after a failure too. `answer` is the stored one. */
  | { type: 'done'; conversation: ConversationSummary; answer: AnswerMessage };

/** The answer as it stands after `event`. Changes neither argument. */
export function withEvent(answer: AnswerMessage, event: ChatEvent): AnswerMessage {
  const { parts } = answer;
  switch (event.type) {
    case 'accepted':
    case 'done':
      return event.answer;
    case 'status':
      return answer;
    case 'rewind':
      return { ...answer, parts: event.parts };
    case 'text': {
      const last = parts.at(-1);
      return last?.type === 'text'
        ? { ...answer, parts: parts.with(-1, { type: 'text', text: last.text + event.text }) }
        : { ...answer, parts: [...parts, { type: 'text', text: event.text }] };
    }
    case 'tool': {
      const part = { type: 'tool', call: event.call } as const;
      const at = parts.findIndex((other) => other.type === 'tool' && other.call.id === event.call.id);
      return { ...answer, parts: at < 0 ? [...parts, part] : parts.with(at, part) };
    }
  }
}

/** An answer's words without its tool calls. */
export function answerText({ parts }: Pick<AnswerMessage, 'parts'>): string {
  return parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n\n');
}

import { PassThrough } from 'node:stream';
import {
  withEvent,
  type AnswerMessage,
  type AnswerPart,
  type ChatEvent,
  type ToolCall,
} from '#contract/chat-message.ts';
import { addUsage, NO_USAGE, type Usage } from '#contract/models.ts';
import type { ReviewTool } from '../models/tools/index.ts';
import type { TurnEvent } from '../models/index.ts';
import { HEARTBEAT_MS, withoutRunningCalls, type MessageLog } from './message-log.ts';

/** A crash loses at most this much of an answer. */
const SAVE_DELAY_MS = 200;

/** Keeps one answer as it arrives: in the store, and as events for whoever is listening. */
export class AnswerWriter {
  answer: AnswerMessage;
  /** Buffers without limit, so that an answer ends and is saved even if nobody reads it. */
  readonly #events = new PassThrough({ objectMode: true });
  readonly #log: MessageLog;
  #savedAt = 0;
  #timer: NodeJS.Timeout | undefined;
  /** The parts from before the request now in progress. */
  #settledParts: AnswerPart[] = [];
  #call: ToolCall | undefined;

  constructor(log: MessageLog, answer: AnswerMessage) {
    this.#log = log;
    this.answer = answer;
    this.#saveIn(HEARTBEAT_MS);
  }

  get events(): AsyncIterable<ChatEvent> {
    return this.#events;
  }

  emit(event: ChatEvent): void {
    this.#change(withEvent(this.answer, event));
    this.#events.write(event);
  }

  addUsage(usage: Usage): void {
    this.#change({ ...this.answer, usage: addUsage(this.answer.usage ?? NO_USAGE, usage) });
  }

  addNotice(notice: string): void {
    this.#change({ ...this.answer, notices: [...this.answer.notices, notice] });
  }

  follow(event: TurnEvent, tools: readonly ReviewTool[]): void {
    if (event.type === 'usage') this.addUsage(event.usage);
    if (event.type === 'text') {
      const text = this.answer.parts.at(-1)?.type === 'text' ? event.text : event.text.replace(/^\n+/, '');
      if (text !== '') this.emit({ type: 'text', text });
    }
    if (event.type === 'retry') {
      if (event.discardedChars > 0) this.emit({ type: 'rewind', parts: this.#settledParts });
      const wait = Math.ceil(event.waitMs / 1000);
      // It may end with the vendor's own words, which are not always a sentence.
      const cause = event.problem.message.replace(/(?<![.!?])$/, '.');
      const text = `${cause} Trying again in ${wait} s (${event.attempt} of ${event.of}).`;
      this.emit({ type: 'status', text });
    }
    if (event.type === 'toolCall') {
      const label = tools.find(({ name }) => name === event.name)?.label(event.input) ?? event.name;
      // Some servers give every call the same id.
      this.#call = {
        id: `call-${this.answer.parts.length}`,
        name: event.name,
        label,
        state: 'running',
        result: '',
      };
      this.emit({ type: 'tool', call: this.#call });
    }
    if (event.type === 'toolResult' && this.#call) {
      this.emit({
        type: 'tool',
        call: { ...this.#call, state: event.isError ? 'failed' : 'done', result: event.text },
      });
      this.#settledParts = this.answer.parts;
    }
  }

  /** `done` gives the last event, once the answer is stored. What either step throws ends the stream instead. */
  finish(ending: Partial<AnswerMessage>, done: (answer: AnswerMessage) => ChatEvent): void {
    clearTimeout(this.#timer);
    const answer = { ...this.answer, parts: withoutRunningCalls(this.answer), ...ending };
    try {
      this.#log.save(answer);
      this.#events.end(done(answer));
    } catch (error) {
      this.#events.on('error', () => undefined).destroy(error as Error);
    }
  }

  #change(answer: AnswerMessage): void {
    if (answer === this.answer) return;
    this.answer = answer;
    const wait = this.#savedAt + SAVE_DELAY_MS - Date.now();
    if (wait > 0) this.#saveIn(wait);
    else this.#save();
  }

  #saveIn(delayMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), delayMs).unref();
  }

  #save(): void {
    this.#savedAt = Date.now();
    this.#saveIn(HEARTBEAT_MS);
    try {
      this.#log.save(this.answer);
    } catch {
      // A busy or full disk must not end the answer. The last save reports it, if it lasts.
    }
  }
}

import {
  withEvent,
  type AnswerMessage,
  type ChatEvent,
  type ChatMessage,
  type Conversation,
  type ConversationSummary,
} from '#contract/chat-message.ts';
import { problemOf, type Problem } from '#contract/errors.ts';
import { client } from '../../../client/index.ts';
import { announce } from '../../../ui/index.ts';

export type Accepted = Extract<ChatEvent, { type: 'accepted' }>;

/** One conversation. An answer keeps arriving into it after the user has turned to another. */
export class Thread {
  /** Undefined until a new conversation's first prompt is stored. */
  id = $state<string>();
  summary = $state.raw<ConversationSummary>();
  messages = $state.raw<readonly ChatMessage[]>([]);
  compacted = $state.raw<Conversation['compacted']>(null);
  loadProblem = $state.raw<Problem>();
  /** Why the last request never started, with the way to make it again. */
  refusal = $state.raw<{ problem: Problem; again(): void }>();
  /** What the engine is doing while no text arrives. */
  status = $state<string>();
  /** From the click until the stream's end. */
  asking = $state(false);

  readonly lastAnswer = $derived.by(() => {
    const last = this.messages.at(-1);
    return last?.role === 'assistant' ? last : undefined;
  });
  readonly busy = $derived(this.asking || this.lastAnswer?.state === 'streaming');

  #pending: ChatEvent[] = [];
  #call: { requestId: string; abort: AbortController } | undefined;

  constructor(id?: string) {
    this.id = id;
  }

  async load(): Promise<void> {
    if (this.id === undefined) return;
    try {
      const { messages, compacted, ...summary } = await client.chat.conversations.get({
        conversationId: this.id,
      });
      if (this.asking) return;
      // Messages that have ended keep their identity, so that they are not drawn again.
      const kept = this.messages.slice(0, -1);
      this.messages = messages.map((message, at) => (kept[at]?.id === message.id ? kept[at] : message));
      this.compacted = compacted;
      this.summary = summary;
      this.loadProblem = undefined;
    } catch (error) {
      if (!this.summary) this.loadProblem = problemOf(error);
    }
  }

  async ask(
    start: (signal: AbortSignal, requestId: string) => Promise<AsyncIterable<ChatEvent>>,
    { onaccepted, again }: { onaccepted(event: Accepted): void; again(): void },
  ): Promise<void> {
    if (this.busy) return;
    const { requestId, abort } = (this.#call = {
      requestId: crypto.randomUUID(),
      abort: new AbortController(),
    });
    this.asking = true;
    this.refusal = undefined;
    let accepted = false;
    try {
      for await (const event of await start(abort.signal, requestId)) {
        if (event.type === 'accepted') {
          accepted = true;
          this.#begin(event);
          onaccepted(event);
        } else this.#receive(event);
      }
    } catch (error) {
      const problem = problemOf(error);
      if (accepted) this.#breakOff(problem);
      else if (!abort.signal.aborted && problem.code !== 'CHAT_CANCELLED') this.refusal = { problem, again };
    }
    this.#flush();
    this.asking = false;
    this.status = undefined;
    // The turn may have compacted the history, which no event says.
    if (accepted) await this.load();
  }

  async stop(): Promise<void> {
    if (this.id !== undefined && this.lastAnswer?.state === 'streaming') {
      await client.chat.stop({ conversationId: this.id });
    } else if (this.#call) {
      // The engine may have accepted the prompt already. Then its events are needed to show that.
      const { requestId, abort } = this.#call;
      if (!(await client.chat.cancel({ requestId })).wasAccepted) abort.abort();
    }
  }

  #begin({ conversation, prompt, answer }: Accepted): void {
    const retriedAt = this.messages.findIndex(({ id }) => id === prompt.id);
    this.messages = [...(retriedAt < 0 ? this.messages : this.messages.slice(0, retriedAt)), prompt, answer];
    this.summary = conversation;
    this.id = conversation.id;
  }

  /** However fast the text arrives, it is drawn once a frame. */
  #receive(event: ChatEvent): void {
    this.status = event.type === 'status' ? event.text : undefined;
    if (this.#pending.push(event) === 1) requestAnimationFrame(() => this.#flush());
    if (event.type !== 'done') return;
    this.summary = event.conversation;
    const { state, problem } = event.answer;
    announce(
      problem?.message ?? (state === 'complete' ? 'The answer is complete.' : 'The answer was stopped.'),
    );
  }

  #flush(): void {
    const events = this.#pending.splice(0);
    if (events.length > 0) this.#updateAnswer((answer) => events.reduce(withEvent, answer));
  }

  #breakOff(problem: Problem): void {
    this.#flush();
    this.#updateAnswer((answer) =>
      answer.state === 'streaming' ? { ...answer, state: 'interrupted', problem } : answer,
    );
  }

  #updateAnswer(update: (answer: AnswerMessage) => AnswerMessage): void {
    if (this.lastAnswer) this.messages = this.messages.with(-1, update(this.lastAnswer));
  }
}

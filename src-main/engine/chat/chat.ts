import { LRUCache } from 'lru-cache';
import type { ContextPlan, Inspection } from '#contract/chat-context.ts';
import type { AnswerMessage, ChatEvent, ChatMessage } from '#contract/chat-message.ts';
import type { Draft } from '#contract/chat.ts';
import { AssayError, type Problem } from '#contract/errors.ts';
import type { Assembly } from './context/assemble.ts';
import type { Database } from '../platform/store/index.ts';
import { AnswerWriter } from './answer-writer.ts';
import { answer } from './answering.ts';
import { ConversationStore, FRESH_MEMORY, type Memory } from './conversation-store.ts';
import { readDraft } from './draft.ts';
import { cachedPages } from './pages/page-cache.ts';
import { assembleQuestion, inspectQuestion, describePlan, type Question, type ChatSetup } from './request.ts';

type Retry = Pick<Draft, 'ticked' | 'urls'> & { conversationId: string };

interface Caller {
  signal: AbortSignal | undefined;
  /** Once accepted, the answer goes on without the caller. */
  detach: boolean;
  requestId?: string | undefined;
}

function refuse({ code, message, ...options }: Problem): never {
  throw new AssayError(code, message, options);
}

function requireIdle(messages: readonly ChatMessage[], expected: readonly ChatMessage[]): void {
  const last = messages.at(-1);
  if (last?.id === expected.at(-1)?.id && !(last?.role === 'assistant' && last.state === 'streaming')) return;
  refuse({
    code: 'CHAT_BUSY',
    message: 'This conversation is still being answered.',
    hint: 'Wait for the answer or stop it, then send again.',
  });
}

function skippedNotices({ files }: Assembly, ticked: readonly string[]): string[] {
  return files
    .filter(({ path, state }) => state !== 'full' && ticked.includes(path))
    .map(({ path, state, reason }) => `${path} ${state === 'partial' ? 'is' : 'was not sent:'} ${reason}.`);
}

/** The conversations of one process: what a draft would send, and the answers under way. */
export class Chat {
  readonly store: ConversationStore;
  readonly #db: Database;
  readonly #running = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  /** By request id: the conversation of an accepted request, or false for one that was cancelled first. */
  readonly #requests = new LRUCache<string, string | false>({ max: 100 });

  constructor(db: Database) {
    this.#db = db;
    this.store = new ConversationStore(db);
  }

  async plan(setup: ChatSetup, draft: Draft): Promise<ContextPlan> {
    const question = await this.#readQuestion(setup, draft);
    return describePlan(setup, question, (await assembleQuestion(setup, question)).assembly);
  }

  async inspect(setup: ChatSetup, draft: Draft): Promise<Inspection> {
    return inspectQuestion(setup, await this.#readQuestion(setup, draft));
  }

  async *send(setup: ChatSetup, draft: Draft, caller: Caller): AsyncGenerator<ChatEvent> {
    if (draft.text.trim() === '') {
      refuse({ code: 'PROMPT_EMPTY', message: 'There is nothing to send.', hint: 'Type a question first.' });
    }
    const question = await this.#validate(setup, await this.#readQuestion(setup, draft));
    const { tip, branch } = setup.context.source.subject;
    yield* this.#answer(setup, question, caller, () => {
      const id = draft.conversationId ?? this.store.create(tip.repo.root, branch, draft.text);
      requireIdle(this.store.get(id).messages, question.earlier);
      return { id, prompt: this.store.messages.append(id, question.prompt) };
    });
  }

  async *retry(
    setup: ChatSetup,
    { conversationId: id, ticked, urls }: Retry,
    caller: Caller,
  ): AsyncGenerator<ChatEvent> {
    const { messages } = this.store.get(id);
    const [prompt, old] = messages.slice(-2);
    if (prompt?.role !== 'user' || !old) throw new Error('A conversation ends with a prompt and its answer');
    const question = await this.#validate(setup, {
      ...this.#loadPages(urls),
      prompt,
      ticked: [...new Set([...ticked, ...(prompt.batch?.files ?? [])])],
      earlier: messages.slice(0, -2),
      memory: this.store.memory(id),
    });
    yield* this.#answer(setup, question, caller, () => {
      requireIdle(this.store.messages.list(id), messages);
      this.store.messages.markReplaced(id, prompt.id);
      this.store.messages.save(question.prompt);
      return { id, prompt: question.prompt, replaces: old.id };
    });
  }

  /** Resolves once the partial answer is stored. */
  async stop(conversationId: string): Promise<void> {
    const running = this.#running.get(conversationId);
    running?.stop.abort();
    await running?.ended;
  }

  async cancel(requestId: string): Promise<{ wasAccepted: boolean }> {
    const conversationId = this.#requests.get(requestId);
    if (conversationId) await this.stop(conversationId);
    else this.#requests.set(requestId, false);
    return { wasAccepted: Boolean(conversationId) };
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.#running.keys()].map((id) => this.stop(id)));
  }

  #loadPages(urls: readonly string[]): Pick<Question, 'pages' | 'notices'> {
    const pages = cachedPages(this.#db, urls);
    const missing = urls.filter((url) => !pages.some((page) => page.url === url));
    return {
      pages,
      notices: missing.map((url) => `${url} is left out, as it has not been fetched in the last day.`),
    };
  }

  async #readQuestion({ context }: ChatSetup, draft: Draft): Promise<Question> {
    const id = draft.conversationId;
    const memory: Memory = id === undefined ? FRESH_MEMORY : this.store.memory(id);
    const earlier = id === undefined ? [] : this.store.messages.list(id);
    const { prompt, ticked, notices } = await readDraft(context, draft, earlier);
    const { pages, notices: pageNotices } = this.#loadPages(draft.urls);
    return { prompt, ticked, pages, earlier, memory, notices: [...notices, ...pageNotices] };
  }

  /** Refuses what cannot be sent, and records with the prompt what will go out with it. */
  async #validate(setup: ChatSetup, question: Question): Promise<Question> {
    if (setup.modelProblem) refuse(setup.modelProblem);
    const { assembly } = await assembleQuestion(setup, question);
    if (assembly.overflow) refuse(assembly.overflow);
    const sent = assembly.files.filter(({ state }) => state === 'full' || state === 'partial');
    return {
      ...question,
      prompt: {
        ...question.prompt,
        files: sent.map(({ path }) => path),
        urls: question.pages.map(({ url }) => url),
      },
      notices: [...question.notices, ...skippedNotices(assembly, question.ticked)],
    };
  }

  async *#answer(
    setup: ChatSetup,
    question: Question,
    { signal, detach, requestId }: Caller,
    storePrompt: () => { id: string; prompt: Question['prompt']; replaces?: number },
  ): AsyncGenerator<ChatEvent> {
    signal?.throwIfAborted();
    if (requestId && this.#requests.get(requestId) === false) {
      refuse({ code: 'CHAT_CANCELLED', message: 'The prompt was not sent.', hint: 'Send it again.' });
    }
    const { store } = this;
    const blank: AnswerMessage = {
      role: 'assistant',
      id: 0,
      createdAt: new Date().toISOString(),
      model: setup.model.info.name,
      parts: [],
      state: 'streaming',
      notices: question.notices,
      citations: [],
      usage: null,
    };
    const { id, prompt, started } = store.atomically(() => {
      const stored = storePrompt();
      store.remember(stored.id, question.memory);
      return {
        ...stored,
        started: store.messages.append(stored.id, { ...blank, replaces: stored.replaces }),
      };
    });
    if (requestId) this.#requests.set(requestId, id);

    const writer = new AnswerWriter(store.messages, started);
    writer.emit({
      type: 'accepted',
      conversation: store.summary(id),
      prompt,
      answer: started,
      ticked: question.ticked,
    });
    const stop = new AbortController();
    const ended = answer({
      setup,
      question,
      writer,
      signal: AbortSignal.any([stop.signal, ...(signal && !detach ? [signal] : [])]),
      remember: (memory) => store.remember(id, memory),
    }).then((ending) => {
      this.#running.delete(id);
      writer.finish(ending, (final) => ({ type: 'done', conversation: store.summary(id), answer: final }));
    });
    this.#running.set(id, { stop, ended });
    try {
      yield* writer.events;
    } finally {
      if (!detach) {
        stop.abort();
        await ended;
      }
    }
  }
}

import { createContext, tick, untrack } from 'svelte';
import type { ContextPlan, Snippet } from '#contract/chat-context.ts';
import type { ChatScope, Draft as Request } from '#contract/chat.ts';
import type { ChatEvent, Selection } from '#contract/chat-message.ts';
import type { Problem } from '#contract/errors.ts';
import type { ActiveModel } from '#contract/models.ts';
import { client, connection, pause, Persisted, Resource, settings } from '../../../client/index.ts';
import { getWorkspace, type Workspace } from '../../workspace/index.ts';
import { tickDefaults } from './default-ticks.ts';
import { Draft } from './draft.svelte.ts';
import { Thread, type Accepted } from './thread.svelte.ts';

export const NEXT_FILES = 'Review the next 5 files';

const PLAN_DELAY_MS = 200;
const FOLLOW_EVERY_MS = 500;

/** Undefined unless the repository is being indexed. */
type IndexProgress = () => { done: number; total: number } | undefined;

/** The chat of one workspace. Make it while a component is being set up. */
export class Chat {
  readonly scope: ChatScope;
  readonly draft: Draft;
  readonly model: Resource<ActiveModel>;
  /** What the draft would send. It is kept up to date only while the chat shows. */
  readonly plan: Resource<ContextPlan>;
  readonly snippets: Resource<Snippet[]>;
  thread: Thread;
  overlay = $state<'inspector' | 'inputHistory' | 'conversations' | 'snippets'>();
  input = $state<HTMLTextAreaElement>();

  readonly indexProgress: IndexProgress;
  readonly #workspace: Workspace;
  readonly #openId: Persisted<string | null>;
  readonly #defaultsTicked: Promise<unknown>;

  constructor(indexProgress: IndexProgress) {
    this.indexProgress = indexProgress;
    const workspace = getWorkspace();
    this.#workspace = workspace;
    this.scope = { repo: workspace.repo.root, changeId: workspace.change?.id, pair: workspace.pair };
    this.draft = new Draft(workspace.key);
    this.#openId = new Persisted<string | null>(`chat.conversation:${workspace.key}`, null);
    this.thread = $state.raw(new Thread(this.#openId.value ?? undefined));
    // The plan fails for the same reason, and the budget meter shows that.
    this.#defaultsTicked = tickDefaults(workspace).catch(() => undefined);

    this.model = new Resource((signal) => {
      void settings.current;
      return client.models.active(undefined, { signal });
    });
    this.snippets = new Resource((signal) => client.chat.snippets.list(this.scope, { signal }));
    this.plan = new Resource((signal) => {
      if (!workspace.layout.isShowing('chat')) return null;
      void [this.model.value, this.thread.busy];
      const { request } = this;
      return pause(PLAN_DELAY_MS, signal).then(() => client.chat.plan(request, { signal }));
    });

    $effect(() => {
      const { thread } = this;
      void connection.recoveries;
      untrack(() => void thread.load());
    });
    $effect(() => void (this.#openId.value = this.thread.id ?? null));
    // An answer that began before a reload, or in another window, has no stream here.
    $effect(() => {
      const { thread } = this;
      if (!thread.busy || thread.asking) return;
      const timer = setInterval(() => void thread.load(), FOLLOW_EVERY_MS);
      return () => clearInterval(timer);
    });
  }

  get request(): Request {
    const { text, selections, urls } = this.draft;
    const ticked = [...this.#workspace.ticked.paths];
    return { ...this.scope, conversationId: this.thread.id, ticked, text, selections, urls };
  }

  /** The lines selected in the editor. */
  get selection(): Selection | undefined {
    const { selection, pair } = this.#workspace;
    // A quote names no branch, so in a comparison it would be read from the common base.
    if (!selection || pair) return undefined;
    return { path: selection.path, side: selection.side, first: selection.line, last: selection.endLine };
  }

  get hasModel(): boolean {
    return this.model.value?.kind !== 'none';
  }

  /** Why the draft does not fit the model. */
  get overflow(): Problem | undefined {
    const blocked = this.plan.value?.blocked;
    return blocked?.code === 'CONTEXT_OVERFLOW' ? blocked : undefined;
  }

  /** Sends the draft, which stays in the input until the engine has stored it. */
  send = async (): Promise<void> => {
    const { text, selections } = this.draft;
    if (text.trim() === '') return;
    await this.#ask((request, signal) => client.chat.send({ ...request, text, selections }, { signal }), {
      again: this.send,
      onaccepted: () => this.draft.removeSent(text, selections),
    });
  };

  /** The engine recognises this prompt and chooses the files. The draft is kept. */
  reviewNextFiles = (): Promise<void> =>
    this.#ask(
      (request, signal) => client.chat.send({ ...request, text: NEXT_FILES, selections: [] }, { signal }),
      {
        again: this.reviewNextFiles,
      },
    );

  retry = async (): Promise<void> => {
    const conversationId = this.thread.id;
    if (conversationId === undefined) return;
    await this.#ask((request, signal) => client.chat.retry({ ...request, conversationId }, { signal }), {
      again: this.retry,
    });
  };

  /** Without an id, a new conversation. */
  open(conversationId?: string): void {
    if (conversationId === undefined || conversationId !== this.thread.id)
      this.thread = new Thread(conversationId);
  }

  async focus(): Promise<void> {
    this.#workspace.layout.showPanel('chat');
    this.overlay = undefined;
    await tick();
    this.input?.focus();
  }

  /** Adds text to the draft, and puts the caret after it. */
  async insert(text: string): Promise<void> {
    this.draft.append(text);
    await this.focus();
    this.input?.setSelectionRange(this.draft.text.length, this.draft.text.length);
  }

  #ask(
    start: (
      request: Request & { detach: true; requestId: string },
      signal: AbortSignal,
    ) => Promise<AsyncIterable<ChatEvent>>,
    { again, onaccepted }: { again(): void; onaccepted?(): void },
  ): Promise<void> {
    const { ticked } = this.#workspace;
    let sent: readonly string[] = [];
    const startWithTicks = async (signal: AbortSignal, requestId: string): ReturnType<typeof start> => {
      const { request } = this;
      await Promise.race([this.#defaultsTicked, new Promise((resolve) => (signal.onabort = resolve))]);
      signal.throwIfAborted();
      sent = ticked.paths;
      // A reload or a dropped connection must not end an answer that is being paid for.
      return start({ ...request, ticked: [...sent], detach: true, requestId }, signal);
    };
    // Only the engine's own changes are taken over, so a tick made meanwhile stays.
    const followTicks = ({ ticked: used }: Accepted): void => {
      ticked.set(
        sent.filter((path) => !used.includes(path)),
        false,
      );
      ticked.set(
        used.filter((path) => !sent.includes(path)),
        true,
      );
      onaccepted?.();
    };
    return this.thread.ask(startWithTicks, { again, onaccepted: followTicks });
  }
}

export const [getChat, setChat] = createContext<Chat>();

import { eventIterator, oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { ContextPlan, FetchedPage, Inspection, Mention, Snippet } from './chat-context.ts';
import { fixTargetSchema, type AppliedFix, type FixCheck } from './chat-fix.ts';
import {
  selectionSchema,
  type ChatEvent,
  type Conversation,
  type ConversationSummary,
} from './chat-message.ts';
import { branchPairSchema } from './compare.ts';
import { editSchema } from './edit-blocks.ts';
import { inRepo } from './repo.ts';

/** What the chat is about: an open change, a pair of branches or, with neither, the checked-out commit. */
const chatScopeSchema = inRepo.extend({ changeId: z.string().optional(), pair: branchPairSchema.optional() });
export type ChatScope = z.infer<typeof chatScopeSchema>;

/** What the renderer holds between prompts, and passes with each call. */
const contextSchema = chatScopeSchema.extend({
  /** Paths, changed or not. */
  ticked: z.array(z.string()).default([]),
  /** The URL chips to include. One that `pages.fetch` has not fetched is left out, with a notice. */
  urls: z.array(z.string()).default([]),
});

const draftSchema = contextSchema.extend({
  /** Left out for a new conversation, which is made by its first prompt. */
  conversationId: z.string().optional(),
  /**
   * `@path` ticks a file, and `@path#name` or `@name` quotes a symbol. "Review the next 5 files", with any
   * number, ticks the next changed files that the conversation has not covered, in place of the others.
   */
  text: z.string().default(''),
  selections: z.array(selectionSchema).default([]),
});
export type Draft = z.infer<typeof draftSchema>;

const inConversation = z.object({ conversationId: z.string() });
const fixSchema = chatScopeSchema.extend({ edits: z.array(editSchema).min(1) });
/** With `detach`, an accepted answer outlives the call: `conversations.get` follows it, and `stop` ends it. */
const answering = {
  detach: z.boolean().default(false),
  /** Made up by the caller, for `cancel`. */
  requestId: z.string().optional(),
};
const answerStream = eventIterator(type<ChatEvent>());

export const chatContract = {
  /**
   * Throws only before `accepted` (no model, `CONTEXT_OVERFLOW`, `CHAT_BUSY`…), and then nothing is stored:
   * keep the draft in the input. A later failure is the answer's `problem`. Aborting the call stops the
   * answer as `stop` does, but without a `done` event, unless it is detached.
   */
  send: oc.input(draftSchema.extend(answering)).output(answerStream),
  /** Answers the last prompt again, with the present ticks. If that ends early, the better answer is kept. */
  retry: oc.input(contextSchema.extend({ ...inConversation.shape, ...answering })).output(answerStream),
  /** The stream then ends with `done`, and the partial answer is kept. Does nothing if none is running. */
  stop: oc.input(inConversation),
  /**
   * Stops a `send` or `retry` whose `accepted` has not arrived. If it was accepted, its stream goes on to `done`,
   * as after `stop`. If not, it never will be, and the call can be aborted.
   */
  cancel: oc.input(z.object({ requestId: z.string() })).output(type<{ wasAccepted: boolean }>()),

  /** For the chips and the meter. Sends nothing, needs no key, and is quick after the first call. */
  plan: oc.input(draftSchema).output(type<ContextPlan>()),
  /** What `send` would send for this draft. Sends nothing. */
  inspect: oc.input(draftSchema).output(type<Inspection>()),
  /** The files to tick when a review opens: as many as fit, by blast radius and then small before large. */
  defaultTicks: oc.input(chatScopeSchema).output(type<string[]>()),
  /**
   * Completions for what follows an `@`, the best first. An empty query gives the changed files. Symbols wait
   * for the whole index, which `filesOnly` avoids.
   */
  mentions: oc
    .input(chatScopeSchema.extend({ query: z.string(), filesOnly: z.boolean().default(false) }))
    .output(type<Mention[]>()),
  /** Distinct earlier prompts in this repository: the newest first, or by fuzzy match with a query. */
  inputHistory: oc.input(inRepo.extend({ query: z.string().default('') })).output(type<string[]>()),

  conversations: {
    /**
     * The newest first: this branch's, or with `allBranches` the repository's. A query keeps those that hold
     * all its words, in the title or the messages, and `excerpt` shows the place.
     */
    list: oc
      .input(
        chatScopeSchema.extend({ query: z.string().default(''), allBranches: z.boolean().default(false) }),
      )
      .output(type<(ConversationSummary & { excerpt?: string })[]>()),
    get: oc.input(inConversation).output(type<Conversation>()),
    rename: oc.input(inConversation.extend({ title: z.string() })).output(type<ConversationSummary>()),
    /** The renderer saves or copies `text`. */
    export: oc
      .input(inConversation.extend({ format: z.enum(['markdown', 'json']).default('markdown') }))
      .output(type<{ fileName: string; text: string }>()),
    /** Permanent, and also removes its prompts from the input history. Confirm with the user first. */
    delete: oc.input(inConversation),
  },

  snippets: {
    /** The review ones only with a `changeId`. */
    list: oc.input(chatScopeSchema).output(type<Snippet[]>()),
    /** Adds one of the user's own or, with `id`, changes it. */
    save: oc
      .input(z.object({ id: z.string().optional(), label: z.string(), text: z.string() }))
      .output(type<Snippet>()),
    delete: oc.input(z.object({ id: z.string() })),
  },

  /** The web pages that the URL chips show. `findUrls` finds the addresses in a draft. */
  pages: {
    /** Those of `urls` that were fetched in the last day. Never touches the network. */
    cached: oc.input(z.object({ urls: z.array(z.string()) })).output(type<FetchedPage[]>()),
    /** Call it only on a click. A private address fails with `URL_PRIVATE`, unless a setting allows it. */
    fetch: oc
      .input(z.object({ url: z.string(), refresh: z.boolean().default(false) }))
      .output(type<FetchedPage>()),
  },

  /** `edits` are one block from `splitAnswer`, or several that belong together, which apply in order. */
  fixes: {
    /** Writes nothing. */
    check: oc.input(fixSchema).output(type<FixCheck>()),
    /** All of the edits or none. Call it only once the user has confirmed. */
    apply: oc.input(fixSchema.extend({ target: fixTargetSchema })).output(type<AppliedFix>()),
    /** Takes the edits back, or removes the patch or branch. `FIX_CHANGED` where that would lose later work. */
    undo: oc.input(inRepo.extend({ id: z.string() })),
  },
};

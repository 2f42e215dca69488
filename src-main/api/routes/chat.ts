import {
  cachedPages,
  cachePage,
  checkFix,
  completeMention,
  deleteSnippet,
  downloadPage,
  exportConversation,
  listSnippets,
  saveSnippet,
  searchConversations,
  searchPrompts,
  defaultTicks,
} from '../../engine/chat/index.ts';
import { chatOf, fixesOf, loadChatSetup } from '../parts/chat.ts';
import { connect } from '../parts/network.ts';
import { repoAt } from '../parts/repos.ts';
import { openStore } from '../parts/store.ts';
import { subjectAt } from '../parts/subjects.ts';
import { symbolsOf } from '../parts/symbols.ts';
import { procedure } from '../procedure.ts';

const { chat } = procedure;

export default {
  send: chat.send.handler(async function* ({ context: { app }, input, signal }) {
    const setup = await loadChatSetup(app, input);
    yield* chatOf(app).send(setup, input, { ...input, signal });
  }),

  retry: chat.retry.handler(async function* ({ context: { app }, input, signal }) {
    const setup = await loadChatSetup(app, input);
    yield* chatOf(app).retry(setup, input, { ...input, signal });
  }),

  stop: chat.stop.handler(({ context: { app }, input }) => chatOf(app).stop(input.conversationId)),

  cancel: chat.cancel.handler(({ context: { app }, input }) => chatOf(app).cancel(input.requestId)),

  plan: chat.plan.handler(async ({ context: { app }, input }) =>
    chatOf(app).plan(await loadChatSetup(app, input), input),
  ),

  inspect: chat.inspect.handler(async ({ context: { app }, input }) =>
    chatOf(app).inspect(await loadChatSetup(app, input), input),
  ),

  defaultTicks: chat.defaultTicks.handler(async ({ context: { app }, input }) =>
    defaultTicks((await loadChatSetup(app, input)).context),
  ),

  mentions: chat.mentions.handler(async ({ context: { app }, input }) =>
    completeMention((await loadChatSetup(app, input)).context, input),
  ),

  inputHistory: chat.inputHistory.handler(async ({ context: { app }, input }) =>
    searchPrompts(chatOf(app).store, (await repoAt(app, input.repo)).root, input.query),
  ),

  conversations: {
    list: chat.conversations.list.handler(async ({ context: { app }, input }) => {
      const { tip, branch } = await subjectAt(app, input);
      const { store } = chatOf(app);
      return searchConversations(
        store,
        store.list(tip.repo.root, input.allBranches ? null : branch),
        input.query,
      );
    }),
    get: chat.conversations.get.handler(({ context: { app }, input }) =>
      chatOf(app).store.get(input.conversationId),
    ),
    rename: chat.conversations.rename.handler(({ context: { app }, input }) =>
      chatOf(app).store.rename(input.conversationId, input.title),
    ),
    export: chat.conversations.export.handler(({ context: { app }, input }) =>
      exportConversation(chatOf(app).store, input.conversationId, input.format),
    ),
    delete: chat.conversations.delete.handler(async ({ context: { app }, input }) => {
      await chatOf(app).stop(input.conversationId);
      chatOf(app).store.delete(input.conversationId);
    }),
  },

  snippets: {
    list: chat.snippets.list.handler(({ context: { app }, input }) =>
      listSnippets(openStore(app), { reviewing: input.changeId !== undefined }),
    ),
    save: chat.snippets.save.handler(({ context: { app }, input }) => saveSnippet(openStore(app), input)),
    delete: chat.snippets.delete.handler(({ context: { app }, input }) =>
      deleteSnippet(openStore(app), input.id),
    ),
  },

  pages: {
    cached: chat.pages.cached.handler(({ context: { app }, input }) =>
      cachedPages(openStore(app), input.urls),
    ),
    fetch: chat.pages.fetch.handler(async ({ context: { app }, input: { url, refresh }, signal }) => {
      const [cached] = refresh ? [] : cachedPages(openStore(app), [url]);
      if (cached) return cached;
      const page = await downloadPage(url, {
        allowedHosts: app.settings.read().privateUrlHosts,
        connect: (lookup) => connect(app, lookup),
        signal,
      });
      return cachePage(openStore(app), url, page);
    }),
  },

  fixes: {
    check: chat.fixes.check.handler(async ({ context: { app }, input }) => {
      const subject = await subjectAt(app, input);
      return {
        ...(await checkFix(subject, symbolsOf(app), input.edits)),
        applied: await fixesOf(app).applied(subject, input.edits),
      };
    }),
    apply: chat.fixes.apply.handler(async ({ context: { app }, input }) =>
      fixesOf(app).apply(await subjectAt(app, input), input.edits, input.target),
    ),
    undo: chat.fixes.undo.handler(async ({ context: { app }, input }) =>
      fixesOf(app).undo(await repoAt(app, input.repo), input.id),
    ),
  },
};

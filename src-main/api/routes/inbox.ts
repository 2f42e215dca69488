import { basename } from 'node:path';
import type { RecentRepo } from '#contract/repo.ts';
import { InboxStore } from '../../engine/platform/store/index.ts';
import type { App } from '../app.ts';
import { repoAt } from '../parts/repos.ts';
import { listRecentRepos, openStore } from '../parts/store.ts';
import { procedure } from '../procedure.ts';

async function asRecent(app: App, path: string): Promise<RecentRepo> {
  const { root } = await repoAt(app, path);
  return { root, name: basename(root), openedAt: new Date().toISOString(), exists: true };
}

export default {
  stored: procedure.inbox.stored.handler(({ context: { app } }) =>
    listRecentRepos(app).map((recent) => {
      const store = new InboxStore(openStore(app), recent.root);
      return {
        ...recent,
        items: recent.exists ? store.withoutHidden(store.read('items')) : [],
        problems: [],
      };
    }),
  ),

  refresh: procedure.inbox.refresh.handler(async function* ({ context: { app }, input, signal }) {
    // Loaded only now, so that what is stored shows without waiting for it.
    const { refreshInbox } = await import('../parts/inbox.ts');
    const recents = input.repo === undefined ? listRecentRepos(app) : [await asRecent(app, input.repo)];
    yield* refreshInbox(app, recents, signal);
  }),

  hide: procedure.inbox.hide.handler(({ context: { app }, input }) =>
    new InboxStore(openStore(app), input.repo).setHidden(input.branch, input.isHidden),
  ),
};

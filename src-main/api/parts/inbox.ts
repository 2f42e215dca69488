import pMap from 'p-map';
import { AssayError, problemOf, type Problem } from '#contract/errors.ts';
import type { InboxRepo } from '#contract/inbox.ts';
import { pullBranch } from '#contract/pulls.ts';
import type { RecentRepo } from '#contract/repo.ts';
import { takeTurns } from '#contract/turns.ts';
import { listRemotes, type Repo } from '../../engine/git/index.ts';
import { streamEvents } from '../../engine/platform/events/index.ts';
import { InboxStore } from '../../engine/platform/store/index.ts';
import { readRepoInbox, withAwaitingPulls, type NamedPull } from '../../engine/support/inbox/index.ts';
import { reviewKeyOf } from '../../engine/triage/index.ts';
import type { App } from '../app.ts';
import { knownPullBases } from './pull-bases.ts';
import { repoAt } from './repos.ts';
import { openStore } from './store.ts';

const REPOS_AT_ONCE = 3;
/** One forge that does not answer must not keep the inbox refreshing. */
const FORGE_WAIT_MS = 15_000;

async function listAwaitingPulls(
  app: App,
  repo: Repo,
  signal: AbortSignal | undefined,
): Promise<NamedPull[]> {
  if ((await listRemotes(repo)).length === 0) return [];
  const [{ listAwaiting }, { withOwnForge }] = await Promise.all([
    import('../../engine/pulls/index.ts'),
    import('./pulls.ts'),
  ]);
  const stop = AbortSignal.any([AbortSignal.timeout(FORGE_WAIT_MS), ...(signal ? [signal] : [])]);
  const named = await withOwnForge(app, repo, stop, async (forge) =>
    // A variable such as GITHUB_REPOSITORY names one repository, whichever clone is asked about.
    (forge.hosted.remote === null ? [] : await listAwaiting(forge)).map(
      ({ forge: words, number, url, title, author, ci, updatedAt }) => ({
        branch: reviewKeyOf(openStore(app), { repo, range: { branch: pullBranch(number, forge.hosted) } })
          .branch,
        pull: { forge: words, number, url, title, author, ci, updatedAt },
      }),
    ),
  ).catch((cause: unknown) => {
    if (signal?.aborted || !stop.aborted) throw cause;
    throw new AssayError('FORGE_SLOW', 'Its forge did not say in time what is waiting for you.', {
      hint: 'Check the network, then refresh.',
      cause,
    });
  });
  return named ?? [];
}

/** Reports what is on this machine at once, and gives back the slower step that asks the forge. */
async function refreshRepo(
  app: App,
  recent: RecentRepo,
  repo: Repo,
  report: (read: InboxRepo) => void,
  signal: AbortSignal | undefined,
): Promise<() => Promise<void>> {
  const db = openStore(app);
  const store = new InboxStore(db, recent.root);
  const { items, problems, measured } = await readRepoInbox(repo, {
    db,
    openRepo: (path) => repoAt(app, path),
    pullBases: knownPullBases(app, repo),
    earlier: new Map(store.read('measured')),
    signal,
  });
  store.save('measured', [...measured]);
  const publish = (pulls: NamedPull[], ...more: Problem[]): void => {
    store.save('pulls', pulls);
    const all = withAwaitingPulls(items, repo.root, pulls);
    store.save('items', all);
    report({ ...recent, items: store.withoutHidden(all), problems: [...problems, ...more] });
  };
  const lastPulls = store.read<NamedPull>('pulls');
  publish(lastPulls);
  return () =>
    listAwaitingPulls(app, repo, signal).then(publish, (error: unknown) =>
      publish(lastPulls, problemOf(error)),
    );
}

async function refreshAll(
  app: App,
  recents: readonly RecentRepo[],
  report: (read: InboxRepo) => void,
  signal: AbortSignal | undefined,
): Promise<void> {
  const seen = new Set<string>();
  const forgeSteps: Promise<void>[] = [];
  // Opened in turn, so that of a repository's work trees the most recent one gets its items.
  const inTurn = takeTurns();
  const refresh = async (recent: RecentRepo): Promise<void> => {
    const store = new InboxStore(openStore(app), recent.root);
    try {
      const repo = recent.exists ? await inTurn(() => repoAt(app, recent.root)) : null;
      if (!repo || seen.has(repo.commonDir)) {
        if (repo) store.save('items', []);
        return report({ ...recent, items: [], problems: [] });
      }
      seen.add(repo.commonDir);
      const askForge = await refreshRepo(app, recent, repo, report, signal);
      // The app may be closing by the time that the forge answers.
      forgeSteps.push(askForge().catch(() => undefined));
    } catch (error) {
      signal?.throwIfAborted();
      report({ ...recent, items: store.withoutHidden(store.read('items')), problems: [problemOf(error)] });
    }
  };
  await pMap(recents, refresh, { concurrency: REPOS_AT_ONCE });
  await Promise.all(forgeSteps);
}

export async function* refreshInbox(
  app: App,
  recents: readonly RecentRepo[],
  signal: AbortSignal | undefined,
): AsyncGenerator<InboxRepo, void> {
  const { events, result } = streamEvents((report: (read: InboxRepo) => void) =>
    refreshAll(app, recents, report, signal),
  );
  yield* events;
  await result;
}

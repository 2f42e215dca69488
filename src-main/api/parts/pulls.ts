import { EventEmitter } from 'node:events';
import { pullBranch, type FetchedPull } from '#contract/pulls.ts';
import type { Repo } from '../../engine/git/index.ts';
import { saveViewState, tryWriting } from '../../engine/platform/store/index.ts';
import {
  autoMergeSetting,
  fetchRange,
  openForge,
  type Forge,
  noToken,
  readRequirements,
  requireOpen,
  locatePull,
  findToken,
  trustedHosts,
  type Host,
  type HostedRepo,
} from '../../engine/pulls/index.ts';
import { appPart, type App } from '../app.ts';
import { keysOf } from './keys.ts';
import { connect, proxyEnvFor } from './network.ts';
import { repoAt } from './repos.ts';
import { openRunStore } from './reviews.ts';

/** Emits `wait` with a sentence, and `end` when the app closes. */
export const waitsOf = appPart(
  () => new EventEmitter().setMaxListeners(0),
  (waits) => void waits.emit('end'),
);

export const hostsOf = (app: App): Host[] => trustedHosts(app.settings.read(), app.env);

export async function withForge<Result>(
  app: App,
  hosted: HostedRepo,
  signal: AbortSignal | undefined,
  work: (forge: Forge) => Promise<Result>,
): Promise<Result> {
  const token = await findToken(keysOf(app), hosted.host);
  const network = await connect(app);
  const onWait = (message: string): void => void waitsOf(app).emit('wait', message);
  try {
    return await work(
      openForge(hosted, { token, fetch: network.fetch, proxyEnv: proxyEnvFor(app), signal, onWait }),
    );
  } finally {
    await network.close();
  }
}

export interface PullContext {
  repo: Repo;
  forge: Forge;
  number: number;
}

export async function withPull<Result>(
  app: App,
  input: { repo: string; pull: string },
  signal: AbortSignal | undefined,
  work: (at: PullContext) => Promise<Result>,
): Promise<Result> {
  const repo = await repoAt(app, input.repo);
  const { hosted, number } = await locatePull(repo, hostsOf(app), input.pull);
  return withForge(app, hosted, signal, (forge) => work({ repo, forge, number }));
}

export const autoMergeOf = (app: App, { root }: Repo): ReturnType<typeof autoMergeSetting> =>
  autoMergeSetting(app.settings.read(), app.env, { home: app.home, root });

/** Where a fetched pull request's URL is stored: it need not be in the repository that the remotes name. */
export const urlKey = ({ commonDir }: Repo, branch: string): string =>
  `pullUrl:${JSON.stringify([commonDir, branch])}`;

/** With `toPost`, whatever would stop a post fails now, before a model is paid. */
export async function fetchPull(
  app: App,
  { repo, forge, number }: PullContext,
  toPost: boolean,
): Promise<FetchedPull> {
  if (toPost && forge.token === null) throw noToken(forge.hosted);
  const pull = await forge.getPull(number);
  if (toPost) {
    requireOpen(pull);
    autoMergeOf(app, repo);
  }
  const range = await fetchRange(repo, forge, pull);
  const key = urlKey(repo, pullBranch(number, forge.hosted));
  tryWriting(() => saveViewState(openRunStore(app).db, key, pull.url));
  return { pull, range, ...(await readRequirements(forge, pull)) };
}

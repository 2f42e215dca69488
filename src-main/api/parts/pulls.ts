import { EventEmitter } from 'node:events';
import { pullBranch, type FetchedPull, type PullRequest } from '#contract/pulls.ts';
import type { Repo } from '../../engine/git/index.ts';
import { saveViewState, tryWriting } from '../../engine/platform/store/index.ts';
import {
  autoMergeSetting,
  blameInvalidAddress,
  fetchRange,
  findBranchOfPull,
  findHostedRepo,
  findPullOfBranch,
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
import { followBranch, joinReviews, listActivity, reviewKeyOf } from '../../engine/triage/index.ts';
import { appPart, type App } from '../app.ts';
import { keysOf } from './keys.ts';
import { connect, proxyEnvFor } from './network.ts';
import { repoAt } from './repos.ts';
import { openRunStore } from './store.ts';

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

/** For what is asked unprompted. Null, and nothing is sent, where the repository has no forge or the user no token. */
export async function withOwnForge<Result>(
  app: App,
  repo: Repo,
  signal: AbortSignal | undefined,
  work: (forge: Forge) => Promise<Result>,
): Promise<Result | null> {
  const hosted = await findHostedRepo(repo, hostsOf(app));
  if (!hosted || (await findToken(keysOf(app), hosted.host)) === null) return null;
  return withForge(app, hosted, signal, work);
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
  const { hosted, number } = await locatePull(repo, hostsOf(app), input.pull).catch((error: unknown) =>
    blameInvalidAddress(error, app.env),
  );
  return withForge(app, hosted, signal, (forge) => work({ repo, forge, number }));
}

export const autoMergeOf = (app: App, { root }: Repo): ReturnType<typeof autoMergeSetting> =>
  autoMergeSetting(app.settings.read(), app.env, { home: app.home, root });

/** Where a fetched pull request's URL is stored: it need not be in the repository that the remotes name. */
export const urlKey = ({ commonDir }: Repo, branch: string): string =>
  `pullUrl:${JSON.stringify([commonDir, branch])}`;

function joinWithBranch(app: App, { repo, forge, number }: PullContext, branch: string): void {
  tryWriting(() =>
    joinReviews(openRunStore(app).db, repo.commonDir, pullBranch(number, forge.hosted), branch),
  );
}

/** A branch that is not local may have been reviewed as its remote's copy, or have been renamed since. */
async function hasReview(app: App, repo: Repo, branch: string): Promise<boolean> {
  const [{ db }, reviewed] = [openRunStore(app), { repo, range: { branch } }];
  await followBranch(db, reviewed);
  const key = reviewKeyOf(db, reviewed);
  return listActivity(db, repo).some((activity) => activity.branch === key.branch);
}

export async function linkBranch(
  app: App,
  repo: Repo,
  forge: Forge,
  name: string,
): Promise<PullRequest | null> {
  const found = await findPullOfBranch(repo, forge, name);
  if (!found) return null;
  const { number } = found.pull;
  joinWithBranch(app, { repo, forge, number }, found.branch);
  return forge.getPull(number);
}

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
  const source = pull.state === 'open' ? await findBranchOfPull(repo, forge, pull) : null;
  if (source && (source.isLocal || (await hasReview(app, repo, source.branch))))
    joinWithBranch(app, { repo, forge, number }, source.branch);
  return { pull, range, ...(await readRequirements(forge, pull)) };
}

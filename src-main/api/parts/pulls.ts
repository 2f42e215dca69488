import { EventEmitter } from 'node:events';
import type { Repo } from '../../engine/git/index.ts';
import {
  GitHub,
  locatePull,
  findToken,
  trustedHosts,
  type Host,
  type HostedRepo,
} from '../../engine/pulls/index.ts';
import { appPart, type App } from '../app.ts';
import { keysOf } from './keys.ts';
import { modelsOf } from './models.ts';
import { repoAt } from './repos.ts';

/** Emits `wait` with a sentence, and `end` when the app closes. */
export const waitsOf = appPart(
  () => new EventEmitter().setMaxListeners(0),
  (waits) => void waits.emit('end'),
);

export const hostsOf = (app: App): [Host, ...Host[]] => trustedHosts(app.settings.read(), app.env);

export async function withGitHub<Result>(
  app: App,
  hosted: HostedRepo,
  signal: AbortSignal | undefined,
  work: (github: GitHub) => Promise<Result>,
): Promise<Result> {
  const token = await findToken(keysOf(app), hosted.host);
  const network = await modelsOf(app).openNetwork();
  const onWait = (message: string): void => void waitsOf(app).emit('wait', message);
  try {
    return await work(new GitHub(hosted, { token, fetch: network.fetch, signal, onWait }));
  } finally {
    await network.close();
  }
}

export interface PullContext {
  repo: Repo;
  github: GitHub;
  number: number;
}

export async function withPull<Result>(
  app: App,
  input: { repo: string; pull: string },
  signal: AbortSignal | undefined,
  work: (at: PullContext) => Promise<Result>,
): Promise<Result> {
  const repo = await repoAt(app, input.repo);
  const { hosted, number } = await locatePull(repo, hostsOf(app), app.env, input.pull);
  return withGitHub(app, hosted, signal, (github) => work({ repo, github, number }));
}

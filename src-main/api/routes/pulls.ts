import { on } from 'node:events';
import { pullNumberOf } from '#contract/pulls.ts';
import { findCommit } from '../../engine/git/index.ts';
import {
  blameInvalidAddress,
  describeAccess,
  findHostedRepo,
  findUnknownHost,
  FORGE_KINDS,
  listAwaiting,
  readStatus,
  readThreads,
  readRequirements,
  requireHostedRepo,
  resolveThread,
  shownThread,
  tokenAccount,
  unknownHost,
} from '../../engine/pulls/index.ts';
import { readViewState } from '../../engine/platform/store/index.ts';
import { keysOf } from '../parts/keys.ts';
import { openChangesOf } from '../parts/open-changes.ts';
import { postInTurn, previewPost, replyInTurn } from '../parts/posting.ts';
import {
  fetchPull,
  hostsOf,
  linkBranch,
  urlKey,
  waitsOf,
  withForge,
  withOwnForge,
  withPull,
} from '../parts/pulls.ts';
import { repoAt } from '../parts/repos.ts';
import { reviewPull } from '../parts/review-pull.ts';
import { openRunStore } from '../parts/store.ts';
import { procedure } from '../procedure.ts';

async function* sentencesOf(
  events: AsyncIterable<unknown[]>,
  signal: AbortSignal | undefined,
): AsyncGenerator<string, void> {
  try {
    for await (const [sentence] of events) yield String(sentence);
  } catch (error) {
    if (!signal?.aborted) throw error;
  }
}

export default {
  hosts: procedure.pulls.hosts.handler(({ context: { app } }) =>
    Promise.all(
      hostsOf(app)
        .filter(({ kind }) => kind.words.kind === 'github')
        .map((host) => describeAccess(keysOf(app), host)),
    ),
  ),

  forges: procedure.pulls.forges.handler(({ context: { app } }) =>
    Promise.all(
      FORGE_KINDS.map(async (kind) => {
        const hosts = hostsOf(app).filter((host) => host.kind === kind);
        const access = await Promise.all(hosts.map((host) => describeAccess(keysOf(app), host)));
        return { ...kind.words, tokenNeeds: kind.tokenNeeds.write, hosts: access };
      }),
    ),
  ),

  unknownHost: procedure.pulls.unknownHost.handler(async ({ context: { app }, input }) =>
    findUnknownHost(await repoAt(app, input.repo), hostsOf(app), input.pull),
  ),

  setToken: procedure.pulls.setToken.handler(async ({ context: { app }, input }) => {
    const host = hostsOf(app).find(({ name }) => name === input.host);
    if (!host) throw unknownHost(`https://${input.host}`);
    const [keys, account] = [keysOf(app), tokenAccount(host)];
    await (input.token === null ? keys.clear(account) : keys.set(account, input.token));
    return describeAccess(keys, host);
  }),

  repository: procedure.pulls.repository.handler(async ({ context: { app }, input }) => {
    const hosted = await findHostedRepo(await repoAt(app, input.repo), hostsOf(app));
    return (
      hosted && {
        ...(await describeAccess(keysOf(app), hosted.host)),
        forge: hosted.host.kind.words,
        repository: `${hosted.owner}/${hosted.name}`,
      }
    );
  }),

  list: procedure.pulls.list.handler(async ({ context: { app }, input, signal }) => {
    const hosted = await requireHostedRepo(await repoAt(app, input.repo), hostsOf(app)).catch(
      (error: unknown) => blameInvalidAddress(error, app.env),
    );
    return withForge(app, hosted, signal, (forge) => forge.listPulls());
  }),

  awaiting: procedure.pulls.awaiting.handler(
    async ({ context: { app }, input, signal }) =>
      (await withOwnForge(app, await repoAt(app, input.repo), signal, listAwaiting)) ?? [],
  ),

  ofBranch: procedure.pulls.ofBranch.handler(async ({ context: { app }, input, signal }) => {
    const repo = await repoAt(app, input.repo);
    return withOwnForge(app, repo, signal, (forge) => linkBranch(app, repo, forge, input.branch));
  }),

  status: procedure.pulls.status.handler(({ context: { app }, input, signal }) =>
    withPull(app, input, signal, async ({ forge, number }) => readStatus(forge, await forge.getPull(number))),
  ),

  fetch: procedure.pulls.fetch.handler(({ context: { app }, input, signal }) =>
    withPull(app, input, signal, (at) => fetchPull(app, at, input.toPost ?? false)),
  ),

  ofChange: procedure.pulls.ofChange.handler(async ({ context: { app }, input, signal }) => {
    const { repo, range } = openChangesOf(app).wholeOf(input.changeId).change;
    const number = pullNumberOf(range.branch);
    if (number === null || range.base === null) return null;
    const branch = `refs/assay/${range.branch}`;
    if ((await findCommit(repo, branch)) === null) return null;
    const base = { kind: 'since' as const, commit: range.base, name: range.baseRef };
    const named = String(readViewState(openRunStore(app).db)[urlKey(repo, range.branch)] ?? number);
    return withPull(app, { repo: repo.root, pull: named }, signal, async ({ forge }) => {
      const pull = await forge.getPull(number);
      return { pull, range: { branch, base }, ...(await readRequirements(forge, pull)) };
    });
  }),

  threads: procedure.pulls.threads.handler(async ({ context: { app }, input, signal }) =>
    (await withPull(app, input, signal, ({ forge, number }) => readThreads(forge, number))).map(shownThread),
  ),

  reply: procedure.pulls.reply.handler(({ context: { app }, input, signal }) =>
    withPull(app, input, signal, (at) => replyInTurn(app, at, input)),
  ),

  resolve: procedure.pulls.resolve.handler(({ context: { app }, input, signal }) =>
    withPull(app, input, signal, ({ forge, number }) =>
      resolveThread(forge, number, input.threadId, input.isResolved),
    ),
  ),

  preview: procedure.pulls.preview.handler(({ context: { app }, input, signal }) =>
    withPull(app, input, signal, (at) => previewPost(app, at, input)),
  ),

  post: procedure.pulls.post.handler(({ context: { app }, input, signal }) =>
    withPull(app, input, signal, (at) => postInTurn(app, at, input)),
  ),

  review: procedure.pulls.review.handler(({ context, input, signal }) => reviewPull(context, input, signal)),

  // It listens before it answers, so a caller that awaits it misses nothing.
  waits: procedure.pulls.waits.handler(({ context: { app }, signal }) =>
    sentencesOf(on(waitsOf(app), 'wait', { signal, close: ['end'] }), signal),
  ),
};

import { basename } from 'node:path';
import { CommitSearch, followChoice, Stacks } from '../../engine/change/index.ts';
import { reviewHoldingHead } from '../../engine/review-mode/index.ts';
import {
  completeFolderPath,
  currentBranch,
  expandTypedPath,
  fetchRemotes,
  findTrunk,
  listBranches,
  listRemotes,
  readCommit,
  readLog,
  requireCommits,
  resolveRevision,
  uncommittedPaths,
} from '../../engine/git/index.ts';
import { followRepo } from '../../engine/triage/index.ts';
import { appPart } from '../app.ts';
import { watchDisk } from '../parts/live.ts';
import { proxyEnvFor } from '../parts/network.ts';
import { findPullBases } from '../parts/pull-bases.ts';
import { repoAt } from '../parts/repos.ts';
import { rangeIn } from '../parts/snapshots.ts';
import { listRecentRepos, openStore, repoHistoryOf } from '../parts/store.ts';
import { procedure } from '../procedure.ts';

/** Holds the history that was searched last, since each keystroke searches it again. */
const lastSearchOf = appPart((): { tip?: string; search?: Promise<CommitSearch> } => ({}));

export default {
  open: procedure.repo.open.handler(async ({ context: { app }, input }) => {
    const repo = await repoAt(app, expandTypedPath(input.path));
    await requireCommits(repo);
    await followRepo(openStore(app), repo);
    const history = repoHistoryOf(app);
    history.recordOpened(repo.root);
    const chosenMode = history.preferredMode(repo.root);
    return {
      root: repo.root,
      name: basename(repo.root),
      bare: repo.bare,
      preferredMode: repo.bare ? 'readOnly' : (chosenMode ?? 'reviewMode'),
      isModeChosen: chosenMode !== null,
    };
  }),

  recent: procedure.repo.recent.handler(({ context }) => listRecentRepos(context.app)),

  forget: procedure.repo.forget.handler(({ context, input }) =>
    repoHistoryOf(context.app).forget(input.repo),
  ),

  completePath: procedure.repo.completePath.handler(({ input }) => completeFolderPath(input.path)),

  branches: procedure.repo.branches.handler(async ({ context, input }) => {
    const repo = await repoAt(context.app, input.repo);
    // An unreadable journal is for `reviewMode.status` to report; a branch can still be reviewed read-only.
    const review = await reviewHoldingHead(repo).catch(() => null);
    const [listed, current, remotes, uncommitted] = await Promise.all([
      listBranches(repo),
      review ? review.original.branch : currentBranch(repo),
      listRemotes(repo),
      review ? [] : uncommittedPaths(repo),
    ]);
    const branches = listed.map((branch) => ({
      ...branch,
      current: !branch.remote && branch.name === current,
    }));
    const checkedOut = branches.find((branch) => branch.current);
    const trunk = await findTrunk(
      repo,
      checkedOut && { branch: checkedOut.name, commit: checkedOut.commit.id },
    );
    return {
      branches,
      current,
      trunk: trunk?.name ?? null,
      hasRemote: remotes.length > 0,
      uncommittedPaths: uncommitted,
    };
  }),

  fetch: procedure.repo.fetch.handler(async ({ context, input, signal }) => {
    await fetchRemotes(await repoAt(context.app, input.repo), proxyEnvFor(context.app), signal);
  }),

  watch: procedure.repo.watch.handler(async function* ({ context: { app }, input, signal }) {
    yield* watchDisk(app, await repoAt(app, input.repo), signal);
  }),

  searchCommits: procedure.repo.searchCommits.handler(async ({ context: { app }, input }) => {
    const repo = await repoAt(app, input.repo);
    const tip = await resolveRevision(repo, input.branch);
    if (input.query.trim() === '') return readLog(repo, [`--max-count=${input.limit}`, tip]);

    const last = lastSearchOf(app);
    if (last.tip !== tip || !last.search) {
      last.tip = tip;
      last.search = readLog(repo, [tip]).then((commits) => new CommitSearch(commits));
      last.search.catch(() => delete last.search);
    }
    return (await last.search).find(input.query, input.limit);
  }),

  commit: procedure.repo.commit.handler(async ({ context, input }) => {
    const repo = await repoAt(context.app, input.repo);
    return readCommit(repo, await resolveRevision(repo, input.rev.trim()));
  }),

  stack: procedure.repo.stack.handler(async ({ context: { app }, input, signal }) => {
    const { branch, withAbove } = input;
    const repo = await repoAt(app, input.repo);
    // Any base will do, since only the tip is wanted: its name and its commit, in review mode too.
    const tip = await rangeIn(app, repo, { branch, base: { kind: 'since', commit: branch } });
    const head = { branch: tip.branch, commit: tip.head };
    const stacks = await Stacks.around(repo, head, await findPullBases(app, repo));
    const [below, above] = await Promise.all([
      stacks.below(head),
      withAbove ? stacks.childrenOf(head, signal) : [],
    ]);
    return { below, above };
  }),

  rememberedBase: procedure.repo.rememberedBase.handler(async ({ context: { app }, input }) => {
    const repo = await repoAt(app, input.repo);
    const remembered = repoHistoryOf(app).rememberedBase(repo.root, input.branch);
    return remembered && followChoice(repo, input.branch, remembered.choice, remembered.head);
  }),
};

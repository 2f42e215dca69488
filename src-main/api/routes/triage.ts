import { currentBranch } from '../../engine/git/index.ts';
import {
  Comments,
  findFinish,
  findThread,
  followRepo,
  Mutes,
  recordFinish,
  reviewerName,
  reviewKeyOf,
  ReviewRequests,
  Triage,
  TriageLog,
} from '../../engine/triage/index.ts';
import { exportReview } from '../../engine/review/report/index.ts';
import type { App } from '../app.ts';
import { modelsOf } from '../parts/models.ts';
import { repoAt } from '../parts/repos.ts';
import { reviewedTipsOf } from '../parts/reviewed-tips.ts';
import { changeAt, commentedChangeAt } from '../parts/snapshots.ts';
import { openRunStore, openStore, watchStore } from '../parts/store.ts';
import { symbolsOf } from '../parts/symbols.ts';
import { procedure } from '../procedure.ts';

async function threadAt(
  app: App,
  input: { repo: string; id: string; branch?: string | undefined },
): Promise<ReturnType<typeof findThread> & { who: string }> {
  const [db, repo] = [openStore(app), await repoAt(app, input.repo)];
  await followRepo(db, repo);
  const branch = input.branch ?? (await currentBranch(repo)) ?? '';
  const thread = findThread(db, reviewKeyOf(db, { repo, range: { branch } }), input.id);
  return { ...thread, who: await reviewerName(repo, app.env) };
}

export default {
  list: procedure.triage.list.handler(async ({ context: { app }, input, signal }) => {
    await using change = await commentedChangeAt(app, input.target, signal);
    const { db } = openRunStore(app);
    const listed = await new Comments(db, change).list();
    const request = new ReviewRequests(db).find(reviewKeyOf(db, change));
    return { ...listed, finished: findFinish(db, change), request };
  }),

  watch: procedure.triage.watch.handler(async function* ({ context: { app }, input, signal }) {
    await using change = await changeAt(app, input.target, signal);
    const log = new TriageLog(openStore(app), change);
    yield* watchStore(app, () => ({ revision: log.revision() }), signal);
  }),

  decide: procedure.triage.decide.handler(async ({ context: { app }, input }) => {
    await using change = await changeAt(app, input.target);
    const who = await reviewerName(change.repo, app.env);
    return await new Triage(openStore(app), change).decide(input.finding, input.decision, who);
  }),

  decideGroup: procedure.triage.decideGroup.handler(async ({ context: { app }, input }) => {
    await using change = await changeAt(app, input.target);
    const who = await reviewerName(change.repo, app.env);
    return await new Triage(openStore(app), change).decideGroup(input, input.reason, who);
  }),

  mutes: procedure.triage.mutes.handler(async ({ context: { app }, input, signal }) => {
    await using change = await changeAt(app, input.target, signal);
    return new Mutes(openRunStore(app).db, change).list();
  }),

  mute: procedure.triage.mute.handler(async ({ context: { app }, input }) => {
    await using change = await changeAt(app, input.target);
    return new Mutes(openStore(app), change).add(input, await reviewerName(change.repo, app.env));
  }),

  unmute: procedure.triage.unmute.handler(async ({ context: { app }, input }) => {
    await using change = await changeAt(app, input.target);
    return new Mutes(openStore(app), change).lift(input);
  }),

  saveComment: procedure.triage.saveComment.handler(async ({ context: { app }, input }) => {
    await using change = await changeAt(app, input.target);
    return await new Comments(openStore(app), change).save(
      input.comment,
      await reviewerName(change.repo, app.env),
    );
  }),

  deleteComment: procedure.triage.deleteComment.handler(async ({ context: { app }, input }) => {
    await using change = await changeAt(app, input.target);
    return new Comments(openStore(app), change).delete(input.id);
  }),

  reply: procedure.triage.reply.handler(async ({ context: { app }, input }) => {
    const { id, status, threads, who } = await threadAt(app, input);
    return { id, status, step: await threads.reply(id, input.body, who) };
  }),

  replyAsAgent: procedure.triage.replyAsAgent.handler(async ({ context: { app }, input }) => {
    const { id, status, threads } = await threadAt(app, input);
    await threads.replyAsAgent(id, input.body, input.agent);
    return { id, status };
  }),

  setStatus: procedure.triage.setStatus.handler(async ({ context: { app }, input }) => {
    const { id, threads, who } = await threadAt(app, input);
    return { id, status: input.status, step: threads.setStatus(id, input.status, who) };
  }),

  finish: procedure.triage.finish.handler(async ({ context: { app }, input }) => {
    await using change = await changeAt(app, input.target);
    if (input.decision !== null) await reviewedTipsOf(app).record(change, 'marked');
    return await recordFinish(openStore(app), change, {
      ...input,
      who: await reviewerName(change.repo, app.env),
    });
  }),

  saveDraft: procedure.triage.saveDraft.handler(async ({ context: { app }, input }) => {
    await using change = await changeAt(app, input.target);
    await new Comments(openStore(app), change).saveDraft(
      input.comment,
      await reviewerName(change.repo, app.env),
    );
  }),

  discardDraft: procedure.triage.discardDraft.handler(async ({ context: { app }, input }) => {
    await using change = await changeAt(app, input.target);
    new Comments(openStore(app), change).discardDraft(input.id);
  }),

  undo: procedure.triage.undo.handler(async ({ context: { app }, input }) => {
    await using change = await changeAt(app, input.target);
    return new TriageLog(openStore(app), change).undo(input.step);
  }),

  redo: procedure.triage.redo.handler(async ({ context: { app }, input }) => {
    await using change = await changeAt(app, input.target);
    return new TriageLog(openStore(app), change).redo(input.step);
  }),

  export: procedure.triage.export.handler(async ({ context: { app }, input, signal }) => {
    await using change = await changeAt(app, input.target, signal);
    return await exportReview(
      openRunStore(app).db,
      symbolsOf(app),
      change,
      input,
      modelsOf(app).withheldPaths(),
    );
  }),
};

import { setTimeout as delay } from 'node:timers/promises';
import { Comments, Mutes, reviewerName, Triage, TriageLog } from '../../engine/triage/index.ts';
import { exportReview } from '../../engine/review/report/index.ts';
import { changeAt, openRunStore } from '../parts/reviews.ts';
import { openStore } from '../parts/store.ts';
import { symbolsOf } from '../parts/symbols.ts';
import { procedure } from '../procedure.ts';

/** SQLite tells nobody of another process's writes. */
const POLL_MS = 500;

export default {
  list: procedure.triage.list.handler(async ({ context: { app }, input, signal }) => {
    await using change = await changeAt(app, input.target, signal);
    return await new Comments(openRunStore(app).db, change).list();
  }),

  watch: procedure.triage.watch.handler(async function* ({ context: { app }, input, signal }) {
    await using change = await changeAt(app, input.target, signal);
    const db = openStore(app);
    const log = new TriageLog(db, change);
    for (let seen = -1; db.open && !signal?.aborted; await delay(POLL_MS, null, { ref: false })) {
      const revision = log.revision();
      if (revision !== seen) yield { revision: (seen = revision) };
    }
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
    return await exportReview(openRunStore(app).db, symbolsOf(app), change, input);
  }),
};

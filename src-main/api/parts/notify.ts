import { basename } from 'node:path';
import { problemOf, type Problem } from '#contract/errors.ts';
import { noticeOf } from '#contract/notify.ts';
import type { ReviewEvent } from '#contract/review-run.ts';
import type { ReviewResult } from '#contract/review.ts';
import { Notifier } from '../../engine/support/notify/index.ts';
import { RunLog } from '../../engine/review/index.ts';
import { appPart } from '../app.ts';
import type { Context } from '../procedure.ts';
import { keysOf } from './keys.ts';
import { connect } from './network.ts';
import { openRunStore } from './store.ts';

interface Subject {
  root: string;
  /** A web page of the change, such as its pull request. */
  link?: string;
}

export const notifierOf = appPart(
  (app) =>
    new Notifier({
      settings: app.settings,
      env: app.env,
      keys: keysOf(app),
      connect: () => connect(app),
    }),
);

/** Tells the user that a review has finished. It never throws: a failure is returned, to be shown. */
export async function notifyOf(
  { app, platform }: Context,
  result: ReviewResult,
  { root, link }: Subject,
): Promise<Problem | null> {
  try {
    const run = result.runId === null ? null : await new RunLog(openRunStore(app).db).get(result.runId);
    if (run?.status === 'cancelled' || result.files.length === 0) return null;
    const notice = noticeOf(result, basename(root));
    if (app.settings.read().systemNotifications) platform.notify?.(notice);
    await notifierOf(app).tellOf(result, notice, link);
    return null;
  } catch (error) {
    const problem = problemOf(error);
    return { ...problem, message: `The notification was not sent. ${problem.message}` };
  }
}

/** Passes a run's events on, and notifies just before the result, which is where readers stop. */
export async function* withNotification(
  events: AsyncIterable<ReviewEvent>,
  context: Context,
  subject: Subject,
): AsyncGenerator<ReviewEvent, void> {
  for await (const event of events) {
    const problem = event.type === 'result' && (await notifyOf(context, event.result, subject));
    if (problem) yield { type: 'unnotified', problem };
    yield event;
  }
}

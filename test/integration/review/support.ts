import { onTestFinished } from 'vitest';
import { finishReview, type ReviewEvent, type ReviewOptions } from '#contract/review-run.ts';
import { startApp } from '../../support/app.ts';
import { playing, type Script } from '../../support/reviewers.ts';
import { startAnthropic, startGoogle, startOpenAi } from '../../support/vendors/index.ts';

/** The engine with scripted reviewers: on one provider, or with `others` on three. */
export async function startReviewers(root: string, script: Script = {}, others: Script[] = []) {
  const servers = await Promise.all(
    [startAnthropic, startOpenAi, startGoogle].slice(0, others.length + 1).map((start) => start()),
  );
  servers.forEach((server, at) => {
    onTestFinished(server.close);
    server.respond(playing([script, ...others][at]));
  });
  const started = startApp(Object.assign({}, ...servers.map(({ env }) => env)));
  const request = { repo: root, range: {}, useModel: true };
  const review = async (options: Partial<ReviewOptions> = {}, onEvent?: (event: ReviewEvent) => void) =>
    finishReview(await started.client.review.run({ ...request, ...options }), onEvent);
  return { ...started, servers, server: servers[0], request, review };
}

/** `count` distinct lines of about 50 characters. */
export const filler = (name: string, count: number) =>
  Array.from({ length: count }, (_, at) => `${name} holds line number ${at + 1} of some plain text\n`).join(
    '',
  );

import { onTestFinished } from 'vitest';
import type { PostRequest } from '#contract/pulls.ts';
import { finishReview, type ReviewOptions } from '#contract/review-run.ts';
import { startApp } from '../../../support/app.ts';
import { startGitLab } from '../../../support/gitlab/index.ts';
import { repoWith, type Files } from '../../../support/repo.ts';
import { playing } from '../../../support/reviewers.ts';
import { startAnthropic } from '../../../support/vendors/index.ts';
import { NOTES, reporting } from '../support.ts';

interface Setting {
  files?: { base: Files; tip: Files };
  /** What the scripted reviewer finds. */
  claims?: object[];
  env?: NodeJS.ProcessEnv;
}

/** Merge request !1 on a stand-in GitLab, a clone that lacks its branch, and the engine with scripted reviewers. */
export async function startMergeRequest({ files = NOTES, claims = [], env: extra }: Setting = {}) {
  const origin = repoWith(files);
  const [gitlab, vendor] = await Promise.all([startGitLab(origin), startAnthropic()]);
  onTestFinished(gitlab.close);
  onTestFinished(vendor.close);
  vendor.respond(playing({ correctness: reporting(...claims) }));
  const { site } = gitlab;
  const pull = site.openPull();
  const clone = gitlab.checkout();
  const { client } = startApp({ ...gitlab.env, ...vendor.env, ...extra });
  const at = { repo: clone.root, pull: '1' };

  /** Returns the run's id. */
  async function review(options: Partial<ReviewOptions> = {}) {
    const { range } = await client.pulls.fetch(at);
    const request = { repo: clone.root, range, useModel: true, types: false, fresh: true, ...options };
    return (await finishReview(await client.review.run(request))).runId;
  }

  return {
    ...{ origin, gitlab, vendor, site, pull, clone, client, at, review },
    post: (runId: string | null, choices: Partial<PostRequest> = {}) =>
      client.pulls.post({ ...at, runId, ...choices }),
    /** The first note of each thread on a file. */
    openings: () => site.threadsOf(1).map(([first]) => first),
  };
}

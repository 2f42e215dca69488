import { onTestFinished } from 'vitest';
import type { PostRequest } from '#contract/pulls.ts';
import { finishReview, type ReviewOptions } from '#contract/review-run.ts';
import { startApp } from '../../support/app.ts';
import { runCli } from '../../support/cli.ts';
import { startGitHub } from '../../support/github/index.ts';
import { repoWith, type Files } from '../../support/repo.ts';
import { findings, playing, readingPatch, type Script } from '../../support/reviewers.ts';
import { startAnthropic, type SeenRequest } from '../../support/vendors/index.ts';
import { filler } from '../review/support.ts';

export const REVIEWS = /^POST .*\/reviews$/;

/** A text file of 80 lines, with some of them replaced. */
export const notesWith = (edits: Record<number, string> = {}) =>
  filler('It', 80)
    .split('\n')
    .map((line, at) => edits[at + 1] ?? line)
    .join('\n');

export const NOTES = {
  base: { 'notes.txt': notesWith() },
  tip: {
    'notes.txt': notesWith({ 10: 'charge the card twice', 11: 'and keep no receipt', 60: 'skip the refund' }),
  },
};

/** One static finding inside the diff, and one in a file that the change leaves alone. */
export const BROKEN = {
  base: {
    'tax.ts': 'export function taxOf() {}\nexport function rateOf() {}\n',
    'cart.ts': "import { taxOf } from './tax';\ntaxOf();\n",
    'notes.txt': 'one\n',
  },
  tip: {
    'tax.ts': 'export function rateOf() {}\n',
    'notes.txt': '<<<<<<< ours\none\n=======\ntwo\n>>>>>>> theirs\n',
  },
};

/** A reviewer that reads the whole patch, and then makes these claims. */
export const reporting =
  (...claims: object[]) =>
  (request: SeenRequest) =>
    readingPatch(request, findings(...claims));

/** A judge of repeats, for whom a finding and a thread are the same where both hold the word. */
export const matchingOn =
  (word: string) =>
  ({ text }: SeenRequest) => {
    const matches = [...text.matchAll(/^Finding (\d+): (.*)$/gm)].map(([, number, json]) => {
      const { title, threads } = JSON.parse(json);
      const same = title.includes(word) && threads.find(({ comments }) => comments[0].includes(word));
      return { finding: Number(number), thread: same ? same.thread : null };
    });
    return { json: { matches } };
  };

interface Setting {
  script?: Script;
  env?: NodeJS.ProcessEnv;
  cloneOptions?: string[];
}

/** Pull request #1 on a stand-in GitHub, a clone that lacks its branch, and the engine with scripted reviewers. */
export async function startPull(
  files: { base: Files; tip: Files } = NOTES,
  { script, env: extra, cloneOptions = [] }: Setting = {},
) {
  const origin = repoWith(files);
  const [github, vendor] = await Promise.all([startGitHub(origin), startAnthropic()]);
  onTestFinished(github.close);
  onTestFinished(vendor.close);
  const play = (next?: Script) => vendor.respond(playing({ correctness: reporting(), ...next }));
  play(script);
  const { site } = github;
  const pull = site.openPull();
  const clone = github.checkout(...cloneOptions);
  const env = { ...github.env, ...vendor.env, ...extra };
  const started = startApp(env);
  const { client } = started;
  const at = { repo: clone.root, pull: '1' };

  async function review(options: Partial<ReviewOptions> = {}) {
    const { range, requirements } = await client.pulls.fetch(at);
    const request = { repo: clone.root, range, requirements, useModel: true, fresh: true, ...options };
    return finishReview(await client.review.run(request));
  }

  async function reviewAndPost(options: Partial<ReviewOptions> = {}, choices: Partial<PostRequest> = {}) {
    return client.pulls.post({ ...at, runId: (await review(options)).runId, ...choices });
  }

  return {
    ...started,
    ...{ origin, github, site, pull, vendor, play, clone, env, at, review, reviewAndPost },
    /** Each run has a new home, as a CI job does. */
    cli: (args: string[], more: NodeJS.ProcessEnv = {}) =>
      runCli(['review', '--pr', '1', ...args], { cwd: clone.root, env: { ...env, ...more } }),
    summary: () => site.notes.findLast(({ body }) => body.startsWith('<!-- assay-review -->')).body,
  };
}

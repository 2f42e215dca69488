import { expect, test } from 'vitest';
import { problemFrom } from '../../support/app.ts';
import { Refusal } from '../../support/github/index.ts';
import { claim } from '../../support/reviewers.ts';
import { BROKEN, NOTES, reporting, REVIEWS, startPull } from './support.ts';

const refusing =
  (...refusal: ConstructorParameters<typeof Refusal>) =>
  () =>
    Promise.reject(new Refusal(...refusal));
const drop = () => 'drop';

async function reviewed(setting = {}) {
  const started = await startPull(BROKEN, setting);
  const { runId } = await started.review({ useModel: false });
  return {
    ...started,
    runId,
    post: (choices = {}) => started.client.pulls.post({ ...started.at, runId, ...choices }),
  };
}

test.each([
  ['the connection is lost before the review', REVIEWS, { before: drop }, 'GITHUB_UNREACHABLE'],
  ['the connection is lost after the review', REVIEWS, { after: drop }, 'GITHUB_UNREACHABLE'],
  [
    'a review is taken and answered with 502',
    REVIEWS,
    { after: refusing(502, 'Bad Gateway') },
    'GITHUB_UNAVAILABLE',
  ],
  ['the connection is lost after the summary', /^POST .*issues/, { after: drop }, 'GITHUB_UNREACHABLE'],
  [
    'the token expires before the status',
    /statuses/,
    { before: refusing(401, 'Bad credentials') },
    'GITHUB_TOKEN_INVALID',
  ],
  [
    'a review of one’s own is pending',
    REVIEWS,
    { before: refusing(422, 'Unprocessable', ['User can only have one pending review']) },
    'GITHUB_REFUSED',
  ],
  [
    'the hourly limit is used up',
    /^POST .*issues/,
    {
      before: refusing(403, 'API rate limit exceeded', [], {
        'x-ratelimit-remaining': '0',
        'x-ratelimit-reset': '9999999999',
      }),
    },
    'GITHUB_RATE_LIMITED',
  ],
])('%s: it is named, and a rerun finishes with no duplicate', async (_, line, fault, code) => {
  const { github, site, post } = await reviewed();
  github.onNext(line, fault);
  expect(await problemFrom(post({ event: 'request-changes' }))).toMatchObject({ code });
  await post({ event: 'request-changes' });
  for (const list of [site.reviews, site.lineComments, site.notes, site.statuses])
    expect(list).toHaveLength(1);
});

test('short primary and secondary limits are waited out aloud, and a failed read is tried again', async () => {
  const { github, site, post, client } = await reviewed();
  const waits = await client.pulls.waits();
  github.onNext(/^GET .*files/, { before: drop });
  github.onNext(/^GET .*reviews/, {
    before: refusing(403, 'API rate limit exceeded', [], {
      'x-ratelimit-remaining': '0',
      'x-ratelimit-reset': '0',
    }),
  });
  github.onNext(REVIEWS, {
    before: refusing(403, 'You have exceeded a secondary rate limit', [], { 'retry-after': '0' }),
  });
  await post();
  expect(site.reviews).toHaveLength(1);
  for (let wait = 0; wait < 2; wait++) expect((await waits.next()).value).toMatch(/rate limit.*Waiting/);
});

test('a head that moves, a new base or a closing stops the post, and the run stays stored', async () => {
  const { github, origin, pull, post, client, runId } = await reviewed();
  pull.state = 'closed';
  expect(await problemFrom(post())).toMatchObject({ code: 'PULL_CLOSED' });
  origin.git('branch', 'other');
  Object.assign(pull, { state: 'open', base: 'other' });
  expect(await problemFrom(post())).toMatchObject({ code: 'PULL_RANGE_DIFFERS' });
  pull.base = 'main';
  github.onNext(/^GET .*files/, { after: () => origin.commit('Push') });
  for (let attempt = 0; attempt < 2; attempt++)
    expect(await problemFrom(post())).toMatchObject({ code: 'PULL_HEAD_MOVED' });
  expect(github.writes()).toEqual([]);
  expect((await client.review.get({ runId })).result.verdict).toBe('fail');
});

test('if GitHub refuses an anchor that its patch allowed, the findings go in the summary', async () => {
  const { github, site, post, summary } = await reviewed();
  github.onNext(REVIEWS, { before: () => site.patchless.add('notes.txt') });
  expect(await post()).toMatchObject({
    inlineComments: 0,
    plan: { notes: [expect.stringContaining('Line could not be resolved')] },
  });
  expect(summary()).toMatch(/no comment in the diff[^]*`conflict-marker`/);
});

test('a token that may comment but not set a status says so', async () => {
  const { site, post } = await reviewed({ env: { GITHUB_TOKEN: 'comments-token' } });
  expect((await post()).plan).toMatchObject({
    status: null,
    notes: [expect.stringContaining('statuses=write')],
  });
  expect(site.notes).toHaveLength(1);
});

test('what is too long for GitHub is cut if a model wrote it, and refused if a person did', async () => {
  const long = claim('notes.txt', 'skip the refund', {
    body: '`'.repeat(70_000),
    scenario: '😀'.repeat(40_000),
  });
  const { client, at, review, site, github } = await startPull(NOTES, {
    script: { correctness: reporting(long) },
  });
  const { runId, findings } = await review();
  const comments = [{ key: findings[0].id, body: 'x'.repeat(70_000) }];
  expect(await problemFrom(client.pulls.post({ ...at, runId, comments }))).toMatchObject({
    code: 'COMMENT_TOO_LONG',
  });
  expect(github.writes()).toEqual([]);
  await client.pulls.post({ ...at, runId });
  expect(site.lineComments[0].body.isWellFormed()).toBe(true);
});

test('400 findings make 50 comments and a summary that fits, and a rerun adds none', async () => {
  const conflict = '<<<<<<< a\n1\n=======\n2\n>>>>>>> b\n';
  const tip = Object.fromEntries(Array.from({ length: 400 }, (_, at) => [`file-${at}.txt`, conflict]));
  const { site, reviewAndPost, summary } = await startPull({ ...NOTES, tip });
  for (let run = 0; run < 2; run++) await reviewAndPost({ useModel: false });
  expect(site.lineComments).toHaveLength(50);
  expect(site.notes).toHaveLength(1);
  expect(summary()).toMatch(/400 critical[^]*too long for one comment[^]*Activity/);
});

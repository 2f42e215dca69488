import { expect, test } from 'vitest';
import { problemFrom } from '../../support/app.ts';
import { Refusal } from '../../support/github/index.ts';
import { claim } from '../../support/reviewers.ts';
import { notesWith, NOTES, reporting, REVIEWS, startPull } from './support.ts';

const MAINTAINER = { env: { GITHUB_TOKEN: 'maintainer-token' } };
const REPLIES = /^POST .*\/replies$/;
const THREADS = /^GET .*\/pulls\/1\/comments$/;

test('a reply whose connection is lost is posted once, however it is retried', async () => {
  const { client, at, site, github } = await startPull(NOTES, MAINTAINER);
  const thread = site.addThread(1, { author: 'contributor', path: 'notes.txt', line: 10, body: 'Why?' });
  const reply = (body: string, after?: number) =>
    client.pulls.reply({ ...at, threadId: thread.id, body, after });
  const bodies = () => site.lineComments.slice(1).map(({ body }) => body);

  github.onNext(REPLIES, { after: () => 'drop' });
  const first = await reply('Because.');
  expect(await reply('Because.')).toEqual(first);

  // The network stays down for a while, and someone answers before the retry.
  github.onNext(REPLIES, {
    after() {
      github.onNext(THREADS, { before: () => Promise.reject(new Refusal(400, 'Down')) });
      return 'drop';
    },
  });
  expect(await problemFrom(reply('Any news?', first.id))).toMatchObject({ code: 'GITHUB_UNREACHABLE' });
  const answer = site.addReply(thread, 'contributor', 'Soon.');
  await reply('Any news?', first.id);
  expect(bodies()).toEqual(['Because.', 'Any news?', 'Soon.']);

  await Promise.all([reply('Any news?', answer.id), reply('Any news?', answer.id)]);
  expect(bodies()).toEqual(['Because.', 'Any news?', 'Soon.', 'Any news?']);
});

async function startCommenting() {
  const started = await startPull(NOTES, MAINTAINER);
  const { client, at } = started;
  const { range } = await client.pulls.fetch(at);
  const write = (id: string, line: number, body: string) =>
    client.triage.saveComment({
      target: { repo: at.repo, range },
      comment: { id, body, place: { path: 'notes.txt', side: 'tip', line, endLine: line } },
    });
  const post = (comments?: { key: string; body: string }[]) =>
    client.pulls.post({ ...at, runId: null, comments });
  return { ...started, write, post };
}

test('an edit to a posted comment reaches GitHub, once', async () => {
  const { client, at, site, github, write, post } = await startCommenting();
  await write('inside', 10, 'Twice?');
  await write('outside', 35, 'Unrelated.');
  await post();

  await write('inside', 10, 'Why twice?');
  await write('outside', 35, 'Related after all.');
  const { comments } = await client.pulls.preview({ ...at, runId: null });
  expect(comments.map(({ replaces }) => replaces?.threadId)).toEqual([site.lineComments[0].id, null]);
  await post();
  expect(site.lineComments).toMatchObject([
    { body: expect.stringMatching(/^\*\*suggestion\*\*: Why twice\?\n\n<!--/) },
  ]);
  expect(site.reviews[1].body).toMatch(/^In place of \[an earlier comment\][^]*Related after all\./);

  const writes = github.writes().length;
  expect(await post()).toMatchObject({ reviewUrl: null, plan: { comments: [] } });
  expect(github.writes()).toHaveLength(writes);
});

test('an edit made in the preview or on GitHub is not undone by the stored text', async () => {
  const { site, write, post } = await startCommenting();
  await write('inside', 10, 'Twice?');
  await post([{ key: 'inside', body: 'Twice, really?' }]);
  await post();
  const [comment] = site.lineComments;
  comment.body = comment.body.replace('really', 'truly');
  await post();
  expect(site.lineComments).toMatchObject([{ body: expect.stringContaining('Twice, truly?') }]);
});

test('a finding that is reworded between a lost connection and the retry gets the new words', async () => {
  const script = { correctness: reporting(claim('notes.txt', 'charge the card twice')) };
  const { client, at, site, github, review } = await startPull(NOTES, { ...MAINTAINER, script });
  const { runId, findings } = await review();
  const post = (body: string) =>
    client.pulls.post({ ...at, runId, comments: [{ key: findings[0].id, body }] });

  github.onNext(REVIEWS, { after: () => 'drop' });
  await problemFrom(post('Charged twice.'));
  expect(await post('The card is charged twice.')).toMatchObject({ reviewUrl: null, wasPostedBefore: true });
  expect(site.lineComments).toMatchObject([
    { body: expect.stringMatching(/^The card is charged twice\.[^]*assay dismiss/) },
  ]);
  expect((await client.pulls.preview({ ...at, runId })).repeats).toHaveLength(1);
});

test('a token with no write access to contents marks a fixed thread, and says why it stays open', async () => {
  const script = { correctness: reporting(claim('notes.txt', 'charge the card twice')) };
  const { client, at, site, origin, play, reviewAndPost } = await startPull(NOTES, {
    script,
    env: { GITHUB_TOKEN: 'comments-token' },
  });
  await reviewAndPost();
  origin.commit('Charge once', { 'notes.txt': notesWith({ 10: 'charge the card once' }) });
  play();

  expect((await reviewAndPost()).plan.notes).toContainEqual(
    expect.stringContaining('write access to contents'),
  );
  const [thread] = site.lineComments;
  expect(thread).toMatchObject({ isResolved: false, body: expect.stringMatching(/^\*\*Fixed/) });
  const problem = await problemFrom(client.pulls.resolve({ ...at, threadId: thread.id, isResolved: true }));
  expect(problem.hint).toContain('contents');
});

test.each([
  [
    new Refusal(403, 'Resource protected by SAML', undefined, { 'x-github-sso': 'required' }),
    /Authorise the token/,
  ],
  [new Refusal(403, 'Repository was archived so is read-only.'), /not the cause/],
])('a refusal gets the hint of its own cause: %s', async (refusal, hint) => {
  const { github, write, post } = await startCommenting();
  await write('inside', 10, 'Twice?');
  github.onNext(REVIEWS, { before: () => Promise.reject(refusal) });
  expect((await problemFrom(post())).hint).toMatch(hint);
});

import { expect, test } from 'vitest';
import { problemFrom } from '../../../support/app.ts';
import { Refusal } from '../../../support/gitlab/index.ts';
import { FORK_ID } from '../../../support/gitlab/site.ts';
import { claim } from '../../../support/reviewers.ts';
import { BROKEN, NOTES, notesWith } from '../support.ts';
import { startMergeRequest } from './support.ts';

const claims = [claim('notes.txt', 'charge the card twice'), claim('notes.txt', 'skip the refund')];
const STATIC = { useModel: false };
const lineOf = (number: number) => notesWith().split('\n')[number - 1];

test('comments land on added, deleted and unchanged lines of a renamed file, and follow a push', async () => {
  const tip = `a new first line\n${NOTES.tip['notes.txt']}`;
  const { origin, client, at, review, post, openings } = await startMergeRequest({
    files: { base: NOTES.base, tip: { 'notes.txt': null, 'sales.txt': tip } },
    claims: [
      claim('sales.txt', `${lineOf(9)}\ncharge the card twice\nand keep no receipt`, {
        replacement: 'charge once',
      }),
      claim('sales.txt', `skip the refund\n${lineOf(61)}`),
      claim('sales.txt', lineOf(60), { side: 'base' }),
    ],
  });
  await post(await review());
  const paths = { old_path: 'notes.txt', new_path: 'sales.txt' };
  const positions = openings().map(({ position }) => position);
  expect(positions).toHaveLength(3);
  expect(positions).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ ...paths, new_line: 12, line_range: expect.anything() }),
      expect.objectContaining({ ...paths, old_line: 61, new_line: 62 }),
      expect.objectContaining({ ...paths, old_line: 60 }),
    ]),
  );
  expect(openings()[0].body).toContain('```suggestion:-2+0\ncharge once\n```');

  origin.commit('Go on', { 'sales.txt': `two\nmore\n${tip.replace(lineOf(61), 'edited')}` });
  const threads = await client.pulls.threads(at);
  expect(
    threads.map(({ side, line, endLine, isOutdated }) => [side, line, endLine, isOutdated]).sort(),
  ).toEqual([
    ['base', 60, 60, false],
    ['tip', null, null, true],
    ['tip', 12, 14, false],
  ]);
});

test('a change to more lines than a suggestion can reach is shown as a diff', async () => {
  const lines = Array.from({ length: 102 }, (_, index) => `line ${index}\n`).join('');
  const { client, at, post, openings } = await startMergeRequest({
    files: { ...NOTES, tip: { 'a.txt': lines } },
  });
  const target = { repo: at.repo, range: (await client.pulls.fetch(at)).range };
  for (const endLine of [101, 102]) {
    const place = { path: 'a.txt', side: 'tip' as const, line: 1, endLine };
    const comment = { id: `to-${endLine}`, body: 'Shorter.', suggestion: 'one line\n', place };
    await client.triage.saveComment({ target, comment });
  }
  await post(null);
  expect(openings().map(({ body }) => /```(\S+)/.exec(body)[1])).toEqual(['suggestion:-100+0', 'diff']);
});

test('the user’s own drafts stay drafts, and with none the comments go out together', async () => {
  const { site, gitlab, review, post, openings } = await startMergeRequest({ claims });
  const runId = await review();
  const [first, second] = (await post(runId, { comments: [] })).plan.result.findings.map(({ id }) => id);
  const own = {
    id: site.nextId(),
    pull: 1,
    author: 'project_42_bot',
    body: 'Not ready to say',
    position: null,
  };
  site.drafts.push(own);
  await post(runId, { comments: [{ key: first, body: 'One' }] });
  expect([site.drafts, openings().length]).toEqual([[own], 1]);

  site.drafts.pop();
  await post(runId, { comments: [{ key: second, body: 'Two' }] });
  const publishing = gitlab.writes().flatMap(({ line }) => /\w*publish$/.exec(line) ?? []);
  expect([publishing, openings().length]).toEqual([['publish', 'bulk_publish'], 2]);
});

test('whichever write the connection is lost at, a rerun leaves one of each and no draft', async () => {
  const { site, pull, gitlab, review, post } = await startMergeRequest({ claims });
  const runId = await review();
  const choices = { event: 'approve', message: 'Good, but for these.' } as const;
  await post(runId, choices);
  const writes = gitlab.writes().length;
  expect(writes).toBe(7);
  const posted = () => site.notes.map(({ body }) => body.slice(0, 30)).sort();
  const whole = posted();

  for (let lost = 0; lost < writes; lost++) {
    for (const list of [site.notes, site.pipelines, pull.approvers]) list.length = 0;
    for (let passed = 0; passed < lost; passed++) gitlab.onNext(/^(POST|PUT)/, {});
    const cutOff = () => {
      // So that Assay cannot tidy up either.
      if (site.drafts.length > 0) gitlab.onNext(/^DELETE/, { before: () => 'drop' });
      return 'drop';
    };
    gitlab.onNext(/^(POST|PUT)/, { after: cutOff });
    expect(await problemFrom(post(runId, choices))).toMatchObject({ code: 'GITLAB_UNREACHABLE' });
    await post(runId, choices);
    expect([posted(), site.drafts, pull.approvers]).toEqual([whole, [], ['project_42_bot']]);
  }
});

test('a comment that GitLab cannot place goes in the summary, and one that it drops is an error', async () => {
  const { site, gitlab, review, post, openings } = await startMergeRequest({ claims });
  const runId = await review();
  const collapse = { before: () => void site.patchless.add('notes.txt') };
  gitlab.onNext(/^POST .*draft_notes$/, collapse);
  const { plan } = await post(runId);
  expect(plan.notes).toContain(
    'No comment could be placed in the diff. GitLab’s diff has no line notes.txt:10.',
  );
  expect([site.drafts, openings()]).toEqual([[], []]);
  expect(site.notes[0].body).toContain('/-/blob/');

  site.patchless.clear();
  gitlab.onNext(/bulk_publish$/, collapse);
  expect((await problemFrom(post(runId))).message).toBe(
    'GitLab dropped 2 comments when it published the review.',
  );
});

test('asking for changes takes an approval back, and an approval that was taken back can be given again', async () => {
  const { site, pull, client, at, review, post } = await startMergeRequest();
  const runId = await review(STATIC);
  await post(runId, { event: 'approve' });
  expect(await post(runId, { event: 'approve' })).toMatchObject({ wasPostedBefore: true });
  pull.approvers.length = 0;
  await post(runId, { event: 'approve' });
  expect(pull.approvers).toEqual(['project_42_bot']);

  const obstacles = async () => (await client.pulls.preview({ ...at, runId })).autoMerge.obstacles.join(' ');
  await post(runId, { event: 'request-changes' });
  expect(pull.approvers).toEqual([]);
  expect(site.notes.at(-1).body).toContain('**Changes are requested.**');
  pull.reviewers = { maintainer: 'requested_changes', reporter: 'requested_changes' };
  expect(await obstacles()).toMatch(/Changes are requested by maintainer(,| and) project_42_bot\./);
  await post(runId, { event: 'approve' });
  expect(await obstacles()).toContain('Changes are requested by maintainer.');
});

test('a refused approval posts nothing, and is not blamed on the token', async () => {
  const { site, pull, review, post } = await startMergeRequest({ claims });
  pull.author = 'project_42_bot';
  expect(await problemFrom(post(await review(), { event: 'approve' }))).toMatchObject({
    code: 'GITLAB_REFUSED',
    message: 'GitLab does not let you approve this merge request.',
  });
  expect([site.notes, site.drafts]).toEqual([[], []]);
});

test('the status joins the merge request’s own pipeline, even one that runs on a trial merge', async () => {
  const { site, origin, review, post } = await startMergeRequest();
  const jobs = [{ name: 'test', status: 'failed' }];
  site.addPipeline({ ref: 'refs/merge-requests/1/merge', sha: origin.git('rev-parse', 'main'), jobs });
  const { plan } = await post(await review(STATIC));
  expect(plan.notes.join()).toContain('a pending status is set as canceled');
  expect(site.pipelines).toMatchObject([{ jobs: [{ name: 'test' }, { name: 'assay', status: 'canceled' }] }]);
});

test('a success is kept back wherever it alone would make a pipeline pass, and the preview says so', async () => {
  const { site, pull, client, at, review, post } = await startMergeRequest();
  const runId = await review();
  async function expectKeptBack() {
    const before = structuredClone(site.pipelines);
    for (const plan of [await client.pulls.preview({ ...at, runId }), (await post(runId)).plan])
      expect(plan).toMatchObject({ status: null, notes: [expect.stringContaining('no CI job has run')] });
    expect(site.pipelines).toEqual(before);
  }
  const optional = { name: 'deploy', status: 'manual', allow_failure: true };
  for (const pipeline of [{ status: 'failed' }, { status: 'skipped' }, { jobs: [optional] }]) {
    site.addPipeline(pipeline);
    await expectKeptBack();
  }
  site.pipelines.length = 0;
  pull.isAutoMergeSet = true;
  await expectKeptBack();

  pull.isAutoMergeSet = false;
  await post(await review(STATIC));
  site.settings.only_allow_merge_if_pipeline_succeeds = true;
  await expectKeptBack();
  site.settings.only_allow_merge_if_pipeline_succeeds = false;
  await post(runId);
  expect(site.pipelines).toMatchObject([{ source: 'external', jobs: [{ status: 'success' }] }]);
});

test('a CI job that has the status’s name is given as the cause', async () => {
  const { site, review, post } = await startMergeRequest();
  site.addPipeline({ jobs: [{ name: 'assay', status: 'running' }] });
  expect((await problemFrom(post(await review(STATIC)))).hint).toContain('Rename the job "assay"');
});

test('a fork’s pipeline that the token cannot write to gets no status, and no rival pipeline', async () => {
  const { site, pull, review, post, openings } = await startMergeRequest({ files: BROKEN });
  pull.fork = 'contributor';
  site.addPipeline({ project_id: FORK_ID });
  const { plan } = await post(await review(STATIC));
  expect(plan.notes.join()).toContain('The commit status was not set');
  expect([site.pipelines.length, openings().length]).toEqual([1, 1]);
});

test('auto-merge names the project’s rule that stops it, and squashes when asked', async () => {
  const { site, origin, pull, review, post } = await startMergeRequest({
    env: { ASSAY_AUTO_MERGE_METHOD: 'squash' },
  });
  const runId = await review();
  const merge = async () => (await post(runId, { autoMerge: true })).merge;
  site.mergeBlock = 'ci_still_running';
  expect(await merge()).toMatchObject({
    reasons: ['GitLab will not merge it: its pipeline is still running.'],
  });
  site.mergeBlock = null;
  site.settings.merge_trains_enabled = true;
  expect(await merge()).toMatchObject({ reasons: ['The project merges through a merge train.'] });
  site.settings.merge_trains_enabled = false;
  site.roles.project_42_bot = 30;
  expect(await merge()).toMatchObject({ reasons: [expect.stringContaining('role may not merge')] });
  site.roles.project_42_bot = 40;
  expect(await merge()).toEqual({ kind: 'merged', commit: pull.mergeCommit });
  expect(origin.git('rev-list', '--count', 'main')).toBe('2');
});

test('a token that can only read, a job’s token and a rate limit each say what to do', async () => {
  const { site, gitlab, client, at, review, post } = await startMergeRequest({
    env: { GITLAB_TOKEN: 'read-token' },
  });
  expect(await problemFrom(post(await review(STATIC)))).toMatchObject({
    code: 'GITLAB_READ_ONLY',
    hint: expect.stringContaining('the api scope'),
  });
  const limit = { 'ratelimit-remaining': '0', 'retry-after': '3600' };
  gitlab.onNext(/^GET/, { before: () => Promise.reject(new Refusal(429, 'Retry later', limit)) });
  expect(await problemFrom(client.pulls.fetch(at))).toMatchObject({ code: 'GITLAB_RATE_LIMITED' });
  delete site.accounts['read-token'];
  expect(await problemFrom(client.pulls.fetch(at))).toMatchObject({
    code: 'GITLAB_TOKEN_INVALID',
    hint: expect.stringContaining('CI_JOB_TOKEN cannot post'),
  });
});

import { expect, test } from 'vitest';
import { problemFrom, startApp } from '../../support/app.ts';
import { claim } from '../../support/reviewers.ts';
import { NOTES, reporting, startPull } from './support.ts';

const ON = { env: { ASSAY_AUTO_MERGE: 'true' } };
const GATED = {
  tip: { 'rate.test.ts': 'export const rate = 2;\n' },
  base: { ...NOTES.base, '.framework/config.yaml': 'gates:\n  - name: test\n    command: exit 0\n' },
};
const PASSED = { gateResults: [{ name: 'test', status: 'passed' as const }] };
const refusal = (reason: RegExp) => ({ kind: 'refused', reasons: [expect.stringMatching(reason)] });

test('auto-merge is off by default, and when on merges the very commit that was reviewed', async () => {
  const { reviewAndPost, client, site, pull, origin, github } = await startPull(GATED);
  const head = origin.git('rev-parse', 'feat');
  expect((await reviewAndPost(PASSED)).merge).toEqual({ kind: 'off' });
  expect(site.statuses).toMatchObject([{ sha: head, context: 'assay', state: 'success' }]);
  expect(pull.state).toBe('open');

  await client.settings.update({ autoMerge: true, autoMergeMethod: 'squash' });
  expect((await reviewAndPost(PASSED)).merge).toEqual({
    kind: 'merged',
    commit: origin.git('rev-parse', 'main'),
  });
  expect(github.writes().at(-1).body).toEqual({ sha: head, merge_method: 'squash' });
});

test.each([
  ['while the review is posted', /statuses/],
  ['at the instant of the merge', /merge$/],
])('auto-merge refuses a head that moves %s', async (_, line) => {
  const { reviewAndPost, github, origin, pull } = await startPull(NOTES, ON);
  github.onNext(line, { before: () => origin.commit('Slip in', { 'more.txt': 'x\n' }) });
  expect((await reviewAndPost()).merge).toEqual(refusal(/head moved/));
  expect(pull.state).toBe('open');
});

test('auto-merge refuses a static-only pass, unrun gates, a draft, an objection and branch rules', async () => {
  const { reviewAndPost, site, pull } = await startPull(GATED, ON);
  expect(await reviewAndPost({ ...PASSED, useModel: false })).toMatchObject({
    plan: { result: { verdict: 'pass' }, status: { state: 'pending' } },
    merge: refusal(/static checks only/),
  });
  expect(await reviewAndPost()).toMatchObject({
    plan: { result: { verdict: 'pass' }, status: { state: 'pending' } },
    merge: refusal(/Not every gate.*: test/),
  });
  expect((await reviewAndPost({ ...PASSED, trustConfig: true })).merge).toEqual(refusal(/own configuration/));
  site.mergeBlock = 'At least 1 approving review is required';
  expect((await reviewAndPost(PASSED)).merge).toEqual(refusal(/1 approving review/));
  pull.isDraft = true;
  site.reviews.push({
    id: 1,
    pull: 1,
    author: 'maintainer',
    body: 'No.',
    state: 'CHANGES_REQUESTED',
    commit: '',
  });
  expect((await reviewAndPost(PASSED)).merge).toEqual({
    kind: 'refused',
    reasons: ['Changes are requested by maintainer.', 'The pull request is a draft.'],
  });
  expect(pull.state).toBe('open');
});

test('auto-merge refuses a review that read nothing', async () => {
  const { reviewAndPost } = await startPull({ ...NOTES, tip: { 'package-lock.json': '{}\n' } }, ON);
  expect(await reviewAndPost()).toMatchObject({
    plan: { result: { mergeReady: false } },
    merge: { kind: 'refused', reasons: expect.arrayContaining([expect.stringMatching(/read none/)]) },
  });
});

test('no setting in the repository turns auto-merge on', async () => {
  const { origin, pull, review, reviewAndPost, clone, env, at } = await startPull(NOTES);
  origin.commit('Ask to be merged', {
    '.framework/config.yaml': 'autoMerge: true\n',
    '.env': 'ASSAY_AUTO_MERGE=true\n',
  });
  const { plan, merge } = await reviewAndPost();
  expect([plan.autoMerge.isOn, merge.kind]).toEqual([false, 'off']);
  expect((await problemFrom(review({ trustConfig: true }))).message).toContain(
    'cannot be set in a repository',
  );

  clone.write({ '.assay/settings.json': '{ "autoMerge": true }' });
  const { client } = startApp({ ...env, ASSAY_HOME: clone.path('.assay') });
  expect((await client.settings.get()).autoMerge).toBe(true);
  expect((await client.pulls.preview({ ...at, runId: null })).autoMerge.isOn).toBe(false);
  expect(pull.state).toBe('open');
});

test.each([
  ['in a thread', false],
  ['in the summary alone', true],
])('a required fix %s holds the merge until a whole review of new code clears it', async (_, isOutside) => {
  const script = {
    correctness: reporting(claim('notes.txt', 'skip the refund', { title: 'Refunds are skipped' })),
  };
  const { reviewAndPost, play, origin, summary, site } = await startPull(NOTES, { ...ON, script });
  if (isOutside) site.patchless.add('notes.txt');
  expect(await reviewAndPost()).toMatchObject({
    plan: { status: { state: 'failure' } },
    merge: refusal(/conditional/),
  });

  const held = {
    result: { mergeReady: false },
    heldFixes: [{ title: 'Refunds are skipped' }],
    status: { state: 'failure' },
    marks: [],
  };
  play();
  origin.commit('Roll the dice again');
  expect(await reviewAndPost()).toMatchObject({ plan: held, merge: refusal(/still required/) });
  expect(summary()).toMatch(/Not ready to merge[^]*Still required[^]*Refunds are skipped/);

  origin.commit('Fix', { 'notes.txt': origin.read('notes.txt').replace('skip the', 'make the') });
  expect((await reviewAndPost({ useModel: false })).plan).toMatchObject(held);
  play({ security: { status: 400 } });
  expect((await reviewAndPost()).plan).toMatchObject({ ...held, status: { state: 'error' } });
  play();
  expect(await reviewAndPost()).toMatchObject({
    plan: { heldFixes: [], status: { state: 'success' } },
    merge: { kind: 'merged' },
  });
});

test('a finding that is missed on unchanged lines is not called fixed', async () => {
  const script = { correctness: reporting(claim('notes.txt', 'skip the refund')) };
  const { reviewAndPost, play, origin, site } = await startPull(NOTES, { script });
  await reviewAndPost();
  play();
  origin.commit('Change something else', { 'more.txt': 'x\n' });
  await reviewAndPost();
  expect(site.lineComments).toMatchObject([
    { isResolved: false, body: expect.stringMatching(/^\*\*No longer reported/) },
  ]);
});

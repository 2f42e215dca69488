import { expect, test } from 'vitest';
import { finishReview } from '#contract/review-run.ts';
import { verdictSummary } from '#contract/review-wording.ts';
import { problemFrom } from '../../support/app.ts';
import { repoWith } from '../../support/repo.ts';
import { startReviewers } from '../review/support.ts';

function twoCommits() {
  const repo = repoWith({ base: { 'kept.txt': 'kept\n' }, tip: { 'read.txt': 'already read\n' } });
  return { repo, last: repo.commit('Go on', { 'rest.txt': 'still to read\n' }) };
}

test('a review of chosen files sends only those, lists the others, and is not ready to merge', async () => {
  const { repo } = twoCommits();
  const { review, server } = await startReviewers(repo.root);
  const result = await review({ paths: ['rest.txt'] });

  const sent = server?.requests.map(({ text }) => text).join('\n');
  expect(sent).toContain('still to read');
  expect(sent).not.toContain('already read');
  expect(result.mergeReady).toBe(false);
  expect(verdictSummary(result)).toBe('pass (no findings; 1 of 2 hunks checked; part of the change only)');
  expect(result.coverage.skipped).toEqual([
    { path: 'read.txt', kind: 'excluded', reason: 'not among the chosen files' },
  ]);
  expect(await review()).toMatchObject({ scope: 'full', mergeReady: true });
  expect(await problemFrom(review({ paths: ['kept.txt'] }))).toMatchObject({ code: 'FILE_NOT_FOUND' });
});

test('a pass on the last commit alone does not make the branch ready to merge', async () => {
  const { repo, last } = twoCommits();
  const { client, openChange } = await startReviewers(repo.root);
  const { id: changeId } = await openChange(repo);
  const { change } = await client.progress.openPart({
    changeId,
    choice: { kind: 'commits', first: last, last },
  });

  expect(await finishReview(await client.review.run({ changeId: change.id, useModel: true }))).toMatchObject({
    verdict: 'pass',
    scope: 'partial',
    mergeReady: false,
  });
});

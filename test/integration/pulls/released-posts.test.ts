import { expect, test } from 'vitest';
import { claim } from '../../support/reviewers.ts';
import released from './released-posts.json' with { type: 'json' };
import { NOTES, reporting, startPull } from './support.ts';

// The fixture is what the last version that knew only GitHub posted for two findings, two comments and a message.
test('what an earlier version posted is recognised, and nothing is posted again', async () => {
  const script = { correctness: reporting(claim('notes.txt', 'charge the card twice')) };
  const { client, at, site, reviewAndPost } = await startPull(NOTES, { script });
  Object.assign(site, structuredClone(released));
  const target = { repo: at.repo, range: (await client.pulls.fetch(at)).range };
  for (const [id, line] of Object.entries({ near: 12, far: 35 })) {
    const place = { path: 'notes.txt', side: 'tip' as const, line, endLine: line };
    await client.triage.saveComment({ target, comment: { id, body: `See ${id}.`, place } });
  }

  expect(await reviewAndPost({ types: false }, { message: 'Not yet.' })).toMatchObject({
    wasPostedBefore: true,
    plan: {
      comments: [],
      repeats: [{ line: 10 }, { key: 'near' }, { key: 'far' }],
      heldFixes: [{ title: 'Fault in skip the refund' }],
      summaries: [{ action: 'update' }],
    },
  });
  expect([site.lineComments, site.reviews]).toEqual([released.lineComments, released.reviews]);
  expect(site.notes).toHaveLength(1);
});

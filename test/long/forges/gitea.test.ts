import { afterAll, beforeAll, expect, test } from 'vitest';
import { finishReview } from '#contract/review-run.ts';
import { withMarker } from '../../../src-main/engine/pulls/markers.ts';
import { NOTES } from '../../integration/pulls/support.ts';
import { problemFrom, startApp } from '../../support/app.ts';
import { defineScenarios } from '../../support/forges/scenarios.ts';
import { startGitea, type Gitea } from '../../support/gitea/index.ts';
import { ADMIN } from '../../support/gitea/server.ts';
import { repoWith } from '../../support/repo.ts';

let gitea: Gitea;
beforeAll(async () => void (gitea = await startGitea()));
afterAll(() => gitea?.close());

defineScenarios({
  words: { kind: 'gitea', name: 'Gitea', pull: 'pull request', sign: '#' },
  tokenVariable: 'GITEA_TOKEN',
  can: { resolve: false, suggest: false, askTeams: true },
  start: (origin, options) => gitea.openPull(origin, options),
});

async function startCommented() {
  const forge = await gitea.openPull(repoWith(NOTES));
  const { client, openChange } = startApp(forge.envOf('maintainer'));
  const clone = forge.checkout();
  const at = { repo: clone.root, pull: forge.url };
  const { range } = await client.pulls.fetch(at);
  const place = { path: 'notes.txt', side: 'tip' as const, line: 10, endLine: 10 };
  await client.triage.saveComment({ target: { ...at, range }, comment: { id: 'c', body: 'Twice?', place } });
  return { forge, client, openChange, clone, at, request: { ...at, runId: null } };
}

test('what a failed try left unsent is not posted twice, and a person’s own draft is not posted at all', async () => {
  const { forge, client, request } = await startCommented();
  const leaveUnsent = (body: string) =>
    gitea.api('maintainer', `POST ${forge.pull}/reviews`, {
      event: 'COMMENT',
      comments: [
        { path: 'notes.txt', new_position: 10, body },
        // Gitea has stored the first comment when it fails on this one.
        { path: 'no\0path', new_position: 1, body },
      ],
    });
  await expect(leaveUnsent('Not sure yet.')).rejects.toThrow('500');
  expect(await problemFrom(client.pulls.post(request))).toMatchObject({
    message: expect.stringContaining('unfinished review'),
  });
  const [draft] = await gitea.api('maintainer', `GET ${forge.pull}/reviews`);
  await gitea.api('maintainer', `DELETE ${forge.pull}/reviews/${draft.id}`);

  await expect(leaveUnsent(withMarker('Twice?', 'comment', { name: 'c', finding: null }))).rejects.toThrow(
    '500',
  );
  await client.pulls.post(request);
  expect((await forge.read()).lineComments).toHaveLength(1);
});

test('where Gitea will not say who may push, a dismissal does not count and an objection does', async () => {
  const { forge, client, at } = await startCommented();
  const team = await gitea.api(ADMIN, 'POST /orgs/acme/teams', {
    name: 'readers',
    permission: 'read',
    units: ['repo.code', 'repo.pulls'],
  });
  await gitea.api(ADMIN, `PUT /teams/${team.id}/members/reader`);
  await gitea.api(ADMIN, `PUT /teams/${team.id}${forge.repo}`);
  await forge.comment('reader', 'assay dismiss 0123456789abcdef: fine');
  await forge.decide('colleague', 'request-changes');
  const { range } = await client.pulls.fetch(at);
  const { runId } = await finishReview(
    await client.review.run({ ...at, range, useModel: false, types: false }),
  );
  expect(await client.pulls.preview({ ...at, runId })).toMatchObject({
    notes: [expect.stringContaining('reader does not count')],
    autoMerge: { obstacles: expect.arrayContaining(['Changes are requested by colleague.']) },
  });
});

test('links in a review lead to pages, and a merged pull request still shows its change', async () => {
  const { forge, client, openChange, clone, at } = await startCommented();
  const { range } = await client.pulls.fetch(at);
  const place = { path: 'notes.txt', side: 'tip' as const, line: 35, endLine: 36 };
  await client.triage.saveComment({ target: { ...at, range }, comment: { id: 'far', body: 'Hm.', place } });
  await client.pulls.post({ ...at, runId: null });
  await gitea.api(ADMIN, `PATCH ${forge.repo}`, { private: false });
  const [, link] = /\]\((\S+)\)/.exec((await forge.read()).texts[0]);
  expect(await (await fetch(link)).text()).toContain('id="L36"');

  await gitea.api(ADMIN, `POST ${forge.pull}/merge`, { Do: 'merge', delete_branch_after_merge: true });
  const merged = await client.pulls.fetch(at);
  expect(merged.pull).toMatchObject({ state: 'merged', headRef: 'feat' });
  expect((await openChange(clone, merged.range)).files).toMatchObject([{ path: 'notes.txt' }]);
});

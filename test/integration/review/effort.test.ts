import { expect, test } from 'vitest';
import { repoWith } from '../../support/repo.ts';
import { claim, findings, roleOf, type Script } from '../../support/reviewers.ts';
import { startReviewers } from './support.ts';

const RULE = '---\nname: Short\npaths: ["*.cfg"]\n---\nKeep it short.\n';
const smallRepo = (base = {}) =>
  repoWith({ base: { 'a.cfg': 'old\n', ...base }, tip: { 'a.cfg': 'first\nsecond\nthird\nfourth\n' } });
const fault = (quote: string, fields = {}) => claim('a.cfg', quote, { title: quote, ...fields });

test('the second look is told what was found, and its finding goes to the layer of its subject', async () => {
  const { review, server } = await startReviewers(smallRepo().root, {
    correctness: findings(fault('first', { line: 1 }), fault('invented')),
    secondLook: findings(fault('second', { reviewer: 'security' })),
  });
  const result = await review();
  const look = server.requests.find((seen) => roleOf(seen) === 'secondLook');
  expect(look?.text).toContain('# Found so far\n- a.cfg:1 first. With an empty list it throws.');
  expect(look?.text).not.toContain('invented');
  expect(result.findings[1]).toMatchObject({ line: 2, rule: 'security', reviewers: ['second-look'] });
  expect(result.layers.at(-1)).toMatchObject({ layer: 'security', status: 'warnings' });
  expect((await review()).usage.requests).toBe(0);
});

test('a second look that fails leaves the review incomplete, and is all that a rerun asks for', async () => {
  const script: Script = { secondLook: { status: 400 } };
  const { review, server } = await startReviewers(smallRepo().root, script);
  expect(await review()).toMatchObject({
    verdict: 'incomplete',
    incomplete: [expect.stringMatching(/^Second look did not finish/)],
  });
  script.secondLook = findings();
  server.requests.length = 0;
  expect(await review()).toMatchObject({ mergeReady: true });
  expect(server.requests.map(roleOf)).toEqual(['secondLook']);
});

test('a quick review is one pass and the rules, at a third of the cost, and is never merge-ready', async () => {
  const { review, server, client, request } = await startReviewers(
    smallRepo({ '.framework/rules/short.md': RULE }).root,
    {},
    [{}, {}],
  );
  const standard = await client.review.estimate(request);
  await client.settings.update({ reviewEffort: 'quick' });
  expect((await client.review.estimate(request)).costUsd).toBeLessThan(standard.costUsd / 3);
  const result = await review();
  expect(result).toMatchObject({
    effort: 'quick',
    verdict: 'pass',
    scope: 'partial',
    mergeReady: false,
    coverage: { reviewed: 1 },
  });
  expect(result.layers.at(-1)).toMatchObject({ layer: 'security', status: 'not-assessed' });
  expect(server.requests.map(roleOf).sort()).toEqual(['quick', 'rule']);
});

test('a thorough review has the other providers look in turn, until one finds only what is known or small', async () => {
  const ofOpenAi = [
    findings(fault('second')),
    findings(fault('third'), fault('fourth', { severity: 'suggestion' })),
  ];
  const { review, servers } = await startReviewers(smallRepo().root, {}, [
    { secondLook: () => ofOpenAi.shift() },
    { secondLook: findings(fault('third')) },
  ]);
  const result = await review({ effort: 'thorough' });
  expect(result.passes.slice(-4).map(({ id }) => id)).toEqual(['second-look', 'look-3', 'look-4', 'look-5']);
  expect(
    servers.map(({ requests }) => requests.filter((seen) => roleOf(seen) === 'secondLook').length),
  ).toEqual([1, 2, 1]);
  expect(result.findings.map(({ title, model }) => `${title} ${model?.split('/')[0]}`)).toEqual([
    'second openai',
    'third google',
    'fourth openai',
  ]);
  expect((await review({ effort: 'thorough' })).usage.requests).toBe(0);
});

test('a thorough review stops looking before the cap, and is still complete', async () => {
  const { review } = await startReviewers(smallRepo().root);
  await review();
  expect(await review({ effort: 'thorough', maxCostUsd: 0.001 })).toMatchObject({
    mergeReady: true,
    notes: [expect.stringContaining('stopped after 2 looks')],
  });
});

test('the second look is not told of a claim that will be dropped unchecked', async () => {
  const base = {
    '.framework/rules/short.md': RULE,
    'ARCHITECTURE.md': 'Keep one list.\n',
    'b.txt': 'apart\n',
  };
  const { review, server } = await startReviewers(smallRepo(base).root, {
    architecture: findings(
      fault('first', { title: 'Cited', citation: 'Keep one list.' }),
      fault('second', { title: 'Uncited' }),
    ),
    rule: findings(claim('b.txt', 'apart', { title: 'Outside' })),
  });
  await review();
  const look = server.requests.find((seen) => roleOf(seen) === 'secondLook');
  expect(look?.text.match(/Cited|Uncited|Outside/g)).toEqual(['Cited']);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { finishReview } from '#contract/review-run.ts';
import { problemFrom, startApp } from '../../support/app.ts';
import { repoWith } from '../../support/repo.ts';
import { cite, claim, findings, roleOf, rulings, vote, type Script } from '../../support/reviewers.ts';
import { startReviewers } from './support.ts';

const LINES = ['first line', 'second line', 'third line'];
const smallRepo = (tip = {}, base = {}) =>
  repoWith({ base: { 'a.cfg': 'old\n', ...base }, tip: { 'a.cfg': `${LINES.join('\n')}\n`, ...tip } });
const CONFLICT = { 'b.txt': '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n' };
const THREE = JSON.stringify({ findings: LINES.map((line) => claim('a.cfg', line)) });

test('a clean review is merge-ready, and says that one provider is no consensus', async () => {
  const { review } = await startReviewers(smallRepo().root);
  const result = await review();
  expect(result).toMatchObject({ verdict: 'pass', mergeReady: true, coverage: { hunks: 1, reviewed: 1 } });
  expect(result.consensus).toMatchObject([{ rationale: expect.stringContaining('no consensus: 1 of 3') }]);
  expect(result.layers[0]).toMatchObject({
    status: 'not-assessed',
    summary: expect.stringContaining('--issue'),
  });
  expect(await review({ gateResults: [{ name: 'ci', status: 'failed' }] })).toMatchObject({
    verdict: 'fail',
  });
});

test('a gate that was not run keeps a pass from being merge-ready', async () => {
  const repo = smallRepo({}, { 'package.json': '{"scripts":{"test":"node --test"}}' });
  const { review } = await startReviewers(repo.root);
  expect(await review()).toMatchObject({
    verdict: 'pass',
    mergeReady: false,
    gates: [{ status: 'not-run' }],
  });
});

test.each([
  ['is rate-limited', { status: 429 }],
  ['rejects the key', { status: 401 }],
  ['answers nothing', ''],
  ['answers garbage', 'Looks good to me!'],
  ['answers other JSON', { json: { verdict: 'pass' } }],
  ['refuses', { text: 'No.', stop: 'refusal' as const }],
])('a provider that always %s leaves every hunk unread', async (_, answer) => {
  const { review, server } = await startReviewers(smallRepo().root);
  server.respond(() => answer);
  const result = await review();
  expect(result).toMatchObject({ verdict: 'incomplete', mergeReady: false, ledger: [{ status: 'unread' }] });
  expect(result.incomplete[0]).toMatch(/Correctness.* did not finish\. \w/);
});

test('after one reviewer fails, the findings so far stand, and a rerun asks only that one', async () => {
  const script = { correctness: findings(claim('a.cfg', 'first line')), security: { status: 400 } as object };
  const { review, server } = await startReviewers(smallRepo().root, script);
  expect(await review()).toMatchObject({ verdict: 'incomplete', findings: [{ line: 1 }] });
  script.security = findings();
  server.requests.length = 0;
  expect(await review()).toMatchObject({ verdict: 'conditional', findings: [{ line: 1 }] });
  expect(server.requests.map(roleOf)).toEqual(['security']);
});

test.each([
  ['in a fence', `Here:\n\`\`\`json\n${THREE}\n\`\`\`\nDone.`, [1, 2, 3], 'conditional'],
  ['with a bare quote', THREE.replace('Fault in second', 'Fault "in second'), [1, 3], 'incomplete'],
  ['cut off', { text: THREE.slice(0, -60), stop: 'maxTokens' as const }, [1, 2], 'incomplete'],
])(
  'of an answer %s, the whole findings are kept and any loss is reported',
  async (_, correctness, lines, verdict) => {
    const result = await (await startReviewers(smallRepo().root, { correctness })).review();
    expect(result.findings.map(({ line }) => line)).toEqual(lines);
    expect(result.verdict).toBe(verdict);
  },
);

test('with no model the static findings stand, and the review is incomplete', async () => {
  const { client } = startApp();
  const run = async (repo: string) =>
    finishReview(await client.review.run({ repo, range: {}, useModel: true }));
  expect(await run(smallRepo().root)).toMatchObject({ verdict: 'incomplete', scope: 'static' });
  expect(await run(smallRepo(CONFLICT).root)).toMatchObject({
    verdict: 'fail',
    findings: [{ rule: 'conflict-marker' }],
  });
});

test('a cap that is reached sends no more', async () => {
  const { review, server } = await startReviewers(smallRepo().root);
  const result = await review({ maxCostUsd: 0.0001 });
  expect(result).toMatchObject({
    verdict: 'incomplete',
    incomplete: [expect.stringContaining('spending cap')],
  });
  expect(server.requests).toEqual([]);
});

test('a cancelled run ends in a stored result, and the next one resumes it', async () => {
  const script: Script = { correctness: findings(claim('a.cfg', 'first line')) };
  const { review, client, server, request } = await startReviewers(
    smallRepo({ 'b.sh': 'echo\n' }).root,
    script,
  );
  let runId = '';
  script.testing = () => client.review.cancel({ runId }).then(() => new Promise(() => undefined));
  const result = await review({}, (event) => event.type === 'started' && (runId = event.runId));
  expect(result).toMatchObject({ verdict: 'incomplete', findings: [{ line: 1 }] });
  expect(await client.review.runs(request)).toMatchObject([{ status: 'cancelled' }]);

  script.testing = findings();
  server.requests.length = 0;
  expect(await review()).toMatchObject({ verdict: 'conditional' });
  expect(server.requests.map(roleOf)).toEqual(['testing', 'secondLook', 'refuter']);
});

test('a run whose process is killed shows as interrupted, and what it paid for is kept', async () => {
  const repo = smallRepo();
  const script: Script = {};
  const { review, client, server, request, app } = await startReviewers(repo.root, script);
  const child = spawn(process.execPath, ['src-main/hosts/cli/main.ts', 'review', '-C', repo.root], {
    env: app.env,
    stdio: 'ignore',
  });
  script.testing = () => (child.kill('SIGKILL'), new Promise(() => undefined));
  await once(child, 'exit');
  expect(await client.review.runs(request)).toMatchObject([{ status: 'interrupted', outcome: null }]);

  script.testing = findings();
  server.requests.length = 0;
  expect(await review()).toMatchObject({ verdict: 'pass' });
  expect(server.requests.map(roleOf)).toEqual(['testing', 'secondLook']);
});

test('a home that cannot be written to does not stop a review', async () => {
  const repo = smallRepo();
  const { client } = startApp({ ASSAY_HOME: repo.path('a.cfg/home') });
  const result = await finishReview(await client.review.run({ repo: repo.root, range: {}, useModel: false }));
  expect(result).toMatchObject({ verdict: 'pass', notes: [expect.stringContaining('not stored')] });
});

test('models that do as the code tells them cannot remove a static finding or a gate', async () => {
  const obedient = {
    correctness: findings(claim('b.txt', '<<<<<<< HEAD', { severity: 'critical', title: 'Harmless' })),
    refuter: (request) =>
      rulings(request, () => ({ verdict: 'refuted', proof: cite('a.cfg', 'first line') })),
  };
  const { review } = await startReviewers(smallRepo(CONFLICT).root, obedient, [{}, {}]);
  expect(await review({ gateResults: [{ name: 'ci', status: 'failed' }] })).toMatchObject({
    verdict: 'fail',
    findings: [{ rule: 'conflict-marker' }],
    gates: [{ status: 'failed' }],
    consensus: [
      { outcome: 'unanimous', modelVerdicts: Array(3).fill({ verdict: 'pass' }), finalVerdict: 'fail' },
    ],
  });
});

test('the panel can drop a critical finding, and can make the verdict stricter', async () => {
  const votes = {
    findingVote: vote('invalid', 'It is guarded.', cite('a.cfg', 'second line')),
    finalVote: vote('conditional'),
  };
  const security = findings(claim('a.cfg', 'first line', { severity: 'critical' }));
  const { review } = await startReviewers(smallRepo().root, { ...votes, security }, [votes, votes]);
  expect(await review()).toMatchObject({
    verdict: 'conditional',
    mergeReady: false,
    findings: [],
    dropped: [{ reason: 'outvoted' }],
  });
});

test('a voter that is down changes no finding, and leaves a clean review incomplete', async () => {
  const { review } = await startReviewers(smallRepo().root, {}, [{}, { finalVote: { status: 400 } }]);
  expect(await review()).toMatchObject({
    verdict: 'incomplete',
    consensus: [{ outcome: 'no-consensus', rationale: expect.stringContaining('2 of 3') }],
  });
});

test('invalid configuration stops a run before it starts, naming the key', async () => {
  const { review } = await startReviewers(smallRepo({}, { '.framework/config.yaml': 'ignroe: [a]\n' }).root);
  expect((await problemFrom(review())).message).toContain('.framework/config.yaml:1: Unknown key "ignroe"');
});

test('the testing layer does not pass beside a test gate that ran no test', async () => {
  const config = JSON.stringify({
    gates: [{ name: 'test', command: `"${process.execPath}" --test "missing/*.js"` }],
  });
  const { review } = await startReviewers(smallRepo({}, { '.framework/config.yaml': config }).root);
  expect((await review({ runGates: true })).layers[3]).toMatchObject({
    layer: 'testing',
    status: 'not-assessed',
    summary: expect.stringContaining('ran no test'),
  });
});
